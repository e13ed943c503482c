import { Region } from "../../assembly/abi";
import type { Machine } from "../backend/machine";
import { invalid } from "../check";
import { CollisionError } from "../errors";
import type { Geometry } from "../shapes/geometry";
import { type BodyState, BodyStore } from "../store/bodies";
import { Heap } from "../store/heap";
import { IdPool } from "./ids";
import { RemovalLog } from "./removals";
import { TileEdits } from "./tile-edits";
import { NO_TOUCHED_TILES, type TouchedTiles } from "./touched-tiles";

export interface Settings {
  readonly tolerance: number;
  readonly maxContacts: number;
  readonly events: boolean;
}

/** All that a live world is. `World` is the public face of this. */
export class WorldState {
  readonly heap: Heap;
  readonly bodies: BodyStore;
  readonly ids: IdPool = new IdPool();
  /** A rollback starts a new one. */
  removals: RemovalLog = new RemovalLog();
  /** As of the last `detect()`, in a world with events. */
  touchedTiles: TouchedTiles = NO_TOUCHED_TILES;
  readonly tileEdits: TileEdits = new TileEdits();
  settings!: Settings;

  constructor(machine: Machine, settings: Settings) {
    this.heap = new Heap(machine, settings.tolerance);
    this.bodies = new BodyStore(this.heap);
    this.takeSettings(settings);
  }

  takeSettings(settings: Settings): void {
    const { heap } = this;
    this.settings = settings;
    heap.view(heap.header).tolerance = settings.tolerance;
    heap.view(heap.header).maxContacts = settings.maxContacts;
  }

  has(id: unknown): boolean {
    return typeof id === "number" && this.bodies.geometries[id] !== undefined;
  }

  /** The shape of a body. Throws if there is no such body. */
  checkBody(id: number, call: string): Geometry {
    const geometry = typeof id === "number" ? this.bodies.geometries[id] : undefined;
    if (geometry !== undefined) return geometry;
    if (!Number.isInteger(id)) throw invalid(`${call}: id`, "an integer", id);
    throw new CollisionError("UNKNOWN_BODY", `${call}: there is no body with id ${id}`);
  }

  add(id: number, geometry: Geometry, body: BodyState): void {
    this.ids.reserve(id);
    this.bodies.put(id, geometry, body);
    this.ids.take(id);
  }

  remove(id: number): void {
    this.endPairs(id, this.settings.events ? this.bodies.layer(id) : 0);
    this.bodies.remove(id);
    this.ids.release(id);
  }

  /** Makes the results so far pass over a body that is removed or disabled, and its events end with that layer. */
  endPairs(id: number, layer: number): void {
    this.ids.noteRemoved(id, layer);
    this.removals.note(id);
  }

  /** a, b, ...: the pairs that the next events are measured from. The view holds only until memory grows. */
  get touching(): Int32Array {
    const { heap } = this;
    return heap.i32s(heap.at(Region.Touching), 2 * heap.view(heap.header).touchingCount);
  }

  /** `Region.Touching` must have room. */
  takeTouching(pairs: ArrayLike<number>): void {
    const { heap } = this;
    heap.view(heap.header).touchingCount = pairs.length / 2;
    this.touching.set(pairs);
  }

  listIds(): number[] {
    return this.ids.listAlive();
  }
}
