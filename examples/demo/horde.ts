// A horde that chases a target among walls. Its positions live in the game's own arrays, so any world can run a frame.

import { type Backend, box, capsule, chain, circle, type Touches, type Vector, World } from "graze2d";
import { HEIGHT, WIDTH } from "./example";

/** The share of the arena that the bodies cover, however many they are. */
const COVER = 0.2;
/** A body goes home after this many frames, or once it is within `REACH` pixels. So none can pile up anywhere. */
const LIFE = 120;
const REACH = 45;
/** Pixels a frame, at a radius of 1. Smaller bodies go slower, so that no step is much longer than a radius. */
const SPEED = 0.7;

/** A world that has only the walls. */
export function newArena(backend: Backend | "auto"): World {
  const world = new World({ backend });
  const walls = [box(70, 14), circle(20), box(34, 34), capsule(-25, 0, 25, 0, 8)];
  for (let i = 0; i < 20; i++) {
    const [column, row] = [i % 5, Math.floor(i / 5)];
    const pose = { x: 70 + 185 * column + 80 * (row % 2), y: 75 + 130 * row, angle: 0.9 * i };
    world.add(walls[i % walls.length], { ...pose, static: true });
  }
  world.add(chain([2, 2, WIDTH - 2, 2, WIDTH - 2, HEIGHT - 2, 2, HEIGHT - 2], { loop: true }), { static: true });
  return world;
}

/** By id. */
export interface Positions {
  readonly x: Float32Array;
  readonly y: Float32Array;
}

export class Horde {
  readonly radius: number;
  /** The ids below this are walls. */
  readonly firstId: number;
  readonly positions: Positions;
  readonly steps: Positions;
  readonly #homes: Positions;
  #frames = 0;

  constructor(
    readonly count: number,
    arena: World,
  ) {
    this.radius = Math.sqrt((COVER * WIDTH * HEIGHT) / (Math.PI * count));
    this.firstId = arena.size;
    this.#homes = this.newColumns();
    this.steps = this.newColumns();
    const { x, y } = this.#homes;
    for (let id = this.firstId; id < x.length; id++) {
      do [x[id], y[id]] = [WIDTH, HEIGHT].map((side) => 3 + Math.random() * (side - 6));
      while (arena.queryCircle(x[id], y[id], this.radius).length > 0);
    }
    this.positions = { x: x.slice(), y: y.slice() };
  }

  newColumns(): Positions {
    return { x: new Float32Array(this.firstId + this.count), y: new Float32Array(this.firstId + this.count) };
  }

  /** Sets each body's step, on a spiral toward the target. */
  steer(target: Vector): void {
    const { x, y } = this.positions;
    const speed = SPEED * Math.sqrt(this.radius);
    this.#frames++;
    for (let id = this.firstId; id < x.length; id++) {
      const dx = target.x - x[id];
      const dy = target.y - y[id];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const goesHome = distance < REACH || (id + this.#frames) % LIFE === 0;
      if (goesHome) {
        x[id] = this.#homes.x[id];
        y[id] = this.#homes.y[id];
      }
      const share = goesHome ? 0 : speed / distance;
      this.steps.x[id] = share * (0.8 * dx + 0.6 * dy);
      this.steps.y[id] = share * (0.8 * dy - 0.6 * dx);
    }
  }
}

/** The horde's bodies on one back end. */
export class Simulation {
  readonly world: World;
  /** Where the last frame left the bodies. */
  readonly next: Positions;
  readonly #steps: Positions;
  #touches: Touches | undefined;

  constructor(
    private readonly horde: Horde,
    backend: Backend,
  ) {
    this.world = newArena(backend);
    const shape = circle(horde.radius);
    for (let i = 0; i < horde.count; i++) this.world.add(shape);
    this.next = horde.newColumns();
    this.#steps = horde.newColumns();
  }

  /** All the collision work of one frame. It leaves the horde as it was. */
  run(): Touches {
    const { world, horde } = this;
    const { x: dx, y: dy } = this.#steps;
    dx.set(horde.steps.x);
    dy.set(horde.steps.y);
    world.setPoses(horde.positions);
    this.#touches = world.step({ dx, dy }, undefined, this.#touches);
    world.getPoses(this.next);
    return this.#touches;
  }
}
