// The contacts between two sets of layers.

import { checkBits } from "../check";
import { CollisionError } from "../errors";
import { unproxied } from "../proxy";
import { Table } from "../results/table";
import type { Vector } from "../types";
import { CONTACTS, type Contacts, pointsOf } from "./contacts";
import type { PairEvents } from "./events";
import { FoundContacts } from "./found-contacts";
import type { OpenWorld } from "./found-pairs";

/** A format of its own, so that no other table is taken for its `out`. */
const BETWEEN = { ...CONTACTS };

class ContactsBetween extends FoundContacts implements Contacts {
  constructor() {
    super(BETWEEN, "contacts", "detectBetween");
  }

  points(index: number, out?: Vector[]): Vector[] {
    const found = FoundContacts.pairsOf(this);
    const state = found.open("points");
    return pointsOf(state, this, index, () => found.isLive(state, index), out);
  }

  get began(): PairEvents {
    throw noEvents("began");
  }

  get ended(): PairEvents {
    throw noEvents("ended");
  }
}

function noEvents(name: string): CollisionError {
  return new CollisionError("INVALID_ARGUMENT", `${name}: only the contacts of detect() have events`);
}

/** @internal */
export function detectBetween(open: OpenWorld, layersA: number, layersB: number, out?: Contacts): Contacts {
  const state = open("detectBetween");
  const first = checkBits(layersA, "detectBetween: layersA");
  const second = checkBits(layersB, "detectBetween: layersB");
  const contacts = (Table.reused(out, BETWEEN, "detectBetween") ?? new ContactsBetween()) as ContactsBetween;
  state.heap.runShared("detectBetween", (kernel, slots) => kernel.detectBetween(slots.contacts, first, second));
  unproxied(contacts).readFrom(open, state);
  return contacts;
}
