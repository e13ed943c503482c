// Simplifies rings, and keeps their topology: a shortcut is taken only if the convex hull of what it replaces holds no
// other corner. So no rings cross, and no island, hole or thin wall is lost.
//
// Each shortcut is as long as it can be. Douglas and Peucker's method splits at the furthest corner, which on the steps
// of pixels can leave twice as many.

import { convexHull } from "../geometry/hull";
import { PointTree } from "../geometry/point-tree";
import type { Rings } from "../geometry/points";
import { side } from "../geometry/side";

/**
 * A shortcut is first looked for among this many corners. Only if it takes most of those, is it among twice as many.
 */
const FIRST_SEARCH = 16;

/** For rings of pixels' corners, which may touch each other, but only at those. */
export function simplifyRings(rings: Rings, tolerance: number): number[][] {
  const simplifier = new Simplifier(rings, tolerance);
  return simplifier.anchorLists.map((anchors) => simplifier.simplify(anchors));
}

/** The offsets of four corners, one on each side of a ring's bounds, ascending. A box's are its own. */
function anchorsOf(ring: readonly number[]): number[] {
  return [0, 1, 2, 3]
    .map((quarter) => {
      const axis = quarter & 1;
      const [sign, tieSign] = [quarter < 2 ? 1 : -1, quarter === 0 || quarter === 3 ? -1 : 1];
      let best = 0;
      for (let at = 2; at < ring.length; at += 2) {
        const lead = sign * (ring[at + axis] - ring[best + axis]);
        if ((lead || tieSign * (ring[at + 1 - axis] - ring[best + 1 - axis])) > 0) best = at;
      }
      return best;
    })
    .sort((a, b) => a - b);
}

/** A corner is named by the offset of its x in `points`. */
class Simplifier {
  /** For each ring, the corners that it keeps in any case. It starts with the first, and ends with that again. */
  readonly anchorLists: number[][];
  private readonly points: number[] = [];
  private readonly tree: PointTree;

  constructor(
    rings: Rings,
    private readonly tolerance: number,
  ) {
    const { points } = this;
    const corners: number[] = [];
    this.anchorLists = rings.map((ring) => {
      const anchors = anchorsOf(ring);
      const first = points.length;
      for (let i = 0; i <= ring.length; i += 2) {
        if (i < ring.length) corners.push(points.length);
        const at = (anchors[0] + i) % ring.length;
        points.push(ring[at], ring[at + 1]);
      }
      return [...anchors.map((anchor) => first + anchor - anchors[0]), first + ring.length];
    });
    this.tree = new PointTree(points, corners, 1);
  }

  simplify(anchors: readonly number[]): number[] {
    const kept: number[] = [];
    for (let i = 1; i < anchors.length; i++) {
      for (let from = anchors[i - 1]; from < anchors[i]; from = this.furthestFrom(from, anchors[i], anchors))
        kept.push(this.points[from], this.points[from + 1]);
    }
    return kept;
  }

  /** The end of a long shortcut from a corner, up to `last`. The search costs about as much as that is long. */
  private furthestFrom(from: number, last: number, anchors: readonly number[]): number {
    let best = from + 2;
    for (let span = 2 * FIRST_SEARCH; ; span *= 2) {
      const ends = this.listEnds(from, best, Math.min(from + span, last));
      while (ends.length > 0 && !this.isAllowed(from, ends[ends.length - 1], anchors)) ends.length >>= 1;
      best = ends.pop() ?? best;
      if (from + span >= last || 4 * (best - from) < span) return best;
    }
  }

  /**
   * The corners after `best` and up to `last` whose line from a corner passes within the tolerance of all between. Such
   * lines make a sector, which each corner narrows.
   */
  private listEnds(from: number, best: number, last: number): number[] {
    const { points, tolerance } = this;
    const ends: number[] = [];
    let [rightX, rightY, leftX, leftY] = [0, 0, 0, 0];
    for (let at = from + 2; at <= last && rightX * leftY >= rightY * leftX; at += 2) {
      const x = points[at] - points[from];
      const y = points[at + 1] - points[from + 1];
      if (at > best && rightX * y >= rightY * x && leftX * y <= leftY * x) ends.push(at);
      const tangent = Math.sqrt(x * x + y * y - tolerance * tolerance);
      if (!(tangent > 0)) continue;
      const [towardX, towardY, asideX, asideY] = [tangent * x, tangent * y, -tolerance * y, tolerance * x];
      if (rightX * (towardY - asideY) >= rightY * (towardX - asideX))
        [rightX, rightY] = [towardX - asideX, towardY - asideY];
      if (leftX * (towardY + asideY) <= leftY * (towardX + asideX))
        [leftX, leftY] = [towardX + asideX, towardY + asideY];
    }
    return ends;
  }

  /**
   * Another corner may lie on either end of a shortcut, but not on both, since the gap between two rings could close.
   */
  private isAllowed(from: number, to: number, anchors: readonly number[]): boolean {
    const { points, tree } = this;
    const distance = this.greatestDistance(from, to);
    if (distance > this.tolerance) return false;
    const isAt = (a: number, b: number): boolean => points[a] === points[b] && points[a + 1] === points[b + 1];
    // The end of a ring is its start again.
    const start = to === anchors[anchors.length - 1] ? anchors[0] : -1;
    const reach = distance + 0.01;
    const others = tree
      .near(from, to, reach)
      .concat(tree.near(from, from, reach), tree.near(to, to, reach))
      .filter((corner) => (corner < from || corner > to) && corner !== start);
    if (others.length === 0) return true;
    if (others.some((corner) => isAt(corner, from)) && others.some((corner) => isAt(corner, to))) return false;
    const hull = convexHull(points.slice(from, to + 2));
    return others.every((at) => isAt(at, from) || isAt(at, to) || isOutside(hull, points[at], points[at + 1]));
  }

  /** Of the corners between two, from their segment. */
  private greatestDistance(from: number, to: number): number {
    const { points } = this;
    const dx = points[to] - points[from];
    const dy = points[to + 1] - points[from + 1];
    let most = 0;
    for (let at = from + 2; at < to; at += 2) {
      const x = points[at] - points[from];
      const y = points[at + 1] - points[from + 1];
      const share = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1);
      most = Math.max(most, (x - share * dx) * (x - share * dx) + (y - share * dy) * (y - share * dy));
    }
    return Math.sqrt(most);
  }
}

function isOutside(hull: readonly number[], x: number, y: number): boolean {
  for (let at = 0; at < hull.length; at += 2) {
    const next = (at + 2) % hull.length;
    if (side(hull[at], hull[at + 1], hull[next], hull[next + 1], x, y) < 0) return true;
  }
  return false;
}
