import { I32Array, StructArray } from "../core/arrays";
import { Circle, setVec2 } from "../geometry/primitives";
import { centeredBoxColumn, Flag, Form, flagColumn, formOf, rowOf } from "./columns";
import { boundingRadiusOf } from "./piece";

/** `out` gets the position and the bounding radius of each body. Returns whether they are all circles. */
export function findBoundingCircles(out: StructArray<Circle>, ids: I32Array, count: i32): bool {
  const placements = centeredBoxColumn();
  const flags = flagColumn();
  let forms = 0;
  for (let i = 0; i < count; i++) {
    const row = rowOf(ids[i]);
    setVec2(out[i], placements[row].x, placements[row].y);
    out[i].radius = placements[row].halfWidth;
    forms |= flags[row];
  }
  if ((forms & Flag.Form) === Form.Circle) return true;
  for (let i = 0; i < count; i++) if (formOf(ids[i]) !== Form.Circle) out[i].radius = boundingRadiusOf(ids[i]);
  return false;
}
