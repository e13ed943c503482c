// A sword that turns so fast that it would pass over most crawlers between two frames.

import { capsule, type Vector, type World } from "graze2d";
import { CRAWLER, WALLS } from "./layers";

/** In pixels, radians and frames. */
export const [HILT, TIP] = [8, 54];
const [ARC, SWING_FRAMES, REST_FRAMES] = [4.4, 8, 26];
const TURN = ARC / SWING_FRAMES;
const BLADE = capsule(HILT, 0, TIP, 0, 2);

export class Sword {
  /** The angles that the present swing has covered, or null at rest. */
  arc: { readonly from: number; to: number } | null = null;
  /** The frames since the last swing began. */
  #age = Infinity;

  constructor(private readonly world: World) {}

  /** Starts a swing across this direction, unless the last one is too recent. */
  swing(facing: number): void {
    if (this.#age < SWING_FRAMES + REST_FRAMES) return;
    this.#age = 0;
    this.arc = { from: facing - ARC / 2, to: facing - ARC / 2 };
  }

  /** Turns the blade for one frame, while the hand goes from one point to another. Gives the crawlers that it cuts. */
  cut(from: Vector, to: Vector): number[] {
    if (this.#age++ >= SWING_FRAMES) this.arc = null;
    if (!this.arc) return [];
    const options = { turn: TURN, initialOverlaps: true, mask: CRAWLER };
    const hits = this.world.sweepAll(BLADE, { ...from, angle: this.arc.to }, to.x - from.x, to.y - from.y, options);
    this.arc.to += TURN;
    // Rock shields what is behind it.
    return hits
      .filter(({ x, y }) => !this.world.raycast(to.x, to.y, x - to.x, y - to.y, WALLS))
      .map(({ body }) => body);
  }
}
