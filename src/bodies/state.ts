import type { Machine } from "../backend/machine";
import { invalid } from "../check";
import { CollisionError } from "../errors";
import type { Geometry } from "../shapes/geometry";
import { type BodyState, BodyStore } from "../store/bodies";
import { Heap } from "../store/heap";
import { IdPool } from "./ids";
import { RemovalLog } from "./removals";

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
  readonly removals: RemovalLog = new RemovalLog();

  constructor(
    machine: Machine,
    readonly settings: Settings,
  ) {
    this.heap = new Heap(machine, settings.tolerance);
    this.bodies = new BodyStore(this.heap);
    this.heap.view(this.heap.header).maxContacts = settings.maxContacts;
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
    this.bodies.remove(id);
    this.ids.release(id);
    this.removals.note(id);
  }

  listIds(): number[] {
    return this.ids.listAlive();
  }
}
