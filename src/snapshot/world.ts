// Saves all that a world's later results depend on, and builds a new world from that.

import { allocating } from "../allocate";
import { closeMachine, openMachine } from "../backend/open";
import { FOOTING_WORDS, footingWords, reserveFootings, takeFootings } from "../bodies/footings";
import { WorldState } from "../bodies/state";
import { checkMaxContacts, checkSize, invalid, typeName } from "../check";
import { CollisionError } from "../errors";
import type { Geometry } from "../shapes/geometry";
import type { Backend } from "../types";
import { LEAST_BODY_BYTES, readBodies, writeBodies } from "./bodies";
import { badSnapshot, Reader, Writer } from "./bytes";
import { readEvents, writeEvents } from "./events";
import { readShapes, ShapeList } from "./shapes";

/** Beyond the least that a body takes, this leaves room for a small shape and a few contacts. */
const SPARE_BYTES_PER_BODY = 32;

export function save(state: WorldState): Uint8Array<ArrayBuffer> {
  const { bodies, settings } = state;
  const ids = new Int32Array(state.listIds());
  const out = new Writer(1024 + ids.length * (LEAST_BODY_BYTES + SPARE_BYTES_PER_BODY));
  out.number(settings.tolerance);
  out.integer(settings.maxContacts);
  out.integer(settings.events ? 1 : 0);

  const shapes = new ShapeList();
  const places = new Int32Array(ids.length);
  for (let i = 0; i < ids.length; i++) places[i] = shapes.placeOfBodyShape(bodies.geometries[ids[i]] as Geometry);
  shapes.write(out);
  writeBodies(out, state, ids, places);
  writeEvents(out, state);
  writeFootings(out, state);
  return out.finish(state.heap);
}

function writeFootings(out: Writer, { heap }: WorldState): void {
  heap.kernel.sortFootings();
  const words = footingWords(heap);
  out.integer(words.length / FOOTING_WORDS);
  out.words(words);
}

function readFootings(input: Reader, { heap, bodies }: WorldState): void {
  const count = input.count(4 * FOOTING_WORDS);
  const words = allocating(() => new Int32Array(count * FOOTING_WORDS));
  new Uint8Array(words.buffer).set(input.bytesSince(input.take(words.byteLength)));
  reserveFootings(heap, words.length, bodies.geometries.length);
  if (!takeFootings(heap, words)) throw badSnapshot("is damaged: a body has a floor or a crusher that is not valid");
}

function read(input: Reader, backend: Backend | "auto"): WorldState {
  const machine = openMachine(backend);
  try {
    const state = new WorldState(machine, { tolerance: 0, maxContacts: 1, events: false });
    input.verifyChecksum(state.heap);
    state.takeSettings({
      tolerance: checkSize(input.number(), "tolerance"),
      maxContacts: checkMaxContacts(input.integer(), "maxContacts"),
      events: input.integer(1, "events flag") === 1,
    });
    readBodies(input, state, readShapes(input));
    readEvents(input, state);
    if (input.version > 2) readFootings(input, state);
    input.finish();
    return state;
  } catch (error) {
    closeMachine(machine);
    throw error;
  }
}

/** Builds in memory of its own, so that a failure leaves the caller's world as it was. */
export function load(bytes: Uint8Array | ArrayBuffer, backend: Backend | "auto", call: string): WorldState {
  const type = typeName(bytes);
  if (type !== "Uint8Array" && type !== "ArrayBuffer")
    throw invalid(`${call}: bytes`, "the Uint8Array that save() returned", bytes);
  if (bytes.byteLength === 0) throw badSnapshot("is empty, or its buffer has been transferred away");
  try {
    return read(new Reader(ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes)), backend);
  } catch (error) {
    // The checks that guard every other way in guard this one too, under their own codes.
    const isFromCheck = error instanceof CollisionError && /^(INVALID_|LIMIT_)/.test(error.code);
    throw isFromCheck ? badSnapshot(`is damaged: ${error.message}`, error) : error;
  }
}
