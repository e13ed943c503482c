// Bodies in a snapshot. They go straight between its bytes and the kernels' records, with no object for each.

import { type BodyRecord, Flag } from "../../assembly/abi";
import { checkBodyState } from "../bodies/edit";
import type { WorldState } from "../bodies/state";
import { cellsOf, recordOf } from "../bodies/tiles";
import { isCoordinate } from "../check";
import { MAX_COORDINATE, MAX_IDS } from "../limits";
import type { Geometry } from "../shapes/geometry";
import { stateOfRecord } from "../store/bodies";
import type { Heap } from "../store/heap";
import type { Reader, Writer } from "./bytes";

/** The flags of the format. Version 1 has only the first three. */
const enum Saved {
  Static = 1,
  Sensor = 2,
  OneWay = 4,
  Disabled = 8,
  Grouped = 16,
}

export const LEAST_BODY_BYTES: number = 60;

/** `places` has the place of each one's shape. */
export function writeBodies(out: Writer, state: WorldState, ids: readonly number[], places: Int32Array): void {
  const { heap } = state;
  const { body } = heap.slots;
  out.integer(ids.length);
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
    heap.kernel.readBody(body, id);
    const flags = heap.view(body).flags;
    const group = heap.view(body).group;
    const savedFlags =
      (flags & Flag.Static ? Saved.Static : 0) |
      (flags & Flag.Sensor ? Saved.Sensor : 0) |
      (flags & Flag.OneWay ? Saved.OneWay : 0) |
      (flags & Flag.Disabled ? Saved.Disabled : 0) |
      (group !== 0 ? Saved.Grouped : 0);
    const at = out.claim(LEAST_BODY_BYTES);
    const { view } = out;
    view.setInt32(at, id, true);
    view.setInt32(at + 4, places[i], true);
    view.setInt32(at + 8, savedFlags, true);
    view.setInt32(at + 12, heap.view(body).layer, true);
    view.setInt32(at + 16, heap.view(body).mask, true);
    view.setFloat64(at + 20, heap.view(body).x, true);
    view.setFloat64(at + 28, heap.view(body).y, true);
    view.setFloat64(at + 36, heap.view(body).angle, true);
    view.setFloat64(at + 44, heap.view(body).scale, true);
    view.setFloat64(at + 52, heap.view(body).mass, true);
    if (flags & Flag.OneWay) {
      out.number(heap.view(body).oneWayX);
      out.number(heap.view(body).oneWayY);
    }
    if (group !== 0) out.integer(group);
    const geometry = state.bodies.geometries[id];
    if (geometry?.kind === "tiles") out.integers(cellsOf(state, geometry));
  }
}

/** Adds them to an empty world. */
export function readBodies(input: Reader, state: WorldState, shapes: readonly Geometry[]): void {
  const { heap, bodies, ids } = state;
  const count = input.count(LEAST_BODY_BYTES);
  const maps = new Set<Geometry>();
  bodies.reserve(Math.min(count, MAX_IDS));
  for (let i = 0, lastId = -1; i < count; i++) {
    const id = input.integer(MAX_IDS - 1, "id");
    input.expect(id > lastId, "order of ids", id);
    lastId = id;
    const geometry = shapes[input.integer(shapes.length - 1, "shape")];
    const record = readRecord(input, heap);
    if (!isPlainlySound(heap, record, geometry)) {
      const body = stateOfRecord(heap, record);
      checkBodyState(body, body, geometry, "a body", id);
    }
    ids.reserve(id);
    bodies.putRecord(id, geometry, record);
    ids.take(id);
    if (geometry.kind !== "tiles") continue;
    input.expect(input.integer() === geometry.columns * geometry.rows && !maps.has(geometry), "tile map", id);
    maps.add(geometry);
    input.integersInto(cellsOf(state, geometry));
    heap.kernel.fitTileBlocks(recordOf(state, geometry));
  }
}

function readRecord(input: Reader, heap: Heap): BodyRecord {
  const { body } = heap.slots;
  const { view } = input;
  const flags = input.integer(2 * (input.version > 1 ? Saved.Grouped : Saved.OneWay) - 1, "set of flags");
  const at = input.take(48);
  heap.view(body).layer = view.getInt32(at, true);
  heap.view(body).mask = view.getInt32(at + 4, true);
  heap.view(body).x = view.getFloat64(at + 8, true);
  heap.view(body).y = view.getFloat64(at + 16, true);
  heap.view(body).angle = view.getFloat64(at + 24, true);
  heap.view(body).scale = view.getFloat64(at + 32, true);
  heap.view(body).mass = view.getFloat64(at + 40, true);
  heap.view(body).oneWayX = flags & Saved.OneWay ? input.number() : 0;
  heap.view(body).oneWayY = flags & Saved.OneWay ? input.number() : 0;
  heap.view(body).group = flags & Saved.Grouped ? input.integer() : 0;
  heap.view(body).flags =
    (flags & Saved.Static ? Flag.Static : 0) |
    (flags & Saved.Sensor ? Flag.Sensor : 0) |
    (flags & Saved.OneWay ? Flag.OneWay : 0) |
    (flags & Saved.Disabled ? Flag.Disabled : 0);
  return body;
}

/** True for most bodies. The rest go through the checks that `add` makes. */
function isPlainlySound(heap: Heap, body: BodyRecord, geometry: Geometry): boolean {
  const scale = heap.view(body).scale;
  return (
    isCoordinate(heap.view(body).x) &&
    isCoordinate(heap.view(body).y) &&
    Number.isFinite(heap.view(body).angle) &&
    scale > 0 &&
    (scale <= 1 || scale * Math.max(geometry.reach, 1) <= MAX_COORDINATE) &&
    heap.view(body).mass > 0 &&
    (heap.view(body).flags & Flag.OneWay) === 0 &&
    geometry.kind !== "tiles"
  );
}
