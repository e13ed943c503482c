import { resized } from "../allocate";
import { RemovedBodies } from "../bodies/removed-bodies";
import type { WorldState } from "../bodies/state";
import {
  gainedLayers,
  type LayeredPair,
  NO_TOUCHED_TILES,
  type TouchedTiles,
  touchedLayers,
} from "../bodies/touched-tiles";
import { checkOutList, invalid } from "../check";
import { CollisionError } from "../errors";
import { unproxied } from "../proxy";
import { type PairFormat, PairTable } from "../results/pair-table";
import type { Heap } from "../store/heap";
import type { Vector } from "../types";
import { EventList, findTouchedTiles, type PairEvents, type Pairs, type PartPairs, prepareEvents } from "./events";
import { type Contact, contactColumnsIn, type Overlaps } from "./overlaps";
import { collideParts, readManifold } from "./points";

/**
 * What `detect()` found, sorted by `a`, `b` and their parts, with `a < b`. It belongs to the world, and stays
 * intact until the next `detect()`. That of `detectBetween` is yours, has its pairs turned, and has no events.
 * Iterating passes over contacts whose bodies are removed or disabled meanwhile.
 */
export interface Contacts extends Overlaps<Contact> {
  readonly partA: Int32Array;
  readonly partB: Int32Array;
  /** Up to two points of contact `index`, from the present poses: none if the bodies have parted or gone. */
  points(index: number, out?: Vector[]): Vector[];
  /** The contacts between two sets of layers, each turned so that `a` is in the first. */
  between(layersA: number, layersB: number): Iterable<Contact>;
  /** The pairs of bodies that touch now, and did not at the last `detect()`. Needs `events: true`. */
  readonly began: PairEvents;
  /** The pairs that touched then, and have parted or lost a body since. Needs `events: true`. */
  readonly ended: PairEvents;
}

const COLUMNS = {
  a: Int32Array,
  b: Int32Array,
  normalX: Float64Array,
  normalY: Float64Array,
  depth: Float64Array,
  partA: Int32Array,
  partB: Int32Array,
};

/** @internal */
export const CONTACTS: PairFormat<typeof COLUMNS, Contact> = {
  columns: COLUMNS,
  row: ({ a, b, partA, partB, normalX, normalY, depth }, i) => ({
    a: a[i],
    b: b[i],
    partA: partA[i],
    partB: partB[i],
    normalX: normalX[i],
    normalY: normalY[i],
    depth: depth[i],
  }),
  turned: ({ a, b, partA, partB, normalX, normalY, depth }) => ({
    a: b,
    b: a,
    partA: partB,
    partB: partA,
    normalX: 0 - normalX,
    normalY: 0 - normalY,
    depth,
  }),
};

/** @internal */
export class ContactRows extends PairTable<typeof COLUMNS, Contact> {
  #hadParts = false;

