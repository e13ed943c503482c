// Shells that ricochet off walls, and hit tanks while both move.

import { bounce, circle, type Vector, type World } from "graze2d";
import type { Steps } from "./example";

export const [WALL, TANK, SHELL] = [1, 2, 4];

const SHAPE = circle(3);
/** In pixels and frames. */
const [SPEED, LIFE, TRAIL] = [11, 200, 6];

interface Shell {
  readonly shooter: number;
  velocity: Vector;
  age: number;
  /** Its latest positions. */
  readonly trail: Vector[];
}

/** The ids of two tanks. */
interface Strike {
  readonly shooter: number;
  readonly target: number;
}

export class Shells {
  readonly #flying = new Map<number, Shell>();

  constructor(private readonly world: World) {}

  /** A shell shares the group of its tank, so the two never meet. */
  fire(tank: number): void {
    const { x, y, angle, group } = this.world.get(tank);
    const id = this.world.add(SHAPE, { x, y, group, layer: SHELL, mask: WALL | TANK });
    const velocity = { x: SPEED * Math.cos(angle), y: SPEED * Math.sin(angle) };
    this.#flying.set(id, { shooter: tank, velocity, age: 0, trail: [{ x, y }] });
  }

  #remove(id: number): void {
    this.world.remove(id);
    this.#flying.delete(id);
  }

  /** Moves the shells, given the steps that the tanks are about to take. Returns the hits on tanks. */
  fly(steps: Steps): Strike[] {
    const { world } = this;
    for (const [id, shell] of this.#flying) {
      if (++shell.age > LIFE) this.#remove(id);
      else [steps.dx[id], steps.dy[id]] = [shell.velocity.x, shell.velocity.y];
    }

    const struck: Strike[] = [];
    const bounced = new Set<number>();
    // Impacts come in order of time, so a tank behind a wall is safe.
    for (const { a: id, b: other, fraction, normalX, normalY } of world
      .detectSwept(steps)
      .between(SHELL, WALL | TANK)) {
      if (bounced.has(id)) continue;
      const shell = this.#flying.get(id) as Shell;
      if (world.get(other).layer === TANK) {
        struck.push({ shooter: shell.shooter, target: other });
        this.#remove(id);
        continue;
      }
      shell.velocity = bounce(shell.velocity, { x: -normalX, y: -normalY });
      steps.dx[id] *= fraction;
      steps.dy[id] *= fraction;
      bounced.add(id);
    }

    world.moveAll(steps, { ids: [...this.#flying.keys()] });
    for (const [id, { trail }] of this.#flying) if (trail.push(world.getPose(id)) > TRAIL) trail.shift();
    return struck;
  }

  drawTrails(context: CanvasRenderingContext2D): void {
    for (const { trail } of this.#flying.values()) {
      context.beginPath();
      for (const { x, y } of trail) context.lineTo(x, y);
      Object.assign(context, { strokeStyle: "#ff922b66", lineWidth: 2 }).stroke();
    }
  }
}
