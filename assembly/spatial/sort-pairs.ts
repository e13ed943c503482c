import { I32Array, i32sFrom, prefetch, pushI32s, StructArray, structsFrom, zeroI32s } from "../core/arrays";
import { bitLength, maxInt, minInt } from "../core/math";
import { Region } from "../core/memory-map";
import {
  bucketStart,
  chunkStart,
  Partition,
  partitionPays,
  placeRuns,
  pushBucketCounts,
  pushPartition,
  runStarts,
} from "../core/partition";
import { regionAs, regionAt, reserve, reserveItems } from "../core/regions";
import { pop, push } from "../core/stack";
import { copy } from "../core/structs";
import { forEachRange } from "../core/threads";
import { Pair } from "../geometry/primitives";
import { prefixSum } from "./hash-passes";
import { insertionSort } from "./insertion-sort";

/** How many pairs `scatterByDigit` places before it copies them. */
const STRETCH: i32 = 256;
const MOST_DIGIT_BITS: i32 = 12;
/** A bucket of this many pairs is too many for the insertion sort. A power of two. */
const CROWDED: i32 = 64;
/** Entries after the buckets: the end of the last one, padded to a vector. */
const BUCKET_TAIL: i32 = 4;
/** With 2 to this power as many integers as pairs, the pairs may well use only a narrow range of them. */
const SPARSE_BITS: i32 = 4;

/**
 * Sorts pairs of integers from 0 up to `end` by a, then b. It works in `Region.Work`, and fails without room there.
 * One counting pass leaves about a pair to a bucket, and an insertion sort then has little to do.
 */
export function sortPairs(pairs: StructArray<Pair>, count: i32, end: i32): void {
  if (partitionPays(count)) sortInBuckets(pairs, count, end);
  else sortAtOnce(pairs, count, end);
}

function sortAtOnce(pairs: StructArray<Pair>, count: i32, end: i32): void {
  const bucketBytes = f64((1 << bitLength(count)) + BUCKET_TAIL) * 4;
  if (!reserve(Region.Work, f64(count) * f64(offsetof<Pair>()) + bucketBytes)) return;
  const spare = regionAs<StructArray<Pair>>(Region.Work);
  const starts = regionAt<I32Array>(Region.Work, count * offsetof<Pair>());
  const bits = bitLength(end);
  const bitsOfA = count < end >> SPARSE_BITS ? varyingBitsOfA(pairs, count) : bits;
  const shift = maxInt(bitsOfA - bitLength(count), 0);
  if (sortByDigit(spare, starts, pairs, count, false, shift, bitsOfA - shift) >= CROWDED) {
    for (let bucket = 0; bucket < 1 << (bitsOfA - shift); bucket++) {
      const size = starts[bucket + 1] - starts[bucket];
      if (size >= CROWDED) radixSort(structsFrom<Pair>(spare, starts[bucket]), size, bits, pairs);
    }
  }
  insertionSort(pairs, spare, count);
}

@unmanaged
class PairSort {
  pairs: StructArray<Pair>;
  /** Each has room for all the pairs. The second is touched only by the radix sort. */
  partitioned: StructArray<Pair>;
  spare: StructArray<Pair>;
  /** The bit length of the integers, and the low bits of a that are its key. */
  bits: i32;
  keyMask: i32;
  partition: Partition;
}

function sortInBuckets(pairs: StructArray<Pair>, count: i32, end: i32): void {
  if (!reserveItems(Region.Work, 2 * count, offsetof<Pair>())) return;
  const sort = push<PairSort>();
  const keyEnd = count < end >> SPARSE_BITS ? 1 << varyingBitsOfA(pairs, count) : end;
  sort.pairs = pairs;
  sort.partitioned = regionAs<StructArray<Pair>>(Region.Work);
  sort.spare = structsFrom<Pair>(sort.partitioned, count);
  sort.bits = bitLength(end);
  sort.keyMask = (1 << bitLength(keyEnd - 1)) - 1;
  sort.partition = pushPartition(count, keyEnd);
  forEachRange<PairSort>(sort, sort.partition.chunkCount, 1, partitionPairs);
  forEachRange<PairSort>(sort, sort.partition.bucketCount, 1, sortBucketsOfPairs);
  pop(sort);
}

function partitionPairs(sort: PairSort, firstChunk: i32, endChunk: i32): void {
  const partition = sort.partition;
  const mask = sort.keyMask >> partition.shift;
  for (let chunk = firstChunk; chunk < endChunk; chunk++) {
    const first = chunkStart(partition, chunk);
    const end = chunkStart(partition, chunk + 1);
    const cursors = pushBucketCounts(partition);
    countDigits(cursors, sort.pairs, first, end, partition.shift, mask);
    placeRuns(partition, chunk, cursors);
    prefetch<Pair>(structsFrom<Pair>(sort.partitioned, first), end - first);
    scatterByDigit(sort.partitioned, cursors, sort.pairs, first, end, partition.shift, mask);
    pop(cursors);
  }
}

function sortBucketsOfPairs(sort: PairSort, firstBucket: i32, endBucket: i32): void {
  for (let bucket = firstBucket; bucket < endBucket; bucket++) sortBucket(sort, bucket);
}

