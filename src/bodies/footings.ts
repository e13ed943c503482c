// The floors and crushers that bodies remember, as the words that snapshots and checkpoints keep.

import { type Footing, Region } from "../../assembly/abi";
import type { Heap } from "../store/heap";

export const FOOTING_WORDS: number = offsetof<Footing>() >> 2;

/** The view holds only until memory grows. */
export function footingWords(heap: Heap): Int32Array {
  return heap.i32s(heap.at(Region.Footings), heap.view(heap.header).footingCount * FOOTING_WORDS);
}

/** Makes room for so many words, of bodies whose ids are below `idEnd`. */
export function reserveFootings(heap: Heap, wordCount: number, idEnd: number): void {
  if (wordCount === 0) return;
  heap.ensure(Region.Footings, 4 * wordCount);
  heap.ensure(Region.FootingPlaces, 4 * idEnd);
}

/** Replaces all that the bodies remember. The words must have room. False if they are not valid. */
export function takeFootings(heap: Heap, words: Int32Array): boolean {
  heap.i32s(heap.at(Region.Footings), words.length).set(words);
  return Boolean(heap.kernel.takeFootings(words.length / FOOTING_WORDS));
}