  /** Takes the contacts that the kernels last found. Most worlds have only part 0, whose columns are never written. */
  readContacts(heap: Heap): void {
    const table = heap.slots.contacts;
    const hasParts = heap.view(table).hasParts;
    this.read(heap, heap.view(table).count, contactColumnsIn(heap));
    if (this.#hadParts && !hasParts) for (const { buffer } of [this.partA, this.partB]) new Uint8Array(buffer).fill(0);
    this.#hadParts = hasParts;
  }
}

/** @internal */
export class WorldContacts extends ContactRows implements Contacts {
  /** A copy of the ids in the results, whose own columns the user may change or transfer. */
  #named: Int32Array = new Int32Array(0);
  #round = 0;
  readonly #began: EventList = new EventList({
    rows: (pairs) => this.#rows(pairs, true),
    layers: (a, b) => this.#layersOfBegan(a, b),
    changes: () => this.#gainedLayers(this.#touchedNow, this.#touchedBefore),
  });
  readonly #ended: EventList = new EventList({
    rows: (pairs) => this.#rows(pairs, false),
    layers: (a, b) => this.#layersOfEnded(a, b),
    changes: () => this.#gainedLayers(this.#touchedBefore, this.#touchedNow),
  });
  /** What the layers of the events come from: the bodies that went before them, and the tiles touched. */
  #removedBefore: RemovedBodies = new RemovedBodies();
  #touchedBefore: TouchedTiles = NO_TOUCHED_TILES;
  #touchedNow: TouchedTiles = NO_TOUCHED_TILES;
  readonly #state: (call: string) => WorldState;

  constructor(state: (call: string) => WorldState) {
    super(CONTACTS, {
      rows: () => this.#rows(this, true),
      layers: (row) => layersOfParts(state("between"), this, row),
    });
    this.#state = state;
  }

  /** Makes the loops that are under way throw, since their pairs no longer belong to the world. */
  endLoops(): void {
    this.#round++;
  }

  detect(): void {
    const state = this.#state("detect");
    const { heap, ids } = state;
    const { contacts, events } = heap.slots;
    heap.runShared("detect", (kernel) => kernel.detect(contacts));
    const takeEvents = state.settings.events ? prepareEvents(state, this.#began, this.#ended) : undefined;
    const count = heap.view(contacts).count;
    const named = resized(this.#named, 2 * (count + heap.view(events).endedCount));
    this.readContacts(heap);
    this.endLoops();
    takeEvents?.();
    if (count > 0) {
      named.set(this.a);
      named.set(this.b, count);
    }
    if (takeEvents) {
      named.set(this.#ended.a, 2 * count);
      named.set(this.#ended.b, 2 * count + this.#ended.count);
      this.#removedBefore = ids.removed;
      this.#touchedBefore = state.touchedTiles;
      state.touchedTiles = state.bodies.shapes.layeredMapCount > 0 ? findTouchedTiles(state, this) : NO_TOUCHED_TILES;
      this.#touchedNow = state.touchedTiles;
    }
    this.#named = named;
    ids.renew(named);
  }

  get began(): PairEvents {
    return unproxied(this).#events("began");
  }

  get ended(): PairEvents {
    return unproxied(this).#events("ended");
  }

  #events(name: "began" | "ended"): PairEvents {
    if (this.#state(name).settings.events) return name === "began" ? this.#began : this.#ended;
    throw new CollisionError("INVALID_ARGUMENT", `${name}: contacts.${name} needs a world made with { events: true }`);
  }

  points(index: number, out?: Vector[]): Vector[] {
    const state = unproxied(this).#state("points");
    return pointsOf(state, this, index, () => isLive(state, this, index), out);
  }

  #layersOfBegan(a: number, b: number): number[] {
    const { bodies } = this.#state("between");
    return touchedLayers(this.#touchedNow, a, b) ?? [bodies.layer(a), bodies.layer(b)];
  }

  #layersOfEnded(a: number, b: number): number[] {
    const state = this.#state("between");
    const lastLayer = (id: number): number =>
      this.#removedBefore.layerOf(id) ?? state.ids.removed.layerOf(id) ?? (state.has(id) ? state.bodies.layer(id) : 0);
    return touchedLayers(this.#touchedBefore, a, b) ?? [lastLayer(a), lastLayer(b)];
  }

  #gainedLayers(gained: TouchedTiles, other: TouchedTiles): Iterable<LayeredPair> {
    const { geometries } = this.#state("between").bodies;
    return gainedLayers(gained, other, (id) => geometries[id]?.kind === "tiles");
  }

  *#rows(pairs: Pairs, onlyLive: boolean): Iterable<number> {
    const round = this.#round;
    for (let i = 0; i < pairs.count; i++) {
      if (!onlyLive || isLive(this.#state("contacts"), pairs, i)) yield i;
      if (round === this.#round) continue;
      throw new CollisionError(
        "INVALID_ARGUMENT",
        "contacts: detect(), rollback() or restore() replaced them in the middle of this loop",
      );
    }
  }
}

/** @internal `Contacts.points`, for a table that says whether the bodies of that contact are still there. */
export function pointsOf(
  state: WorldState,
  rows: ContactRows,
  index: number,
  areThere: () => boolean,
  out?: Vector[],
): Vector[] {
  if (!Number.isInteger(index) || index < 0 || index >= rows.count)
    throw invalid("points: index", `that of one of the ${rows.count} contacts`, index);
  const points = checkOutList(out, "points: out");
  const contact = CONTACTS.row(rows, index);
  const count = areThere()
    ? collideParts(state, contact.a < contact.b ? contact : CONTACTS.turned(contact), "points")
    : 0;
  return readManifold(state.heap, count, points);
}

function isLive(state: WorldState, { a, b }: Pairs, index: number): boolean {
  return state.ids.isCurrent(a[index]) && state.ids.isCurrent(b[index]);
}

/** @internal Those of the two parts in a row. */
export function layersOfParts({ bodies }: WorldState, { a, b, partA, partB }: PartPairs, row: number): number[] {
  return [bodies.layerOfPart(a[row], partA[row]), bodies.layerOfPart(b[row], partB[row])];
}
