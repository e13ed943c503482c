// The f32 bounds of bodies. The grid's boxes are minX, minY, -maxX, -maxY; a tree's are not negated.

import { Chunk, Head } from "../layout";
import { lesserInt } from "../math/scalar";
import { storeBoxes } from "../platform/bounds";
import { f32At, setF32, setI32 } from "../platform/memory";

/** The grid's boxes of the `count` bodies listed at `ids`. */
export function storeBodyBoxes(boxes: i32, ids: i32, count: i32): void {
  for (let first = 0; first < count; first += Chunk.Pairs)
    storeBoxes(boxes + first * 16, ids + first * 4, lesserInt(count - first, Chunk.Pairs), Head.OriginX);
}

/** A body's box for a tree, about the f64 point at `origin`. */
export function storeBodyBox(box: i32, id: i32, origin: i32): void {
  setI32(Head.LoneItem, id);
  storeBoxes(box, Head.LoneItem, 1, origin);
  setF32(box + 8, -f32At(box + 8));
  setF32(box + 12, -f32At(box + 12));
}
