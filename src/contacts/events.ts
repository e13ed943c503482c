import { Region } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { pairKey, type TouchedTiles } from "../bodies/touched-tiles";
import { copyOut } from "../results/copy-out";
import type { PairFormat, PairTable } from "../results/pair-table";
import { hasLayeredTiles } from "../shapes/geometry";
import { copyIndices } from "../store/input";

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

const COLUMNS = { a: Int32Array, b: Int32Array };

/** @internal */
export const EVENTS: PairFormat<typeof COLUMNS, { a: number; b: number }> = {
  columns: COLUMNS,
  row: ({ a, b }, i) => ({ a: a[i], b: b[i] }),
  turned: ({ a, b }) => ({ a: b, b: a }),
};

/** @internal */
export type EventList = PairTable<typeof COLUMNS, { a: number; b: number }>;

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
