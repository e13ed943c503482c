import type { Actor, Scene } from "../scenes/scenes";

/** The normal points from `a` to `b`. */
export type ContactVisitor = (a: number, b: number, normalX: number, normalY: number, depth: number) => void;

/** A library set up for one scene. */
export interface Runner {
  /** All that a user pays each frame: hand over the poses, and get every contact's normal and depth. */
  frame(): void;
  /** The last frame's milliseconds by the library's own clock, where only part of the frame should count. */
  ownMs?(): number;
  /** Its contacts are those of the poses of the frame before. */
  readonly isFrameLate?: boolean;
  /** The last frame's contacts. Not timed. */
  contacts(visit: ContactVisitor): void;
}

export type Contender = (scene: Scene) => Runner | Promise<Runner>;

export function interact(a: Actor, b: Actor): boolean {
  return !(a.static && b.static) && ((a.layer ?? 1) & (b.mask ?? -1)) !== 0 && ((b.layer ?? 1) & (a.mask ?? -1)) !== 0;
}

/** Where a library that reports contacts one at a time leaves them readable: a, b, normalX, normalY, depth. */
export class ContactList {
  private rows: Float64Array = new Float64Array(1 << 12);
  private end = 0;

  get count(): number {
    return this.end / 5;
  }

  clear(): void {
    this.end = 0;
  }

  add(a: number, b: number, normalX: number, normalY: number, depth: number): void {
    if (this.end + 5 > this.rows.length) {
      const grown = new Float64Array(this.rows.length * 2);
      grown.set(this.rows);
      this.rows = grown;
    }
    const { rows, end } = this;
    rows[end] = a;
    rows[end + 1] = b;
    rows[end + 2] = normalX;
    rows[end + 3] = normalY;
    rows[end + 4] = depth;
    this.end += 5;
  }

  visit(visit: ContactVisitor): void {
    const { rows } = this;
    for (let at = 0; at < this.end; at += 5) visit(rows[at], rows[at + 1], rows[at + 2], rows[at + 3], rows[at + 4]);
  }
}
