import { Region } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { type LayeredPair, pairKey, type TouchedTiles } from "../bodies/touched-tiles";
import { checkBits } from "../check";
import { MAX_IDS } from "../limits";
import { unproxied } from "../proxy";
import { copyOut } from "../results/copy-out";
import { liesBetween } from "../results/pair-table";
import { type Format, Table } from "../results/table";
import { hasLayeredTiles } from "../shapes/geometry";
import { copyIndices } from "../store/input";

/** Pairs of bodies, sorted, with `a < b`. */
export interface PairEvents extends Iterable<{ a: number; b: number }> {
  readonly count: number;
  readonly a: Int32Array;
  readonly b: Int32Array;
  /**
   * The pairs between two sets of layers, each turned so that `a` is in the first. A removed body counts with the layer
   * that it last had. A tile map counts with each layer of its tiles as that is entered or left, also while the pair
   * goes on touching.
   */
  between(layersA: number, layersB: number): Iterable<{ a: number; b: number }>;
}

const COLUMNS = { a: Int32Array, b: Int32Array };

const EVENTS: Format<typeof COLUMNS, { a: number; b: number }> = {
  columns: COLUMNS,
  row: ({ a, b }, i) => ({ a: a[i], b: b[i] }),
};

/** @internal */
export interface EventSource {
  /** The indices of the pairs that a loop takes. Each is judged only when the loop gets to it. */
  rows(pairs: Pairs): Iterable<number>;
  /** The layers that the two bodies of an event count with. */
  layers(a: number, b: number): readonly number[];
  /** The pairs that go on touching, and have this event with some layers of a map. */
  changes(): Iterable<LayeredPair>;
}

/** @internal */
export interface Pairs {
  readonly count: number;
  readonly a: ArrayLike<number>;
  readonly b: ArrayLike<number>;
}

/** @internal */
export class EventList extends Table<typeof COLUMNS, { a: number; b: number }> implements PairEvents {
  readonly #source: EventSource;

  constructor(source: EventSource) {
    super(EVENTS);
    this.#source = source;
  }

  override *[Symbol.iterator](): Iterator<{ a: number; b: number }> {
    for (const i of unproxied(this).#source.rows(this)) yield EVENTS.row(this, i);
  }

  between(layersA: number, layersB: number): Iterable<{ a: number; b: number }> {
    const first = checkBits(layersA, "between: layersA");
    const second = checkBits(layersB, "between: layersB");
    return { [Symbol.iterator]: () => unproxied(this).#between(first, second) };
  }

  *#between(first: number, second: number): Iterator<{ a: number; b: number }> {
    const changes = new Map<number, readonly number[]>();
    for (const { a, b, layers } of this.#source.changes()) changes.set(pairKey(a, b), layers);
    const pairs = changes.size > 0 ? withChanges(this, changes) : this;
    for (const i of this.#source.rows(pairs)) {
      const [a, b] = [pairs.a[i], pairs.b[i]];
      const layers = changes.get(pairKey(a, b)) ?? this.#source.layers(a, b);
      if (liesBetween(layers, first, second)) yield { a, b };
      else if (liesBetween(layers, second, first)) yield { a: b, b: a };
    }
  }
}

/** Both in one order. A pair that has ended and begun anew is an event with all its layers, and leaves the changes. */
function withChanges({ a, b }: EventList, changes: Map<number, unknown>): Pairs {
  const events = Array.from(a, (id, i) => pairKey(id, b[i]));
  for (const key of events) changes.delete(key);
  const keys = Float64Array.from([...events, ...changes.keys()]).sort();
  return { count: keys.length, a: keys.map((key) => Math.floor(key / MAX_IDS)), b: keys.map((key) => key % MAX_IDS) };
}

/** @internal For the pairs that have a map whose tiles have layers, the layers of the parts that are in contact. */
export function findTouchedTiles({ bodies }: WorldState, { count, a, b, partA, partB }: PartPairs): TouchedTiles {
  const pairs: number[] = [];
  const layers: number[] = [];
  const { geometries } = bodies;
  for (let i = 0; i < count; i++) {
    if (!hasLayeredTiles(geometries[a[i]]) && !hasLayeredTiles(geometries[b[i]])) continue;
    const key = pairKey(a[i], b[i]);
    if (pairs.length === 0 || pairs[pairs.length - 1] !== key) {
      pairs.push(key);
      layers.push(0, 0);
    }
    layers[layers.length - 2] |= bodies.layerOfPart(a[i], partA[i]);
    layers[layers.length - 1] |= bodies.layerOfPart(b[i], partB[i]);
  }
  return { pairs, layers };
}

/** @internal */
export type PartPairs = Pick<PairEvents, "count" | "a" | "b"> & { partA: Int32Array; partB: Int32Array };

/**
 * @internal Compares the contacts that the kernels have just found with the last ones.
 * All that can fail happens here. The call that it returns takes the events.
 */
export function prepareEvents({ heap, ids }: WorldState, began: EventList, ended: EventList): () => void {
  const { contacts, events } = heap.slots;
  const removedIds = ids.removed.ids;
  heap.ensure(Region.Input, 4 * removedIds.length);
  copyIndices(heap, heap.at(Region.Input), removedIds);
  heap.run("detect", (kernel) => kernel.findEvents(events, contacts, heap.at(Region.Input), removedIds.length));

  const beganColumns = began.reserve(heap.view(events).beganCount);
  const endedColumns = ended.reserve(heap.view(events).endedCount);
  return () => {
    copyOut(heap, [heap.view(events).beganAs, heap.view(events).beganBs], beganColumns);
    copyOut(heap, [heap.view(events).endedAs, heap.view(events).endedBs], endedColumns);
    began.take(beganColumns);
    ended.take(endedColumns);
    heap.kernel.commitEvents(events);
  };
}
