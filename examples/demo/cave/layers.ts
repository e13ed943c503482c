/** The border is the one wall that no bomb breaks. */
export const [ROCK, BORDER, HERO, CRAWLER, GEM] = [1, 2, 4, 8, 16];

/** The filter for what stops light, bombs and the sword. */
export const WALLS = { mask: ROCK | BORDER };
