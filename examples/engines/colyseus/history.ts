// Lag compensation: a second world, which is posed as a shooter saw it. The live world is left alone.

import { type Hit, type Shape, World } from "graze2d";
import { addTiled, type TiledMap } from "graze2d/tiled";
import type { Point } from "../steering";

/** This bounds how long a player who has reached cover can still be hit. */
export const TICKS_KEPT = 15;

export class History {
  readonly #past = new World();
  readonly #poses: { x: Float64Array; y: Float64Array }[];
  /** The first tick of each target, by id. Older poses under that id belong to someone who has left. */
  readonly #firstTicks = new Map<number, number>();
  #tick = 0;

  /** All ids are below `capacity`. */
  constructor(map: TiledMap, capacity: number) {
    addTiled(this.#past, map);
    const column = (): Float64Array => new Float64Array(capacity);
    this.#poses = Array.from({ length: TICKS_KEPT }, () => ({ x: column(), y: column() }));
  }

  /** The latest tick that was recorded. */
  get tick(): number {
    return this.#tick;
  }

  addTarget(id: number, shape: Shape): void {
    this.#past.add(shape, { id });
    this.#firstTicks.set(id, this.#tick + 1);
  }

  removeTarget(id: number): void {
    this.#past.remove(id);
    this.#firstTicks.delete(id);
  }

  record(live: World): void {
    live.getPoses(this.#poses[++this.#tick % TICKS_KEPT]);
  }

  has(tick: number): boolean {
    return Number.isInteger(tick) && tick > Math.max(0, this.#tick - TICKS_KEPT) && tick <= this.#tick;
  }

  /** The first wall or target on a ray, at a tick that the history has. */
  raycast(tick: number, shooter: number, from: Point, ray: Point): Hit | null {
    this.#past.setPoses(this.#poses[tick % TICKS_KEPT]);
    const newcomers = [...this.#firstTicks].filter(([, firstTick]) => firstTick > tick).map(([id]) => id);
    return this.#past.raycast(from.x, from.y, ray.x, ray.y, { ignore: [shooter, ...newcomers] });
  }

  dispose(): void {
    this.#past.dispose();
  }
}
