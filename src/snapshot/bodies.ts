// Bodies in a snapshot. The kernels pack and unpack them in runs, and a tile map ends a run, since its cells follow it.

import {
  hullBytes,
  type I32Array,
  Packed,
  PackedFlag,
  packedWords,
  Region,
  type ShapeHandle,
} from "../../assembly/abi";
import { allocating } from "../allocate";
import type { WorldState } from "../bodies/state";
import { cellsOf, recordOf } from "../bodies/tiles";
import { MAX_IDS } from "../limits";
import { ConvexGeometry, type Geometry, TilesGeometry } from "../shapes/geometry";
import { addressOf } from "../store/slots";
import { badSnapshot, type Reader, type Writer } from "./bytes";

export const LEAST_BODY_BYTES: number = 4 * Packed.LeastWords;
/** So few that a snapshot does not swell a heap. */
const MOST_IN_RUN = 512;
/** The highest flag of each format version. */
const LAST_FLAGS = [PackedFlag.OneWay, PackedFlag.Grouped, PackedFlag.PartlySolid];

/** `places` has the place of each one's shape. */
export function writeBodies(out: Writer, state: WorldState, ids: Int32Array, places: Int32Array): void {
  const { heap, bodies } = state;
  const most = Math.min(ids.length, MOST_IN_RUN);
  heap.ensure(Region.Work, 4 * most * (2 + Packed.MostWords));
  out.integer(ids.length);
  for (let first = 0, end = 0; first < ids.length; first = end) {
    let last: Geometry | undefined;
    do last = bodies.geometries[ids[end++]];
    while (end < ids.length && end - first < most && !(last instanceof TilesGeometry));
    const [runIds, runPlaces, packed] = [0, 1, 2].map((i) => heap.at<I32Array>(Region.Work, 4 * most * i));
    heap.i32s(runIds, end - first).set(ids.subarray(first, end));
    heap.i32s(runPlaces, end - first).set(places.subarray(first, end));
    out.words(heap.i32s(packed, heap.kernel.packBodies(packed, runIds, runPlaces, end - first)));
    if (last instanceof TilesGeometry) out.integers(cellsOf(state, last));
  }
}

/** Bodies that lie end to end in a snapshot. */
interface Run {
  readonly count: number;
  readonly bytes: Uint8Array;
  /** If the last is a tile map. */
  readonly map?: { readonly geometry: TilesGeometry; readonly cells: Uint8Array } | undefined;
}

interface BodyIndex {
  readonly ids: Int32Array;
  readonly places: Int32Array;
  /** By place: how many bodies have that shape. */
  readonly users: Int32Array;
  readonly layerless: number[];
  readonly runs: Run[];
}

/** Checks all but the numbers of the bodies, and finds where they lie. */
function indexBodies(input: Reader, shapes: readonly Geometry[]): BodyIndex {
  const count = input.count(LEAST_BODY_BYTES);
  const [ids, places, users] = [count, count, shapes.length].map((length) => allocating(() => new Int32Array(length)));
  const index: BodyIndex = { ids, places, users, layerless: [], runs: [] };
  const { view } = input;
  const flagsEnd = 2 * LAST_FLAGS[input.version - 1];
  let runStart = input.take(0);
  for (let i = 0, inRun = 1, lastId = -1; i < count; i++, inRun++) {
    const at = input.take(LEAST_BODY_BYTES);
    const id = view.getUint32(at + 4 * Packed.Id, true);
    const place = view.getUint32(at + 4 * Packed.Shape, true);
    const flags = view.getUint32(at + 4 * Packed.Flags, true);
    input.expect(id > lastId && id < MAX_IDS, "id", id);
    input.expect(place < shapes.length, "shape", place);
    input.expect(flags < flagsEnd, "set of flags", flags);
    if (view.getInt32(at + 4 * Packed.Layer, true) === 0) index.layerless.push(id);
    input.take(4 * packedWords(flags) - LEAST_BODY_BYTES);
    ids[i] = lastId = id;
    places[i] = place;
    users[place]++;

    const geometry = shapes[place];
    if (inRun < MOST_IN_RUN && i + 1 < count && !(geometry instanceof TilesGeometry)) continue;
    const bytes = input.bytesSince(runStart);
    if (geometry instanceof TilesGeometry) {
      const cellCount = geometry.columns * geometry.rows;
      const isSound = input.integer() === cellCount && users[place] === 1 && (flags & PackedFlag.Static) !== 0;
      input.expect(isSound, "tile map", id);
      index.runs.push({ count: inRun, bytes, map: { geometry, cells: input.bytesSince(input.take(4 * cellCount)) } });
    } else {
      index.runs.push({ count: inRun, bytes });
    }
    runStart = input.take(0);
    inRun = 0;
  }
  return index;
}

/** Adds them to an empty world. */
export function readBodies(input: Reader, state: WorldState, shapes: readonly Geometry[]): void {
  const { heap, bodies } = state;
  const { ids, places, users, layerless, runs } = indexBodies(input, shapes);
  // The shapes come first, with the least room that they need, since their region moves all others when it grows.
  let leastBytes = 0;
  for (const shape of shapes) if (shape instanceof ConvexGeometry) leastBytes += hullBytes(shape.vertices);
  heap.ensure(Region.Shapes, leastBytes);
  heap.ensure(Region.Input, shapes.length * offsetof<ShapeHandle>());
  for (let place = 0; place < shapes.length; place++) {
    if (users[place] === 0) continue;
    const geometry = shapes[place];
    const shape = bodies.shapes.acquire(geometry, users[place]);
    const handle = heap.at<ShapeHandle>(Region.Input, place * offsetof<ShapeHandle>());
    heap.view(handle).shape = shape;
    heap.view(handle).halfWidth = geometry.halfWidth;
    heap.view(handle).halfHeight = geometry.halfHeight;
  }
  bodies.reserve((ids[ids.length - 1] ?? -1) + 1);
  state.ids.takeAll(ids);
  const { geometries } = bodies;
  for (let i = 0; i < ids.length; i++) geometries[ids[i]] = shapes[places[i]];
  for (const id of layerless) bodies.layerless.add(id);
  for (const run of runs) loadRun(state, run);
}

function loadRun(state: WorldState, { count, bytes, map }: Run): void {
  const { heap } = state;
  heap.ensure(Region.Work, bytes.length);
  heap.u8.set(bytes, addressOf(heap.at(Region.Work)));
  heap.run(
    "load",
    (kernel) => kernel.loadBodies(heap.at(Region.Work), count, heap.at(Region.Input)),
    (id) => {
      throw badSnapshot(`is damaged: body ${id} has a pose, a mass or a one-way direction that is not valid`);
    },
  );
  if (!map) return;
  heap.u8.set(map.cells, cellsOf(state, map.geometry).byteOffset);
  heap.kernel.fitTileBlocks(recordOf(state, map.geometry));
}
