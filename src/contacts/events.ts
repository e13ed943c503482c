import { Region } from "../../assembly/abi";
import { resized } from "../allocate";
import type { WorldState } from "../bodies/state";
import { pairKey, type TouchedTiles } from "../bodies/touched-tiles";
import { rememberSelf, unproxied } from "../proxy";
import { hasLayeredTiles } from "../shapes/geometry";
import { copyIndices } from "../store/input";
import { copyOut } from "../store/table";
import { between } from "./between";

/** Pairs of bodies, sorted, with `a < b`. */
export interface PairEvents extends Iterable<{ a: number; b: number }> {
  readonly count: number;
  readonly a: Int32Array;
  readonly b: Int32Array;
  /**
   * The pairs between two sets of layers, each turned so that `a` is in the first. A removed body counts with the layer
   * that it last had, and a tile map with those of the tiles that were touched.
   */
  between(layersA: number, layersB: number): Iterable<{ a: number; b: number }>;
}

/** @internal What a list of events asks of the contacts that it belongs to. */
export interface PairSource {
  /** The indices of the pairs that a loop is to give. */
  rows(pairs: PairColumns): Iterable<number>;
  /** The layers that a and b count with. */
  layers(a: number, b: number): number[];
}

/** @internal */
export class PairColumns implements PairEvents {
  count = 0;
  a: Int32Array = new Int32Array(0);
  b: Int32Array = new Int32Array(0);
  readonly #source: PairSource;

  constructor(source: PairSource) {
    this.#source = source;
    rememberSelf(this);
  }

  *[Symbol.iterator](): Iterator<{ a: number; b: number }> {
    for (const i of unproxied(this).#source.rows(this)) yield { a: this.a[i], b: this.b[i] };
  }

  between(layersA: number, layersB: number): Iterable<{ a: number; b: number }> {
    const source = unproxied(this).#source;
    return between(layersA, layersB, {
      rows: () => source.rows(this),
      layers: (i) => source.layers(this.a[i], this.b[i]),
      read: (i) => ({ a: this.a[i], b: this.b[i] }),
      turned: ({ a, b }) => ({ a: b, b: a }),
    });
  }
}

/** @internal For the pairs that have a map whose tiles have layers, the layers of the parts that are in contact. */
export function findTouchedTiles({ bodies }: WorldState, { count, a, b, partA, partB }: PartPairs): TouchedTiles {
  const pairs: number[] = [];
  const layers: number[] = [];
  const { geometries } = bodies;
  for (let i = 0; i < count; i++) {
    if (!hasLayeredTiles(geometries[a[i]]) && !hasLayeredTiles(geometries[b[i]])) continue;
    const key = pairKey(a[i], b[i]);
    if (pairs.at(-1) !== key) {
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
export function prepareEvents({ heap, ids }: WorldState, began: PairColumns, ended: PairColumns): () => void {
  const { contacts, events } = heap.slots;
  const removedIds = ids.removed.ids;
  heap.ensure(Region.Input, 4 * removedIds.length);
  copyIndices(heap, heap.at(Region.Input), removedIds);
  heap.run("detect", (kernel) => kernel.findEvents(events, contacts, heap.at(Region.Input), removedIds.length));

  const counts = [heap.view(events).beganCount, heap.view(events).endedCount];
  const columns = [began.a, began.b, ended.a, ended.b].map((column, i) => resized(column, counts[i >> 1]));
  return () => {
    copyOut(heap, heap.view(events).beganAs, columns[0]);
    copyOut(heap, heap.view(events).beganBs, columns[1]);
    copyOut(heap, heap.view(events).endedAs, columns[2]);
    copyOut(heap, heap.view(events).endedBs, columns[3]);
    [began.count, ended.count] = counts;
    [began.a, began.b, ended.a, ended.b] = columns;
    heap.kernel.commitEvents(events);
  };
}