/** As `sortAtOnce`, by the next digit of a. */
function sortBucket(sort: PairSort, bucket: i32): void {
  const partition = sort.partition;
  const first = bucketStart(partition, bucket);
  const count = bucketStart(partition, bucket + 1) - first;
  const out = structsFrom<Pair>(sort.pairs, first);
  const digitBits = minInt(minInt(bitLength(count), partition.shift), MOST_DIGIT_BITS + 1);
  const shift = partition.shift - digitBits;
  const mask = (1 << digitBits) - 1;
  // Counted one entry on, so that the running total gives each digit's start. Scattering makes that its end.
  const cursors = pushI32s(mask + 1 + BUCKET_TAIL);
  let sizes = 0;
  zeroI32s(cursors, mask + 1 + BUCKET_TAIL);
  for (let chunk = 0; chunk < partition.chunkCount; chunk++) {
    const starts = runStarts(partition, chunk);
    sizes |= countDigits(i32sFrom(cursors, 1), sort.partitioned, starts[bucket], starts[bucket + 1], shift, mask);
  }
  prefixSum(cursors, mask + 1);
  prefetch<Pair>(out, count);
  for (let chunk = 0; chunk < partition.chunkCount; chunk++) {
    const starts = runStarts(partition, chunk);
    scatterByDigit(out, cursors, sort.partitioned, starts[bucket], starts[bucket + 1], shift, mask);
  }
  for (let digit = 0, from = 0; sizes >= CROWDED && digit <= mask; from = cursors[digit++]) {
    const size = cursors[digit] - from;
    if (size >= CROWDED) radixSort(structsFrom<Pair>(out, from), size, sort.bits, structsFrom<Pair>(sort.spare, first));
  }
  insertionSort(out, out, count);
  pop(cursors);
}

/** Adds a range of pairs to the counts by a digit of a. Returns a number with the bit length of the largest count. */
function countDigits(counts: I32Array, pairs: StructArray<Pair>, first: i32, end: i32, shift: i32, mask: i32): i32 {
  let sizes = 0;
  for (let i = first; i < end; i++) {
    const digit = (pairs[i].a >> shift) & mask;
    const size = counts[digit] + 1;
    counts[digit] = size;
    sizes |= size;
  }
  return sizes;
}

/** It has two loops. In one, each load of a cursor would wait to learn where the pair before it is stored. */
function scatterByDigit(
  out: StructArray<Pair>,
  cursors: I32Array,
  pairs: StructArray<Pair>,
  first: i32,
  end: i32,
  shift: i32,
  mask: i32,
): void {
  const places = pushI32s(STRETCH);
  for (let from = first; from < end; from += STRETCH) {
    const own = structsFrom<Pair>(pairs, from);
    const count = minInt(end - from, STRETCH);
    for (let i = 0; i < count; i++) {
      const digit = (own[i].a >> shift) & mask;
      const place = cursors[digit];
      cursors[digit] = place + 1;
      places[i] = place;
    }
    for (let i = 0; i < count; i++) copy<Pair>(out[places[i]], own[i]);
  }
  pop(places);
}

/** The number of low bits in which the pairs' a differ. Buckets by the bits above those would be one bucket. */
function varyingBitsOfA(pairs: StructArray<Pair>, count: i32): i32 {
  let varying = 0;
  for (let i = 1; i < count; i++) varying |= pairs[i].a ^ pairs[0].a;
  return bitLength(varying);
}

/** The passes are even in number, so the pairs end where they began. */
function radixSort(pairs: StructArray<Pair>, count: i32, bits: i32, spare: StructArray<Pair>): void {
  const digitBits = minInt(bitLength(count), MOST_DIGIT_BITS);
  const starts = pushI32s((1 << digitBits) + BUCKET_TAIL);
  let from = pairs;
  for (let round = 0; round < 2; round++) {
    for (let shift = 0; shift < bits; shift += digitBits) {
      const to = from === pairs ? spare : pairs;
      sortByDigit(to, starts, from, count, round === 0, shift, digitBits);
      from = to;
    }
  }
  pop(starts);
}

/**
 * One stable pass over a digit of each pair's a, or its b. `outStarts` gets where each bucket starts, and after those
 * the count. Returns a number with the bit length of the largest bucket's size.
 */
function sortByDigit(
  out: StructArray<Pair>,
  outStarts: I32Array,
  pairs: StructArray<Pair>,
  count: i32,
  byB: bool,
  shift: i32,
  digitBits: i32,
): i32 {
  const mask = (1 << digitBits) - 1;
  zeroI32s(outStarts, mask + 1 + BUCKET_TAIL);
  let sizes = 0;
  for (let i = 0; i < count; i++) {
    const bucket = ((byB ? pairs[i].b : pairs[i].a) >> shift) & mask;
    const size = outStarts[bucket] + 1;
    outStarts[bucket] = size;
    sizes |= size;
  }
  prefixSum(outStarts, mask + 2);
  prefetch<Pair>(out, count);
  for (let i = count - 1; i >= 0; i--) {
    const a = pairs[i].a;
    const b = pairs[i].b;
    const bucket = ((byB ? b : a) >> shift) & mask;
    const place = outStarts[bucket] - 1;
    outStarts[bucket] = place;
    out[place].a = a;
    out[place].b = b;
  }
  return sizes;
}
