// The calls on flat arrays of shapes. They fail on bad input, and the facade then finds the value at fault.

import { asF64s, StructArray, structsFrom } from "../core/arrays";
import { fail, failed, Status } from "../core/status";
import { BatchRequest, checkPairs, collideBatch } from "../detect/batch";
import { Aabb, Circle, Vec2 } from "../geometry/primitives";
import { checkCoordinates } from "../math/limits";
import { boundRings, prepareRings, Rings } from "../narrow-phase/batch-polygons";
import { ContactTable } from "../narrow-phase/contacts";
import { allocShapeSet, SetKind } from "../narrow-phase/shape-set";
import { beginCall, endCall } from "./call";

export function batchCircles(out: ContactTable, request: BatchRequest, input: StructArray<Circle>, count: i32): Status {
  beginCall();
  checkCoordinates(asF64s<Circle>(input), count * 3);
  for (let i = 0; i < count; i++) if (input[i].radius < 0) fail(Status.BadNumber);
  checkPairs(request, count);
  const shapes = allocShapeSet(SetKind.Circles, count);
  shapes.circles = input;
  collideBatch(out, request, shapes);
  return endCall();
}

export function batchAabbs(out: ContactTable, request: BatchRequest, input: StructArray<Aabb>, count: i32): Status {
  beginCall();
  checkCoordinates(asF64s<Aabb>(input), count * 4);
  for (let i = 0; i < count; i++)
    if (input[i].minX > input[i].maxX || input[i].minY > input[i].maxY) fail(Status.BadNumber);
  checkPairs(request, count);
  const shapes = allocShapeSet(SetKind.Aabbs, count);
  shapes.aabbs = input;
  collideBatch(out, request, shapes);
  return endCall();
}

/** The facade has checked the rings' starts. Without pairs, `boxes` is room for the bounds of each. */
export function batchPolygons(
  out: ContactTable,
  request: BatchRequest,
  rings: Rings,
  boxes: StructArray<Aabb>,
): Status {
  beginCall();
  const first = rings.starts[0];
  checkCoordinates(asF64s<Vec2>(structsFrom<Vec2>(rings.vertices, first)), (rings.starts[rings.count] - first) * 2);
  checkPairs(request, rings.count);
  const shapes = allocShapeSet(SetKind.Polygons, rings.count);
  shapes.aabbs = boxes;
  shapes.rings = rings;
  if (!failed()) prepareRings(rings);
  if (!failed() && request.pairs === null) boundRings(boxes, rings);
  collideBatch(out, request, shapes);
  return endCall();
}
