// A table of contacts that belongs to the user.

import type { WorldState } from "../bodies/state";
import { unproxied } from "../proxy";
import { type CONTACTS, ContactRows } from "./contacts";
import { FoundPairs, type OpenWorld } from "./found-pairs";

export class FoundContacts extends ContactRows {
  readonly #found: FoundPairs;

  /** `name` and `call` are as for `FoundPairs`. */
  constructor(format: typeof CONTACTS, name: string, call: string) {
    const found = new FoundPairs(name, call);
    super(format, found);
    this.#found = found;
  }

  static pairsOf(table: FoundContacts): FoundPairs {
    return unproxied(table).#found;
  }

  /** Takes the contacts that the kernels last found. If memory runs out, the old ones stay. */
  readFrom(open: OpenWorld, state: WorldState): void {
    this.readContacts(state.heap);
    this.#found.renew(this, open, state);
  }
}
