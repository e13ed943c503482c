// Events are about pairs of bodies, and a tile map may have many layers. So in an event, such a map counts with the
// layers of the tiles that the other body touched.

import { bisect } from "../bisect";
import { MAX_IDS } from "../limits";

/** It is never changed, so checkpoints can share it. */
export interface TouchedTiles {
  /** Ascending, as `pairKey` gives them. Only the pairs with a map whose tiles have layers are listed. */
  readonly pairs: readonly number[];
  /** For each, the layers of its a and of its b. */
  readonly layers: readonly number[];
}

export const NO_TOUCHED_TILES: TouchedTiles = { pairs: [], layers: [] };

export function pairKey(a: number, b: number): number {
  return a * MAX_IDS + b;
}

/** The layers of a and of b. Undefined if the pair is not listed. */
export function touchedLayers({ pairs, layers }: TouchedTiles, a: number, b: number): number[] | undefined {
  const key = pairKey(a, b);
  const index = bisect(pairs, (pair) => pair >= key);
  return pairs[index] === key ? layers.slice(2 * index, 2 * index + 2) : undefined;
}

/** A pair of bodies, and the layers that each counts with. */
export interface LayeredPair {
  readonly a: number;
  readonly b: number;
  readonly layers: readonly number[];
}

/**
 * The pairs of both lists for which `gained` has layers of tiles that `other` lacks, in order. A map counts with just
 * those. `isMap` tells which body of a pair it is.
 */
export function* gainedLayers(
  gained: TouchedTiles,
  other: TouchedTiles,
  isMap: (id: number) => boolean,
): Iterable<LayeredPair> {
  for (const [i, key] of gained.pairs.entries()) {
    const [a, b] = [Math.floor(key / MAX_IDS), key % MAX_IDS];
    const before = touchedLayers(other, a, b);
    if (before === undefined || !(isMap(a) || isMap(b))) continue;
    const layers = gained.layers.slice(2 * i, 2 * i + 2);
    const side = isMap(a) ? 0 : 1;
    layers[side] &= ~before[side];
    if (layers[side] !== 0) yield { a, b, layers };
  }
}
