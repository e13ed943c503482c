// Makes what coincides but for rounding coincide exactly: points with points, and points with edges.

import { F64_NOISE } from "../../assembly/abi";
import { typeName } from "../check";
import type { Paths } from "./edges";
import { PointTree } from "./point-tree";
import { largestCoordinate, spanOf } from "./points";

/** A gap is rounding, of f64 or of a printed number, if it is within this share of the size and this length. */
const ROUNDING_SHARE = 1e-8;
const MOST_ROUNDING = 1e-7;

/** Many edges that lie along each other take quadratic work. These bound it to about a second. */
export const MOST_TOUCHES: number = 1_000_000;
const MOST_SEARCH_WORK = 4e7;

/** The longest gap among these points that is only rounding. */
export function roundingOf(points: readonly number[]): number {
  return Math.min(ROUNDING_SHARE * spanOf(points), MOST_ROUNDING) + F64_NOISE * largestCoordinate(points);
}

/** What a `Float32Array` among the user's lists adds to that. */
export function singleRoundingOf(lists: readonly unknown[], points: readonly number[]): number {
  return lists.some((list) => typeName(list) === "Float32Array") ? 2 ** -22 * largestCoordinate(points) : 0;
}

/**
 * Moves each point onto the first that is near it, and bends each edge through the points within `reach` of it, those
 * of `extra` too. Returns `paths` itself if nothing moved or bent, and undefined if the work would pass its bounds.
 */
export function weld(paths: Paths, reach: number, extra: readonly number[] = []): Paths | undefined {
  const points: number[] = [];
  for (const list of [...paths, extra]) for (const value of list) points.push(value);
  const leaders = findLeaders(points, reach / 2);
  const tree = new PointTree(
    points,
    leaders.filter((leader, i) => leader === 2 * i),
    reach,
  );
  let hasMoved = false;
  let touches = 0;
  let first = 0;
  const welded: number[][] = [];
  for (const given of paths) {
    const path: number[] = [];
    const count = given.length / 2;
    for (let i = 0; i < count; i++) {
      const to = leaders[first + i];
      const from = i > 0 ? leaders[first + i - 1] : -1;
      hasMoved ||= points[to] !== given[2 * i] || points[to + 1] !== given[2 * i + 1];
      if (from === to) continue;
      for (const point of i > 0 ? pointsBetween(tree, points, from, to) : []) {
        path.push(points[point], points[point + 1]);
        touches++;
      }
      path.push(points[to], points[to + 1]);
      if (touches > MOST_TOUCHES || tree.work > MOST_SEARCH_WORK) return undefined;
    }
    first += count;
    welded.push(path);
  }
  return hasMoved || touches > 0 ? welded : paths;
}

/** For each point, the index in `points` of the one that stands for it. */
function findLeaders(points: readonly number[], reach: number): number[] {
  const leaders: number[] = [];
  for (let point = 0; point < points.length; point += 2) leaders.push(point);
  const tree = new PointTree(points, leaders.slice(), reach);
  for (let point = 0; point < points.length; point += 2) {
    if (leaders[point / 2] !== point) continue;
    for (const other of tree.near(point, point))
      if (other > point && leaders[other / 2] === other) leaders[other / 2] = point;
  }
  return leaders;
}

/** In order along an edge. Its twin that runs the other way gets the same points, so that the two cancel. */
function pointsBetween(tree: PointTree, points: readonly number[], from: number, to: number): number[] {
  if (from > to) return pointsBetween(tree, points, to, from).reverse();
  const found = tree.near(from, to);
  if (found.length < 2) return found;
  const [dx, dy] = [points[to] - points[from], points[to + 1] - points[from + 1]];
  const along = (point: number): number =>
    dx * (points[point] - points[from]) + dy * (points[point + 1] - points[from + 1]);
  return found.sort((a, b) => along(a) - along(b) || a - b);
}
