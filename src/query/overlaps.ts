// Queries about what is at a place.

import { HitKind, InlineShape, Hit as Row } from "../../assembly/layout";
import { checkCoordinate, checkOut, checkOutList, checkPose, checkSize, invalid, isWritable } from "../check";
import { checkShape } from "../shapes/geometry";
import type { Shape } from "../shapes/shape";
import type { Heap } from "../store/heap";
import type { Pose } from "../types";
import type { Contact } from "../world/contacts";
import type { WorldState } from "../world/state";
import { checkFilter, type Filter, useFilter } from "./filter";
import { type Hit, hitAt, hitCount, readHit, sortedRows } from "./hit";

const ascending = (a: number, b: number): number => a - b;

function readIds(heap: Heap, ids: number[]): number[] {
  const count = hitCount(heap);
  for (let i = 0; i < count; i++) ids[i] = heap.int(hitAt(heap, i) + Row.Body);
  ids.length = count;
  return count > 1 ? ids.sort(ascending) : ids;
}

export function queryPoint({ heap }: WorldState, x: number, y: number, filter?: Filter, out?: number[]): number[] {
  checkCoordinate(x, "queryPoint: x");
  checkCoordinate(y, "queryPoint: y");
  const ids = checkOutList(out, "queryPoint: out");
  useFilter(heap, filter);
  do heap.kernel.findUnderPoint(x, y);
  while (heap.mustRetry("queryPoint"));
  return readIds(heap, ids);
}

/** The probe is placed anew for each try, since growth may have moved its record. */
function overlapping(heap: Heap, call: string, place: () => void, filter?: Filter, out?: number[]): number[] {
  const ids = checkOutList(out, "out");
  useFilter(heap, filter);
  do {
    place();
    heap.kernel.findOverlapping();
  } while (heap.mustRetry(call));
  return readIds(heap, ids);
}

export function queryRect(
  { heap }: WorldState,
  x: number,
  y: number,
  width: number,
  height: number,
  filter?: Filter,
  out?: number[],
): number[] {
  const halfWidth = checkSize(width, "queryRect: width") / 2;
  const halfHeight = checkSize(height, "queryRect: height") / 2;
  const centreX = checkCoordinate(x, "queryRect: x") + halfWidth;
  const centreY = checkCoordinate(y, "queryRect: y") + halfHeight;
  const place = (): void => heap.kernel.placeProbe(InlineShape.Box, halfWidth, halfHeight, centreX, centreY, 0, 1);
  return overlapping(heap, "queryRect", place, filter, out);
}

export function queryCircle(
  { heap }: WorldState,
  x: number,
  y: number,
  radius: number,
  filter?: Filter,
  out?: number[],
): number[] {
  checkCoordinate(x, "queryCircle: x");
  checkCoordinate(y, "queryCircle: y");
  checkSize(radius, "queryCircle: radius");
  return overlapping(
    heap,
    "queryCircle",
    () => heap.kernel.placeProbe(InlineShape.Circle, radius, radius, x, y, 0, 1),
    filter,
    out,
  );
}

/** Checks a shape and its pose, and returns the call that places them as the probe. */
export function probeOf(state: WorldState, shape: Shape, pose: Partial<Pose> | undefined, call: string): () => void {
  const geometry = checkShape(shape, `${call}: shape`);
  const { x, y, angle, scale } = checkPose(pose, geometry.reach, `${call}: pose`);
  const stored = state.bodies.shapes.borrow(geometry);
  return () => state.heap.kernel.placeProbe(stored, geometry.halfWidth, geometry.halfHeight, x, y, angle, scale);
}

export function queryShape(
  state: WorldState,
  shape: Shape,
  pose?: Partial<Pose>,
  filter?: Filter,
  out?: number[],
): number[] {
  return overlapping(state.heap, "queryShape", probeOf(state, shape, pose, "queryShape"), filter, out);
}

export function contactsOf(state: WorldState, id: number, filter?: Filter, out?: Contact[]): Contact[] {
  state.checkBody(id, "contactsOf");
  const { mask, ignore, sensors } = checkFilter(filter, true);
  const contacts = checkOutList(out, "contactsOf: out");
  const { heap } = state;
  do heap.kernel.findContactsOf(id, mask, ignore, sensors);
  while (heap.mustRetry("contactsOf"));

  const gap = (a: number, b: number, field: Row): number => heap.int(a + field) - heap.int(b + field);
  const rows = sortedRows(
    heap,
    HitKind.Surface,
    (a, b) => gap(a, b, Row.Body) || gap(a, b, Row.Mover) || gap(a, b, Row.Part),
  );
  rows.forEach((row, i) => {
    const contact: Contact = {
      a: id,
      b: heap.int(row + Row.Body),
      partA: heap.int(row + Row.Mover),
      partB: heap.int(row + Row.Part),
      normalX: heap.number(row + Row.NormalX),
      normalY: heap.number(row + Row.NormalY),
      depth: heap.number(row + Row.Distance),
    };
    contacts[i] = isWritable(contacts[i]) ? Object.assign(contacts[i], contact) : contact;
  });
  contacts.length = rows.length;
  return contacts;
}

export function nearest(
  { heap }: WorldState,
  x: number,
  y: number,
  maxDistance: number,
  filter?: Filter,
  out?: Hit | null,
): Hit | null {
  checkCoordinate(x, "nearest: x");
  checkCoordinate(y, "nearest: y");
  if (typeof maxDistance !== "number" || !(maxDistance >= 0))
    throw invalid("nearest: maxDistance", "zero or more", maxDistance);
  if (out != null) checkOut(out, "nearest: out");
  useFilter(heap, filter);
  do heap.kernel.findNearestBody(x, y, maxDistance);
  while (heap.mustRetry("nearest"));
  return hitCount(heap) > 0 ? readHit(heap, hitAt(heap, 0), out) : null;
}
