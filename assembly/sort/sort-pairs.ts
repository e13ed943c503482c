// Sorts pairs by a, and then b. A counting sort by the high bits of a leaves about one pair to a key, and an insertion
// sort then has little to do.

import { allocI32s, I32Array, StructArray, structsFrom } from "../core/arrays";
import { Pair, Range, setPair } from "../core/indices";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve } from "../core/regions";
import { alloc, release } from "../core/stack";
import { bitLength, maxInt, minInt } from "../math/math";
import {
  CountingSort,
  countingSort,
  endOfKey,
  openCountingSort,
  sortAsOneBucket,
  sortBucket,
  startOfKey,
} from "./counting-sort";
import { insertionSort } from "./sort-loops";

const MOST_DIGIT_BITS: i32 = 12;
/** This many pairs of one key are too many for the insertion sort. A power of two. */
const CROWDED: i32 = 64;
/** With 2 to this power as many integers as pairs, the pairs may well use only a narrow range of them. */
const SPARSE_BITS: i32 = 4;

@unmanaged
class PairSort extends CountingSort {
  /** Room for all the pairs, which only the radix sort touches. */
  scratch: StructArray<Pair>;
  /** The bit length of the integers. */
  bits: i32;
}

/** Sorts pairs of integers from 0 up to `end`, in place. It works in `Region.Work`, and fails without room there. */
export function sortPairs(pairs: StructArray<Pair>, count: i32, end: i32): void {
  if (count < 2) return;
  const highest = count < end >> SPARSE_BITS ? (1 << varyingBitsOfA(pairs, count)) - 1 : end - 1;
  const shift = maxInt(bitLength(highest) - bitLength(count), 0);
  const keyCount = ((highest >> shift) + 4) & ~3;
  if (!reserve(Region.Work, f64(2 * count) * f64(offsetof<Pair>()) + 4 * f64(keyCount + 1))) return;
  const sort = alloc<PairSort>();
  const spare = regionAs<StructArray<Pair>>(Region.Work);
  openCountingSort(sort, pairs, spare, regionAt<I32Array>(Region.Work, 2 * count * offsetof<Pair>()), keyCount);
  sort.shift = shift;
  sort.mask = (1 << bitLength(highest >> shift)) - 1;
  sort.scratch = structsFrom<Pair>(spare, count);
  sort.bits = bitLength(end);
  countingSort<PairSort>(sort, count, sortBucketsOfPairs);
  release(sort);
}

/** The number of low bits in which the pairs' a differ. The bits above those would give all of them one key. */
function varyingBitsOfA(pairs: StructArray<Pair>, count: i32): i32 {
  let varying = 0;
  for (let i = 1; i < count; i++) varying |= pairs[i].a ^ pairs[0].a;
  return bitLength(varying);
}

function sortBucketsOfPairs(sort: PairSort, firstBucket: i32, endBucket: i32): void {
  const places = alloc<Range>();
  for (let bucket = firstBucket; bucket < endBucket; bucket++) {
    if (sortBucket(places, sort, bucket) >= CROWDED) sortCrowdedKeys(sort, places);
    const first = places.first;
    insertionSort(structsFrom<Pair>(sort.items, first), structsFrom<Pair>(sort.sorted, first), places.end - first);
  }
  release(places);
}

/** Radix-sorts each key that has `CROWDED` pairs or more. Samples that far apart can't miss one. */
function sortCrowdedKeys(sort: PairSort, places: Range): void {
  for (let place = places.first, end = 0; place < places.end; place = end + CROWDED - 1) {
    const first = startOfKey(sort, place, places.first);
    end = endOfKey(sort, place, places.end);
    if (end - first >= CROWDED)
      radixSort(structsFrom<Pair>(sort.sorted, first), end - first, sort.bits, structsFrom<Pair>(sort.scratch, first));
  }
}

/**
 * Sorts in two rounds, each of which swaps a and b and then sorts by a. The passes are even in number, so it ends in
 * `pairs`.
 */
function radixSort(pairs: StructArray<Pair>, count: i32, bits: i32, scratch: StructArray<Pair>): void {
  const digitBits = minInt(bitLength(count), MOST_DIGIT_BITS);
  const pass = alloc<CountingSort>();
  const starts = allocI32s((1 << digitBits) + 1);
  let from = pairs;
  for (let round = 0; round < 2; round++) {
    for (let i = 0; i < count; i++) setPair(from[i], from[i].b, from[i].a);
    for (let shift = 0; shift < bits; shift += digitBits) {
      openCountingSort(pass, from, from === pairs ? scratch : pairs, starts, 1 << digitBits);
      pass.shift = shift;
      pass.mask = (1 << digitBits) - 1;
      sortAsOneBucket(pass, count);
      from = pass.sorted;
    }
  }
  release(pass);
}
