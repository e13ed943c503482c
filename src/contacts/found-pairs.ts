// What a table of pairs that belongs to the user knows of the world that it came from.

import type { WorldState } from "../bodies/state";
import { CollisionError } from "../errors";
import type { PairSource } from "../results/pair-table";
import { layersOfParts } from "./contacts";
import type { PartPairs } from "./events";

/** The world that some results came from, as it is now. It throws once that has been disposed. */
export type OpenWorld = (call: string) => WorldState;

/** Its loops pass over the pairs whose bodies have been removed or disabled since they were found. */
export class FoundPairs implements PairSource {
  open!: OpenWorld;
  #pairs!: PartPairs;
  /** The world's count of removals when they were found. */
  #foundAt = 0;
  #round = 0;

  /** `name` is that of the results, and `call` is the one that finds them. */
  constructor(
    private readonly name: string,
    private readonly call: string,
  ) {}

  /** Call this whenever the table has been filled. */
  renew(pairs: PartPairs, open: OpenWorld, { removals }: WorldState): void {
    this.open = open;
    this.#pairs = pairs;
    this.#foundAt = removals.mark();
    this.#round++;
  }

  isLive(state: WorldState, row: number): boolean {
    const { a, b } = this.#pairs;
    const isThere = (id: number): boolean => state.has(id) && !state.removals.wasRemovedSince(id, this.#foundAt);
    return isThere(a[row]) && isThere(b[row]);
  }

  *rows(): Iterable<number> {
    const round = this.#round;
    const state = this.open(this.name);
    const { removals } = state;
    for (let i = 0; i < this.#pairs.count; i++) {
      if (this.isLive(state, i)) yield i;
      if (round === this.#round && removals === this.open(this.name).removals) continue;
      throw new CollisionError(
        "INVALID_ARGUMENT",
        `${this.name}: ${this.call}(), rollback() or restore() replaced them in the middle of this loop`,
      );
    }
  }

  layers(row: number): number[] {
    return layersOfParts(this.open("between"), this.#pairs, row);
  }
}
