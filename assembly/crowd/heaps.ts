// A heap is many bodies that lie deep in each other, as after a spawn on one point. Its pairs grow as the square of its
// size, and a few for each body spread it as well as all do.

import { max, min, wrappingProduct } from "../core/arithmetic";
import { setVec2 } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { Buffered, PairBuffer } from "../spatial/hash/pair-buffer";
import { Crowd, isImmovable, thicknessAt } from "./crowd";
import { scatterDirection } from "./scatter";

/** A member of a heap keeps about this many of its overlaps. */
const KEPT_LOAD: f64 = 16;
/** With a lesser load, a member is in no heap. */
const LEAST_LOAD: f64 = 4;

/** Drops overlapping pairs of places from a buffer, the more likely the greater their loads. Their ids draw the lot. */
export function thinOut(buffer: PairBuffer, crowd: Crowd): void {
  const columns = buffer.columns;
  const members = crowd.members;
  const loads = crowd.loads;
  let kept = 0;
  for (let i = 0, count = buffer.count; i < count; i++) {
    const a = members[columns[i]];
    const b = members[columns[Buffered.Column + i]];
    const mixed = wrappingProduct(a.id + 1, -1640531527) ^ wrappingProduct(b.id + 1, -1640531527);
    const lot = f64(wrappingProduct(mixed ^ (mixed >>> 15), -2048144789) >>> 8) / 16777216.0;
    const isSpare = lot * min(loads[columns[i]], loads[columns[Buffered.Column + i]]) > KEPT_LOAD;
    if (
      isSpare &&
      boundsOverlap(crowd, columns[i], columns[Buffered.Column + i]) &&
      !isImmovable(a.id) &&
      !isImmovable(b.id)
    )
      continue;
    columns[kept] = columns[i];
    columns[Buffered.Column + kept++] = columns[Buffered.Column + i];
  }
  buffer.count = kept;
}

/** With their margins, but without their steps. */
function boundsOverlap(crowd: Crowd, placeA: i32, placeB: i32): bool {
  const a = crowd.members[placeA];
  const b = crowd.members[placeB];
  const sizes = crowd.halfSizes;
  const width: f64 = crowd.isAllCircles ? 0 : sizes[placeA].x + sizes[placeB].x;
  const height: f64 = crowd.isAllCircles ? 0 : sizes[placeA].y + sizes[placeB].y;
  const margin = crowd.marginShare * (thicknessAt(crowd, placeA) + thicknessAt(crowd, placeB));
  return max(Math.abs(a.x - b.x) - width, Math.abs(a.y - b.y) - height) <= a.radius + b.radius + margin;
}

/**
 * Turns the planes of a range of pairs that lie in a heap, so that they part as circles would. By their shortest ways
 * out, which are all alike, boxes would spread into a line.
 */
export function fanOut(crowd: Crowd, first: i32, end: i32): void {
  const pairs = crowd.pairs;
  const members = crowd.members;
  for (let i = first; i < end; i++) {
    const plane = pairs[i];
    const a = members[plane.a];
    const b = members[plane.b];
    if ((i32(Math.abs(b.x - a.x) < plane.depth) & i32(Math.abs(b.y - a.y) < plane.depth)) === 0) continue;
    const distance = lengthOf(b.x - a.x, b.y - a.y);
    if (distance >= plane.depth || min(crowd.loads[plane.a], crowd.loads[plane.b]) < LEAST_LOAD) continue;
    if (distance > LEAST_LENGTH) setVec2(plane, (b.x - a.x) / distance, (b.y - a.y) / distance);
    else scatterDirection(plane, a.id, b.id);
  }
}
