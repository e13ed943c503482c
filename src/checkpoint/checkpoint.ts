// A checkpoint holds all of a world's state, and nothing of its memory. So it needs no other checkpoint, no log of the
// changes since, and no freeing.

import { type BodyList, type PoseRecord, Region } from "../../assembly/abi";
import { allocating, resized } from "../allocate";
import { footingWords, reserveFootings, takeFootings } from "../bodies/footings";
import { RemovalLog } from "../bodies/removals";
import type { Settings, WorldState } from "../bodies/state";
import type { TouchedTiles } from "../bodies/touched-tiles";
import { invalid } from "../check";
import { CollisionError } from "../errors";
import { rememberSelf, unproxied } from "../proxy";
import type { Heap } from "../store/heap";
import { addressOf } from "../store/slots";
import { type BodyPages, restorePages, savePages } from "./pages";

export declare const opaqueCheckpoint: unique symbol;

/** The state of one world at one moment, made by `world.checkpoint()`. It needs no freeing. */
export interface Checkpoint {
  readonly [opaqueCheckpoint]: true;
}

interface Saved {
  readonly settings: Settings;
  readonly pages: BodyPages;
  /** The dynamic bodies' poses, then the footings, the pairs that touch, and the ids that the latest results name. */
  readonly words: Int32Array;
  readonly posesEnd: number;
  readonly footingsEnd: number;
  readonly touchingEnd: number;
  readonly removed: readonly (readonly [number, number])[];
  readonly idEnd: number;
  readonly touchedTiles: TouchedTiles;
}

class SavedWorld implements Checkpoint {
  declare readonly [opaqueCheckpoint]: true;
  readonly #owner: symbol;
  #saved: Saved;

  constructor(owner: symbol, saved: Saved) {
    this.#owner = owner;
    this.#saved = saved;
    rememberSelf(this);
  }

  static read(point: Checkpoint, owner: symbol, what: string): Saved {
    if (!(point instanceof SavedWorld)) throw invalid(what, "what checkpoint() of this world returned", point);
    if (unproxied(point).#owner === owner) return unproxied(point).#saved;
    throw new CollisionError(
      "INVALID_ARGUMENT",
      `${what} is a checkpoint of another world; save() and restore() carry a state from one world to another`,
    );
  }

  static refill(point: Checkpoint, saved: Saved): void {
    unproxied(point as SavedWorld).#saved = saved;
  }
}

function listDynamicBodies(heap: Heap): BodyList {
  heap.kernel.listDynamicBodies(heap.slots.bodies);
  return heap.slots.bodies;
}

/** @internal `owner` stands for the world, whose state a `restore` replaces. */
export function checkpoint(state: WorldState, owner: symbol, out?: Checkpoint): Checkpoint {
  const spare = out === undefined ? new Int32Array(0) : SavedWorld.read(out, owner, "checkpoint: out").words;
  const { heap, ids, settings, touchedTiles } = state;
  const posesEnd = (heap.view(heap.header).dynamicCount * offsetof<PoseRecord>()) >> 2;
  heap.ensure(Region.Input, 4 * posesEnd);
  const pages = allocating(() => savePages(state));
  const { touching } = state;
  const footings = footingWords(heap);
  const footingsEnd = posesEnd + footings.length;
  const touchingEnd = footingsEnd + touching.length;
  const words = resized(spare, touchingEnd + ids.named.length);

  heap.kernel.savePoses(heap.at(Region.Input), listDynamicBodies(heap));
  words.set(heap.i32s(heap.at(Region.Input), posesEnd));
  words.set(footings, posesEnd);
  words.set(touching, footingsEnd);
  words.set(ids.named, touchingEnd);
  const removed = ids.listRemovedMentions();
  const saved = { settings, pages, words, posesEnd, footingsEnd, touchingEnd, removed, idEnd: ids.end, touchedTiles };
  if (out === undefined) return new SavedWorld(owner, saved);
  SavedWorld.refill(out, saved);
  return out;
}

/** @internal */
export function rollback(state: WorldState, owner: symbol, point: Checkpoint): void {
  const saved = SavedWorld.read(point, owner, "rollback: point");
  const { words, posesEnd, footingsEnd, touchingEnd, idEnd } = saved;
  const { heap, bodies, ids } = state;
  bodies.reserve(idEnd);
  ids.reserve(idEnd);
  heap.ensure(Region.Input, 4 * posesEnd);
  heap.ensure(Region.Touching, 4 * (touchingEnd - footingsEnd));
  reserveFootings(heap, footingsEnd - posesEnd, bodies.geometries.length);
  // The pool keeps this, and the checkpoint may be refilled.
  const named = allocating(() => words.slice(touchingEnd));
  restorePages(state, saved.pages);

  heap.i32.set(words.subarray(0, posesEnd), addressOf(heap.at(Region.Input)) >> 2);
  heap.kernel.restorePoses(listDynamicBodies(heap), heap.at(Region.Input));
  takeFootings(heap, words.subarray(posesEnd, footingsEnd));
  state.takeSettings(saved.settings);
  state.takeTouching(words.subarray(footingsEnd, touchingEnd));
  state.touchedTiles = saved.touchedTiles;
  state.removals = new RemovalLog();
  ids.recall(named, saved.removed, idEnd);
}
