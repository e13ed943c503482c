import { side } from "./side";

/**
 * The corners of the convex hull, counter-clockwise from the least (Andrew's monotone chain).
 * So equal shapes get equal lists. Points in a line give their two ends, and equal points give one.
 */
export function convexHull(points: readonly number[]): number[] {
  const order: number[] = [];
  for (let i = 0; i < points.length; i += 2) order.push(i);
  order.sort((a, b) => points[a] - points[b] || points[a + 1] - points[b + 1]);

  const hull: number[] = [];
  for (let half = 0; half < 2; half++) {
    const start = hull.length;
    for (const at of order) {
      const x = points[at];
      const y = points[at + 1];
      let end = hull.length;
      while (end - start >= 4 && side(hull[end - 4], hull[end - 3], hull[end - 2], hull[end - 1], x, y) <= 0) {
        hull.pop();
        hull.pop();
        end -= 2;
      }
      hull.push(x, y);
    }
    hull.length -= 2;
    order.reverse();
  }
  const isPoint = hull.length === 0 || (hull[0] === hull[2] && hull[1] === hull[3]);
  return isPoint ? [points[0], points[1]] : hull;
}

/** Whether points are a polygon just as `convexHull` gives it. This takes no sort. */
export function isConvexHull(points: readonly number[]): boolean {
  const { length } = points;
  let hasTurnedBack = false;
  for (let a = 0; a < length; a += 2) {
    const b = (a + 2) % length;
    const c = (a + 4) % length;
    if (side(points[a], points[a + 1], points[b], points[b + 1], points[c], points[c + 1]) <= 0) return false;
    // It goes up from its least point to its greatest, and then only down.
    const rises = (points[b] - points[a] || points[b + 1] - points[a + 1]) > 0;
    if (rises && hasTurnedBack) return false;
    hasTurnedBack = !rises;
  }
  return true;
}
