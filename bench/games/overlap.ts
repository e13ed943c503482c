// Slow and plain geometry that judges the contenders, and shares no code with any of ours.

import Flatbush from "flatbush";
import { boundsOf, type Part } from "./forms";

function overlapAlong(a: Part, b: Part, x: number, y: number): number {
  const length = Math.hypot(x, y);
  if (length === 0) return Number.POSITIVE_INFINITY;
  const [ofA, ofB] = [a, b].map(({ corners }) => corners.map((at) => (at.x * x + at.y * y) / length));
  return Math.min(Math.max(...ofA) - Math.min(...ofB), Math.max(...ofB) - Math.min(...ofA)) + a.radius + b.radius;
}

/** Negative for parts that are apart. The best axis is normal to an edge, or joins two corners. */
function depthOf(a: Part, b: Part): number {
  let depth = overlapAlong(a, b, 1, 0);
  for (const { corners } of [a, b]) {
    corners.forEach((from, i) => {
      const to = corners[(i + 1) % corners.length];
      depth = Math.min(depth, overlapAlong(a, b, to.y - from.y, from.x - to.x));
    });
  }
  for (const from of a.corners) {
    for (const to of b.corners) depth = Math.min(depth, overlapAlong(a, b, to.x - from.x, to.y - from.y));
  }
  return depth;
}

/** Returns a search for those of `parts` that another part overlaps. */
export function overlapFinder(parts: readonly Part[]): (part: Part) => { index: number; depth: number }[] {
  if (parts.length === 0) return () => [];
  const tree = new Flatbush(parts.length);
  for (const part of parts) tree.add(...boundsOf(part));
  tree.finish();
  return (part) =>
    tree
      .search(...boundsOf(part))
      .map((index) => ({ index, depth: depthOf(part, parts[index]) }))
      .filter(({ depth }) => depth > 1e-6);
}
