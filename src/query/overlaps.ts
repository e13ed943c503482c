// Queries about what is at a place.

import {
  type BodyId,
  type BodyPart as BodyPartRecord,
  InlineShape,
  type PartContact,
  type Probe,
} from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { unwritable } from "../call";
import { checkCoordinate, checkOutList, checkSize, isWritable } from "../check";
import type { Contact } from "../contacts/overlaps";
import type { Shape } from "../shapes/shape";
import type { Heap } from "../store/heap";
import { writeProbe } from "../store/probe";
import type { Optional, Pose } from "../types";
import { type Filter, writeFilter } from "./filter";
import { refuseFilterAsPose, writeShapeProbe } from "./probe";

const ascending = (a: number, b: number): number => a - b;

function readIds(heap: Heap, out: number[]): number[] {
  const { ids } = heap.slots;
  const count = heap.view(ids).count;
  for (let i = 0; i < count; i++) out[i] = heap.view(heap.element(heap.view(ids).items, i, offsetof<BodyId>())).id;
  out.length = count;
  return count > 1 ? out.sort(ascending) : out;
}

export function queryPoint({ heap }: WorldState, x: number, y: number, given?: Filter, out?: number[]): number[] {
  checkCoordinate(x, "queryPoint: x");
  checkCoordinate(y, "queryPoint: y");
  const ids = checkOutList(out, "queryPoint: out");
  const filter = writeFilter(heap, given);
  heap.run("queryPoint", (kernel) => kernel.queryPoint(heap.slots.ids, filter, x, y));
  return readIds(heap, ids);
}

export function overlapping(
  heap: Heap,
  call: string,
  probe: Probe,
  given: Filter | undefined,
  ids: number[],
): number[] {
  const filter = writeFilter(heap, given);
  heap.run(call, (kernel) => kernel.queryShape(heap.slots.ids, filter, probe));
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
  const centerX = checkCoordinate(x, "queryRect: x") + halfWidth;
  const centerY = checkCoordinate(y, "queryRect: y") + halfHeight;
  const probe = writeProbe(heap, InlineShape.Box, halfWidth, halfHeight, {
    x: centerX,
    y: centerY,
    angle: 0,
    scale: 1,
  });
  return overlapping(heap, "queryRect", probe, filter, checkOutList(out, "queryRect: out"));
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
  const probe = writeProbe(heap, InlineShape.Circle, radius, radius, { x, y, angle: 0, scale: 1 });
  return overlapping(heap, "queryCircle", probe, filter, checkOutList(out, "queryCircle: out"));
}

export function queryShape(
  state: WorldState,
  shape: Shape,
  pose?: Optional<Pose>,
  filter?: Filter,
  out?: number[],
): number[] {
  const probe = writeShapeProbe(state, shape, pose, "queryShape");
  if (filter === undefined && pose !== undefined) refuseFilterAsPose(pose, "queryShape");
  return overlapping(state.heap, "queryShape", probe, filter, checkOutList(out, "queryShape: out"));
}

/** A part of a body: a compound's child, a tile (`row * columns + column`), or 0 for any other shape. */
export interface BodyPart {
  body: number;
  part: number;
}

export function queryParts(
  state: WorldState,
  shape: Shape,
  pose?: Optional<Pose>,
  given?: Filter,
  out?: BodyPart[],
): BodyPart[] {
  const { heap } = state;
  const list = heap.slots.parts;
  const probe = writeShapeProbe(state, shape, pose, "queryParts");
  if (given === undefined && pose !== undefined) refuseFilterAsPose(pose, "queryParts");
  const parts = checkOutList(out, "queryParts: out");
  const filter = writeFilter(heap, given);
  heap.run("queryParts", (kernel) => kernel.queryParts(list, filter, probe));

  const found: BodyPart[] = [];
  for (let i = 0; i < heap.view(list).count; i++) {
    const row = heap.element(heap.view(list).items, i, offsetof<BodyPartRecord>());
    found.push({ body: heap.view(row).body, part: heap.view(row).part });
  }
  const order = (a: BodyPart, b: BodyPart): number => a.body - b.body || a.part - b.part;
  return refill(
    parts,
    found.sort(order).filter((part, i) => i === 0 || order(found[i - 1], part) !== 0),
  );
}

/** Gives `out` the values of `found`, in the objects that it has. */
function refill<T extends object>(out: T[], found: readonly T[]): T[] {
  try {
    found.forEach((item, i) => {
      out[i] = isWritable(out[i]) ? Object.assign(out[i], item) : item;
    });
    out.length = found.length;
  } catch (cause) {
    throw unwritable(cause);
  }
  return out;
}

export function contactsOf(state: WorldState, id: number, given?: Filter, out?: Contact[]): Contact[] {
  state.checkBody(id, "contactsOf");
  const { heap } = state;
  const filter = writeFilter(heap, given, true);
  const contacts = checkOutList(out, "contactsOf: out");
  const list = heap.slots.partContacts;
  heap.run("contactsOf", (kernel) => kernel.contactsOf(list, filter, id));

  const found: Contact[] = [];
  for (let i = 0; i < heap.view(list).count; i++) {
    const row = heap.element(heap.view(list).items, i, offsetof<PartContact>());
    found.push({
      a: id,
      b: heap.view(row).bodyB,
      partA: heap.view(row).partA,
      partB: heap.view(row).partB,
      normalX: heap.view(row).x,
      normalY: heap.view(row).y,
      depth: heap.view(row).depth,
    });
  }
  found.sort((first, second) => first.b - second.b || first.partA - second.partA || first.partB - second.partB);
  return refill(contacts, found);
}
