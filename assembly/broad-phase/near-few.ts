// Picks out of many bodies those that may touch one of a few, for less than sorting them all would cost. The few mark
// cells in a small hashed bit set, and each of the many looks at one bit. That changes only the speed.

import { max, roundedLowBits, wrappingProduct } from "../core/arithmetic";
import { allocI32s, allocStructs, copyI32s, I32Array, i32sFrom, zeroI32s } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { Vec2 } from "../geometry/primitives";
import { addBit, bitOf, wordsFor } from "../math/bit-set";
import { minInt, scatteredIndex } from "../math/math";
import { LEAST_MARGIN } from "../math/tolerances";
import { GridBox, heightOf, widthOf } from "../spatial/hash/hash";
import { chooseOrigin } from "../spatial/origin";
import { BodyList } from "../world/bodies";
import { boundBodies, boundBody } from "../world/body-bounds";
import { locateBody } from "../world/update-index";

const CELLS: i32 = 131072;
const ROW_STEP: i32 = 81007;
const SAMPLES: i32 = 16;
const BATCH: i32 = 256;
/** A cell is this many times as large as the largest sampled box. */
const CELL_SHARE: f64 = 1.25;

/** Its (x, y) is the origin of the boxes. A box that fits in a cell belongs to that of its least corner. */
@unmanaged
class Marks extends Vec2 {
  side: f64;
  perUnit: f64;
  bits: I32Array;
}

/** `out` gets the ids of those of `many` that may touch any of `count` others. Returns how many there are. */
export function keepNearFew(out: I32Array, many: BodyList, few: I32Array, count: i32): i32 {
  if (count === 0 || many.count === 0) return 0;
  const marks = alloc<Marks>();
  chooseOrigin<I32Array>(marks, many.ids, many.count, locateBody);
  marks.side = CELL_SHARE * max(largestSampled(marks, many.ids, many.count), LEAST_MARGIN);
  marks.perUnit = 1 / marks.side;
  marks.bits = allocI32s(wordsFor(CELLS));
  let kept = many.count;
  if (many.count > count && markCells(marks, few, count, f64(minInt(4 * many.count, CELLS))))
    kept = keepMarked(out, marks, many);
  else copyI32s(out, many.ids, kept);
  release(marks);
  return kept;
}

function largestSampled(origin: Vec2, ids: I32Array, count: i32): f64 {
  const box = alloc<GridBox>();
  let largest: f64 = 0;
  for (let i = 0; i < SAMPLES; i++) {
    boundBody(box, ids[scatteredIndex(i, count)], origin);
    largest = max(largest, max(widthOf(box), heightOf(box)));
  }
  release(box);
  return largest;
}

function keyOf(column: i32, row: i32): i32 {
  return (wrappingProduct(row, ROW_STEP) + column) & (CELLS - 1);
}

/** Marks the cells of all boxes that could meet those of some bodies. False if that takes more than `most`. */
function markCells(marks: Marks, ids: I32Array, count: i32, most: f64): bool {
  const box = alloc<GridBox>();
  const perUnit = marks.perUnit;
  let left = most;
  zeroI32s(marks.bits, wordsFor(CELLS));
  for (let i = 0; i < count && left >= 0; i++) {
    boundBody(box, ids[i], marks);
    const firstColumn = Math.floor((f64(box.minX) - marks.side) * perUnit);
    const firstRow = Math.floor((f64(box.minY) - marks.side) * perUnit);
    const columns = Math.floor(-f64(box.negatedMaxX) * perUnit) - firstColumn + 1;
    const rows = Math.floor(-f64(box.negatedMaxY) * perUnit) - firstRow + 1;
    // A box's margin grows with its distance, so this also keeps the cells within the range of an integer.
    left -= columns * rows;
    for (let row: f64 = 0; row < rows && left >= 0; row++)
      for (let column: f64 = 0; column < columns; column++)
        addBit(marks.bits, keyOf(roundedLowBits(firstColumn + column), roundedLowBits(firstRow + row)));
  }
  release(box);
  return left >= 0;
}

function keepMarked(out: I32Array, marks: Marks, bodies: BodyList): i32 {
  const boxes = allocStructs<GridBox>(BATCH);
  const bits = marks.bits;
  const perUnit = marks.perUnit;
  const side = marks.side;
  let kept = 0;
  for (let first = 0; first < bodies.count; first += BATCH) {
    const ids = i32sFrom(bodies.ids, first);
    const count = minInt(bodies.count - first, BATCH);
    boundBodies(boxes, ids, count, marks);
    for (let i = 0; i < count; i++) {
      const box = boxes[i];
      const column = roundedLowBits(Math.floor(f64(box.minX) * perUnit));
      const key = keyOf(column, roundedLowBits(Math.floor(f64(box.minY) * perUnit)));
      if (bitOf(bits, key) !== 0 || widthOf(box) > side || heightOf(box) > side) out[kept++] = ids[i];
    }
  }
  release(boxes);
  return kept;
}
