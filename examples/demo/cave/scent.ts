// How far each cell of a grid is from the hero by the open ways. `step` does not steer, so the crawlers follow this.

import type { Vector, World } from "graze2d";
import { HEIGHT, WIDTH } from "../example";
import { WALLS } from "./layers";

/** In pixels. A cell is open if a circle as wide fits in it. */
const CELL = 12;
/** The grid has a rim of closed cells outside the arena, so every cell inside has all its neighbours. */
const [COLUMNS, ROWS] = [WIDTH / CELL + 2, HEIGHT / CELL + 2];
const SIDES = [-1, 1, -COLUMNS, COLUMNS];
const NEIGHBORS = [...SIDES, -COLUMNS - 1, -COLUMNS + 1, COLUMNS - 1, COLUMNS + 1];

function cellAt({ x, y }: Vector): number {
  return Math.floor(x / CELL + 1) + COLUMNS * Math.floor(y / CELL + 1);
}

function centerOf(cell: number): Vector {
  return { x: CELL * ((cell % COLUMNS) - 0.5), y: CELL * (Math.floor(cell / COLUMNS) - 0.5) };
}

export class Scent {
  readonly #isOpen = new Uint8Array(COLUMNS * ROWS);
  /** In pixels, and infinite where no way leads. */
  readonly #distances = new Float32Array(COLUMNS * ROWS).fill(Infinity);
  /** The cells that a way leads to, the nearest first. */
  #reached: number[] = [];

  constructor(private readonly world: World) {
    this.survey();
  }

  /** Finds the cells that have opened. Rock never grows, so none closes. */
  survey(): void {
    for (let y = CELL / 2; y < HEIGHT; y += CELL) {
      for (let x = CELL / 2; x < WIDTH; x += CELL) {
        this.#isOpen[cellAt({ x, y })] ||= Number(this.world.queryCircle(x, y, CELL / 2, WALLS).length === 0);
      }
    }
  }

  spreadFrom(source: Vector): void {
    const distances = this.#distances.fill(Infinity);
    this.#reached = [cellAt(source)];
    distances[cellAt(source)] = 0;
    for (const cell of this.#reached) {
      for (const side of SIDES) {
        if (!this.#isOpen[cell + side] || distances[cell + side] < Infinity) continue;
        distances[cell + side] = distances[cell] + CELL;
        this.#reached.push(cell + side);
      }
    }
  }

  /** The next point on the way to the source, or null if there is no way, or this is its end. */
  nextFrom(point: Vector): Vector | null {
    const here = cellAt(point);
    let best = here;
    for (const offset of NEIGHBORS) if (this.#distances[here + offset] < this.#distances[best]) best = here + offset;
    return best === here ? null : centerOf(best);
  }

  /** A random open point whose way to the source is longer than this, if there is one. */
  pointBeyond(distance: number): Vector | null {
    const far = this.#reached.filter((cell) => this.#distances[cell] > distance);
    return far.length > 0 ? centerOf(far[Math.floor(Math.random() * far.length)]) : null;
  }
}
