import { Head } from "../../assembly/layout";
import { type Overlap, OverlapColumns, type Overlaps } from "../batch/overlaps";
import { checkBits, checkOutList, invalid } from "../check";
import { CollisionError } from "../errors";
import { collideBodies, readPoints } from "../store/results";
import { resized } from "../store/table";
import type { Vector } from "../types";
import type { WorldState } from "./state";

/** The overlap of one part of body `a` with one part of body `b`. */
export interface Contact extends Overlap {
  /** A compound's child, a tile (`row * columns + column`), or 0 for any other shape. */
  partA: number;
  partB: number;
}

/**
 * What `detect()` found, sorted by `a` and then `b`, with `a < b`. It belongs to the world, and stays
 * intact until the next `detect()`. Iterating passes over contacts whose bodies have been removed meanwhile.
 */
export interface Contacts extends Overlaps<Contact> {
  readonly partA: Int32Array;
  readonly partB: Int32Array;
  /** Up to two points of contact `index`, from the present poses: none if the bodies have parted or gone. */
  points(index: number, out?: Vector[]): Vector[];
  /** The contacts between two sets of layers, each turned so that `a` is in the first. */
  between(layersA: number, layersB: number): Iterable<Contact>;
}

/** @internal */
export class WorldContacts extends OverlapColumns implements Contacts {
  partA: Int32Array = new Int32Array(0);
  partB: Int32Array = new Int32Array(0);
  #round = 0;
  readonly #state: (call: string) => WorldState;

  constructor(state: (call: string) => WorldState) {
    super();
    this.#state = state;
  }

  detect(): void {
    const { heap, ids } = this.#state("detect");
    do heap.kernel.detect();
    while (heap.mustRetry("detect"));
    const count = heap.int(Head.ContactCount);
    const partA = resized(this.partA, count);
    const partB = resized(this.partB, count);
    this.read(heap);
    this.partA = partA;
    this.partB = partB;
    this.#round++;
    ids.renew([this.a, this.b]);
  }

  points(index: number, out?: Vector[]): Vector[] {
    const state = this.#state("points");
    if (!Number.isInteger(index) || index < 0 || index >= this.count) {
      throw invalid("points: index", `that of one of the ${this.count} contacts`, index);
    }
    const points = checkOutList(out, "points: out");
    const count = this.#isLive(state, index) ? collideBodies(state.heap, this.a[index], this.b[index], "points") : 0;
    return readPoints(state.heap, count, points);
  }

  *[Symbol.iterator](): Iterator<Contact> {
    const round = this.#round;
    for (let i = 0; this.#goesOn(round, i); i++) {
      if (this.#isLive(this.#state("contacts"), i)) yield this.#contact(i);
    }
  }

  between(layersA: number, layersB: number): Iterable<Contact> {
    const first = checkBits(layersA, "between: layersA");
    const second = checkBits(layersB, "between: layersB");
    return { [Symbol.iterator]: () => this.#between(first, second) };
  }

  *#between(first: number, second: number): Iterator<Contact> {
    const round = this.#round;
    for (let i = 0; this.#goesOn(round, i); i++) {
      const state = this.#state("between");
      if (!this.#isLive(state, i)) continue;
      const layerA = state.bodies.layer(this.a[i]);
      const layerB = state.bodies.layer(this.b[i]);
      if (layerA & first && layerB & second) yield this.#contact(i);
      else if (layerB & first && layerA & second) yield turned(this.#contact(i));
    }
  }

  #goesOn(round: number, index: number): boolean {
    if (round === this.#round) return index < this.count;
    throw new CollisionError("INVALID_ARGUMENT", "contacts: detect() replaced them in the middle of this loop");
  }

  #isLive({ ids }: WorldState, index: number): boolean {
    return !ids.wasRemoved(this.a[index]) && !ids.wasRemoved(this.b[index]);
  }

  #contact(i: number): Contact {
    const { a, b, partA, partB, normalX, normalY, depth } = this;
    return {
      a: a[i],
      b: b[i],
      partA: partA[i],
      partB: partB[i],
      normalX: normalX[i],
      normalY: normalY[i],
      depth: depth[i],
    };
  }
}

function turned({ a, b, partA, partB, normalX, normalY, depth }: Contact): Contact {
  return { a: b, b: a, partA: partB, partB: partA, normalX: 0 - normalX, normalY: 0 - normalY, depth };
}
