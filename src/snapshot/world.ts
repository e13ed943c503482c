// Saves all that a world's later results depend on, and builds a new world from that.

import { Region } from "../../assembly/abi";
import { closeMachine, openMachine } from "../backend/open";
import { checkBodyState } from "../bodies/edit";
import { type Settings, WorldState } from "../bodies/state";
import { cellsOf, fillCells } from "../bodies/tiles";
import { checkMaxContacts, checkSize, invalid, typeName } from "../check";
import { CollisionError } from "../errors";
import { MAX_IDS } from "../limits";
import type { Geometry } from "../shapes/geometry";
import type { BodyState } from "../store/bodies";
import type { Backend } from "../types";
import { badSnapshot, Reader, Writer } from "./bytes";
import { placeShape, readOneWay, readShapes, writeOneWay, writeShape } from "./shapes";

const STATIC = 1;
const SENSOR = 2;
const ONE_WAY = 4;
const LEAST_BODY_BYTES = 60;

interface SavedBody {
  readonly id: number;
  readonly geometry: Geometry;
  readonly body: BodyState;
  readonly cells: Uint32Array | undefined;
}

interface Saved {
  readonly settings: Settings;
  readonly bodies: readonly SavedBody[];
  /** The ids that the latest contacts and events name, and those of them whose bodies have gone since. */
  readonly mentioned: Uint32Array;
  readonly removed: Uint32Array;
  /** a, b, ...: the pairs that the next events are measured from. */
  readonly touching: Uint32Array;
}

export function save(state: WorldState): Uint8Array<ArrayBuffer> {
  const { bodies, heap, settings } = state;
  const out = new Writer();
  out.number(settings.tolerance);
  out.integer(settings.maxContacts);
  out.integer(settings.events ? 1 : 0);

  const ids = state.listIds();
  const places = new Map<Geometry, number>();
  for (const id of ids) placeShape(state.checkBody(id, "save"), places);
  out.integer(places.size);
  for (const geometry of places.keys()) writeShape(out, geometry, places);

  out.integer(ids.length);
  for (const id of ids) {
    const geometry = state.checkBody(id, "save");
    const body = bodies.state(id);
    const flags = (body.static ? STATIC : 0) | (body.sensor ? SENSOR : 0) | (body.oneWay ? ONE_WAY : 0);
    for (const value of [id, places.get(geometry) as number, flags, body.layer, body.mask]) out.integer(value);
    for (const value of [body.x, body.y, body.angle, body.scale, body.mass]) out.number(value);
    if (body.oneWay) writeOneWay(out, body.oneWay);
    if (geometry.kind === "tiles") out.integers(cellsOf(state, geometry));
  }

  const mentioned = state.ids.listMentioned();
  out.integers(mentioned);
  out.integers(mentioned.filter((id) => !state.ids.isCurrent(id)));
  out.integers(heap.i32s(heap.at(Region.Touching), 2 * heap.view(heap.header).touchingCount));
  return out.finish();
}

function readBodies(input: Reader, shapes: readonly Geometry[]): SavedBody[] {
  const maps = new Set<Geometry>();
  let lastId = -1;
  return input.list(LEAST_BODY_BYTES, () => {
    const id = input.integer(MAX_IDS - 1, "id");
    input.expect(id > lastId, "order of ids", id);
    lastId = id;
    const geometry = shapes[input.integer(shapes.length - 1, "shape")];
    const flags = input.integer(STATIC | SENSOR | ONE_WAY, "set of flags");
    const body: BodyState = {
      static: (flags & STATIC) !== 0,
      sensor: (flags & SENSOR) !== 0,
      layer: input.integer(),
      mask: input.integer(),
      x: input.number(),
      y: input.number(),
      angle: input.number(),
      scale: input.number(),
      mass: input.number(),
      oneWay: flags & ONE_WAY ? (readOneWay(input) ?? null) : null,
    };
    let cells: Uint32Array | undefined;
    if (geometry.kind === "tiles") {
      cells = input.integers();
      input.expect(cells.length === geometry.columns * geometry.rows && !maps.has(geometry), "tile map", id);
      maps.add(geometry);
    }
    return { id, geometry, body: checkBodyState(body, body, geometry, "a body", id), cells };
  });
}

function parse(input: Reader): Saved {
  const settings = {
    tolerance: checkSize(input.number(), "tolerance"),
    maxContacts: checkMaxContacts(input.integer(), "maxContacts"),
    events: input.integer(1, "events flag") === 1,
  };
  const bodies = readBodies(input, readShapes(input));
  const [mentioned, removed, touching] = [0, 1, 2].map(() => input.integers(MAX_IDS - 1, "id"));
  input.expect(touching.length % 2 === 0, "count of pairs", touching.length);
  const named = new Set(touching.length > 0 ? mentioned : []);
  for (let at = 0, last = -1; at < touching.length; last = touching[at] * MAX_IDS + touching[at + 1], at += 2) {
    const [a, b] = [touching[at], touching[at + 1]];
    input.expect(a < b && a * MAX_IDS + b > last && named.has(a) && named.has(b), "pair", a);
  }
  input.finish();
  return { settings, bodies, mentioned, removed, touching };
}

function readSnapshot(bytes: Uint8Array | ArrayBuffer, call: string): Saved {
  const type = typeName(bytes);
  if (type !== "Uint8Array" && type !== "ArrayBuffer")
    throw invalid(`${call}: bytes`, "the Uint8Array that save() returned", bytes);
  if (bytes.byteLength === 0) throw badSnapshot("is empty, or its buffer has been transferred away");
  try {
    return parse(new Reader(ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes)));
  } catch (error) {
    // The checks that guard every other way in guard this one too, under their own codes.
    if (!(error instanceof CollisionError) || error.code === "BAD_SNAPSHOT" || error.code === "OUT_OF_MEMORY")
      throw error;
    throw badSnapshot(`is damaged: ${error.message}`, error);
  }
}

function fill(state: WorldState, { bodies, mentioned, removed, touching }: Saved): void {
  // The flags of removed bodies are written while events are found, so they need their rows too.
  state.bodies.reserve(removed.reduce((most, id) => Math.max(most, id), bodies.at(-1)?.id ?? -1) + 1);
  for (const { id, geometry, body, cells } of bodies) {
    state.add(id, geometry, body);
    if (geometry.kind === "tiles" && cells) fillCells(state, geometry, cells);
  }
  state.ids.recall(mentioned, removed);
  const { heap } = state;
  heap.ensure(Region.Touching, touching.byteLength);
  heap.i32s(heap.at(Region.Touching), touching.length).set(touching);
  heap.view(heap.header).touchingCount = touching.length / 2;
}

/** Builds in memory of its own, so that a failure leaves the caller's world as it was. */
export function load(bytes: Uint8Array | ArrayBuffer, backend: Backend | "auto", call: string): WorldState {
  const saved = readSnapshot(bytes, call);
  const machine = openMachine(backend);
  try {
    const state = new WorldState(machine, saved.settings);
    fill(state, saved);
    return state;
  } catch (error) {
    closeMachine(machine);
    throw error;
  }
}
