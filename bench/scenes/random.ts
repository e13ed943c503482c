/** A seeded source of numbers in [low, high): a Weyl sequence through a 32-bit mixer. */
export type Random = (low: number, high: number) => number;

export function seededRandom(seed: number): Random {
  let state = seed | 0;
  return (low, high) => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return low + ((high - low) * ((bits ^ (bits >>> 16)) >>> 0)) / 2 ** 32;
  };
}
