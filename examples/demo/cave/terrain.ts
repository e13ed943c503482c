// Rock that is traced from a picture, and that bombs cut into islands.

import {
  chain,
  circle,
  measure,
  type Shape,
  subtract,
  traceImage,
  transformed,
  type Vector,
  type World,
} from "graze2d";
import { HEIGHT, WIDTH } from "../example";
import { BORDER, ROCK } from "./layers";

/** In square pixels. A smaller island crumbles, since it would block the way and hardly be seen. */
const LEAST_AREA = 60;

export class Terrain {
  /** A new list after each change. */
  islands: readonly Shape[] = [];
  /** The share of the rock that is gone. */
  dug = 0;
  /** Every body is at the origin, so the frame of its shape is that of the world. */
  readonly #shapes = new Map<number, Shape>();
  readonly #wholeArea: number;

  /** The picture is stretched over the arena, and its opaque pixels are rock. */
  constructor(
    private readonly world: World,
    pixels: ImageData,
  ) {
    world.add(chain([0, 0, WIDTH, 0, WIDTH, HEIGHT, 0, HEIGHT], { loop: true }), { static: true, layer: BORDER });
    const traced = traceImage(pixels);
    if (traced) this.#add(transformed(traced, { scaleX: WIDTH / pixels.width, scaleY: HEIGHT / pixels.height }));
    this.islands = [...this.#shapes.values()];
    this.#wholeArea = this.#area();
  }

  #add(island: Shape): void {
    this.#shapes.set(this.world.add(island, { static: true, layer: ROCK }), island);
  }

  #area(): number {
    return this.islands.reduce((sum, island) => sum + measure(island).area, 0);
  }

  blast(center: Vector, radius: number): void {
    const crater = circle(radius);
    const struck = this.world.queryShape(crater, center, { mask: ROCK });
    if (struck.length === 0) return;
    for (const id of struck) {
      const left = subtract(this.#shapes.get(id) as Shape, crater, center);
      this.world.remove(id);
      this.#shapes.delete(id);
      for (const island of left) if (measure(island).area >= LEAST_AREA) this.#add(island);
    }
    this.islands = [...this.#shapes.values()];
    this.dug = 1 - this.#area() / this.#wholeArea;
  }
}
