// Sparks and flashes, which are only for show.

import type { Vector } from "graze2d";

/** In pixels and frames. */
const [LIFE, SPARK_SIDE] = [24, 3];

interface Burst extends Vector {
  readonly color: string;
  /** Where each spark ends, from the centre. */
  readonly sparks: readonly Vector[];
  readonly isFlash: boolean;
  /** It falls from 1 to 0. */
  strength: number;
}

/** `reach` is in pixels. A flash also lights the cave. */
export interface BurstStyle {
  readonly color: string;
  readonly count: number;
  readonly reach: number;
  readonly isFlash: boolean;
}

export class Effects {
  #bursts: Burst[] = [];

  get flashes(): readonly Burst[] {
    return this.#bursts.filter(({ isFlash }) => isFlash);
  }

  add(places: readonly Vector[], { color, count, reach, isFlash }: BurstStyle): void {
    for (const { x, y } of places) {
      const sparks = Array.from({ length: count }, () => {
        const [angle, distance] = [2 * Math.PI * Math.random(), reach * Math.sqrt(Math.random())];
        return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
      });
      this.#bursts.push({ x, y, color, sparks, isFlash, strength: 1 });
    }
  }

  /** Draws the sparks, and ages them by a frame. */
  draw(context: CanvasRenderingContext2D): void {
    for (const burst of this.#bursts) {
      const spread = 1 - burst.strength ** 3;
      Object.assign(context, { fillStyle: burst.color, globalAlpha: burst.strength });
      for (const { x, y } of burst.sparks) {
        context.fillRect(burst.x + spread * x, burst.y + spread * y, SPARK_SIDE, SPARK_SIDE);
      }
      burst.strength -= 1 / LIFE;
    }
    context.globalAlpha = 1;
    this.#bursts = this.#bursts.filter(({ strength }) => strength > 0);
  }
}
