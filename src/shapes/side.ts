// The exact orientation test. A predicates library would add nearly 1 kB to the bundle, to speed up a rare case.

/** A bound on the rounding of the f64 cross product, relative to its two terms. */
const ROUNDING = 4e-16;

/** The number times 2^1088, which is whole for every f64. */
function exactly(value: number): bigint {
  let whole = value;
  let shift = 1088;
  for (; whole % 1 !== 0; shift -= 64) whole *= 2 ** 64;
  return BigInt(whole) << BigInt(shift);
}

/** Exactly: positive if c lies to the left of the line from a to b, negative to its right, and 0 on it. */
export function side(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number {
  const left = (ax - cx) * (by - cy);
  const right = (ay - cy) * (bx - cx);
  if (Math.abs(left - right) >= ROUNDING * Math.abs(left + right)) return left - right;
  const [x1, y1, x2, y2, x, y] = [ax, ay, bx, by, cx, cy].map(exactly);
  return Math.sign(Number((x1 - x) * (y2 - y) - (y1 - y) * (x2 - x)));
}
