// Bombs that roll until they meet a wall, and then wait for their fuse. They block nobody, so they need no bodies.

import { circle, type Vector, type World } from "graze2d";
import { WALLS } from "./layers";

/** In pixels and frames. */
export const [BOMB_RADIUS, BLAST_RADIUS] = [5, 48];
const [THROW_SPEED, FUSE_FRAMES, RELOAD_FRAMES] = [7, 45, 40];
/** The share of its speed that a bomb keeps in each frame. */
const GLIDE = 0.94;
const SHAPE = circle(BOMB_RADIUS);

export interface Bomb extends Vector {
  readonly angle: number;
  speed: number;
  age: number;
}

export class Bombs {
  lit: Bomb[] = [];

  constructor(private readonly world: World) {}

  /** Throws one, unless the last one is too recent. */
  throw({ x, y }: Vector, angle: number): void {
    if (this.lit.every(({ age }) => age >= RELOAD_FRAMES)) this.lit.push({ x, y, angle, speed: THROW_SPEED, age: 0 });
  }

  /** Moves the bombs by one frame, and gives the places where they go off. */
  roll(): Vector[] {
    for (const bomb of this.lit) {
      const [dx, dy] = [bomb.speed * Math.cos(bomb.angle), bomb.speed * Math.sin(bomb.angle)];
      const hit = this.world.sweep(SHAPE, { x: bomb.x, y: bomb.y }, dx, dy, WALLS);
      bomb.x += dx * (hit?.fraction ?? 1);
      bomb.y += dy * (hit?.fraction ?? 1);
      bomb.speed *= hit ? 0 : GLIDE;
      bomb.age++;
    }
    const spent = this.lit.filter(({ age }) => age >= FUSE_FRAMES);
    this.lit = this.lit.filter((bomb) => !spent.includes(bomb));
    return spent.map(({ x, y }) => ({ x, y }));
  }
}
