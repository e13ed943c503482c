// The counting sort. Its items are pairs: `a` has the key, and `b` is carried along. Equal keys keep their order.
//
// A sort that would miss the cache, or that threads can share, partitions its items into buckets of keys first. Any
// other is a single bucket. The caller sorts the buckets, so that it can use each one while that is in cache.

import { I32Array, i32sFrom, prefetch, StructArray, structsFrom, zeroI32s } from "../core/arrays";
import { Pair, Range, setPair } from "../core/indices";
import { alloc, release } from "../core/stack";
import { partAt } from "../core/structs";
import { minInt } from "../math/math";
import {
  allocBucketCounts,
  allocPartition,
  allocSingleBucket,
  bucketStart,
  chunkStart,
  Partition,
  partitionPays,
  placeRuns,
  runStarts,
} from "../parallel/partition";
import { forEachRange } from "../parallel/threads";
import { prefixSum } from "./sort-loops";

@unmanaged
export class CountingSort {
  /** The items as given, and room for as many again. Each pass copies from the one to the other. */
  items: StructArray<Pair>;
  spare: StructArray<Pair>;
  /** Which of those two the buckets are read from, and which they are sorted into. */
  unsorted: StructArray<Pair>;
  sorted: StructArray<Pair>;
  /** It gets the place at which each key starts, and then the count. */
  starts: I32Array;
  /** A multiple of 4. */
  keyCount: i32;
  /** An item's key is `(a >> shift) & mask`. */
  shift: i32;
  mask: i32;
  /** Whether `unsorted` has only the keys, one to a word, which is half as much to read. Each `b` is then its index. */
  hasBareKeys: bool;
  partition: Partition;
}

/** Sets a sort up for items whose whole `a` is their key. */
export function openCountingSort(
  sort: CountingSort,
  items: StructArray<Pair>,
  spare: StructArray<Pair>,
  starts: I32Array,
  keyCount: i32,
): void {
  assert((keyCount & 3) === 0, "a table of keys is whole vectors");
  sort.items = items;
  sort.spare = spare;
  sort.unsorted = items;
  sort.sorted = spare;
  sort.starts = starts;
  sort.keyCount = keyCount;
  sort.shift = 0;
  sort.mask = -1;
  sort.hasBareKeys = false;
  starts[0] = 0;
}

/** `sortBuckets` must call `sortBucket` for each of a range. Without room for a partition, the call fails. */
export function countingSort<T extends CountingSort>(
  sort: T,
  count: i32,
  sortBuckets: (sort: T, firstBucket: i32, endBucket: i32) => void,
): void {
  const isPartitioned = partitionPays(count);
  sort.partition = isPartitioned ? allocPartition(count, sort.keyCount) : allocSingleBucket(count);
  if (isPartitioned) {
    forEachRange<CountingSort>(sort, sort.partition.chunkCount, 1, partitionChunks);
    sort.unsorted = sort.spare;
    sort.sorted = sort.items;
    sort.hasBareKeys = false;
  }
  forEachRange<T>(sort, sort.partition.bucketCount, 1, sortBuckets);
  release(sort.partition);
}

/** Sorts into `sort.spare` on this thread, as a task may. */
export function sortAsOneBucket(sort: CountingSort, count: i32): void {
  sort.partition = allocSingleBucket(count);
  sortBucket(alloc<Range>(), sort, 0);
  release(sort.partition);
}

function partitionChunks(sort: CountingSort, firstChunk: i32, endChunk: i32): void {
  const partition = sort.partition;
  for (let chunk = firstChunk; chunk < endChunk; chunk++) {
    const first = chunkStart(partition, chunk);
    const end = chunkStart(partition, chunk + 1);
    const cursors = allocBucketCounts(partition);
    countKeys(cursors, sort, first, end, partition.shift);
    placeRuns(partition, chunk, cursors);
    prefetch<Pair>(structsFrom<Pair>(sort.spare, first), end - first);
    scatter(cursors, sort, first, end, partition.shift);
    release(cursors);
  }
}

/** `out` gets the bucket's places. Returns a number with the bit length of the most items that one key has. */
export function sortBucket(out: Range, sort: CountingSort, bucket: i32): i32 {
  const partition = sort.partition;
  const firstKey = bucket << partition.shift;
  const keyCount = minInt(1 << partition.shift, sort.keyCount - firstKey);
  // A key's cursor ends where the next key starts, so it lies one entry on.
  const cursors = i32sFrom(sort.starts, 1);
  let sizes = 0;
  zeroI32s(i32sFrom(cursors, firstKey), keyCount);
  for (let chunk = 0; chunk < partition.chunkCount; chunk++) {
    const runs = runStarts(partition, chunk);
    sizes |= countKeys(cursors, sort, runs[bucket], runs[bucket + 1], 0);
  }
  out.first = bucketStart(partition, bucket);
  out.end = prefixSum(i32sFrom(cursors, firstKey), keyCount, out.first);
  prefetch<Pair>(structsFrom<Pair>(sort.sorted, out.first), out.end - out.first);
  for (let chunk = 0; chunk < partition.chunkCount; chunk++) {
    const runs = runStarts(partition, chunk);
    scatter(cursors, sort, runs[bucket], runs[bucket + 1], 0);
  }
  return sizes;
}

/** The first of the sorted items that have the key of the one at `place`. It looks no further back than `first`. */
export function startOfKey(sort: CountingSort, place: i32, first: i32): i32 {
  const sorted = sort.sorted;
  let start = place;
  while (start > first && (sorted[start - 1].a ^ sorted[place].a) >> sort.shift === 0) start--;
  return start;
}

/** The place after the sorted items that have the key of the one at `first`. It looks no further than `end`. */
export function endOfKey(sort: CountingSort, first: i32, end: i32): i32 {
  const sorted = sort.sorted;
  let next = first + 1;
  while (next < end && (sorted[next].a ^ sorted[first].a) >> sort.shift === 0) next++;
  return next;
}

/**
 * Counts a range of the unsorted items by `key >> lowBits`, which is a bucket or, with 0, the key itself. Returns the
 * bitwise OR of the counts that it reached.
 */
function countKeys(counts: I32Array, sort: CountingSort, first: i32, end: i32, lowBits: i32): i32 {
  const words = partAt<StructArray<Pair>, I32Array>(sort.unsorted, 0);
  const stride = sort.hasBareKeys ? 1 : 2;
  const shift = sort.shift + lowBits;
  const mask = sort.mask >> lowBits;
  let sizes = 0;
  for (let word = first * stride, last = end * stride; word < last; word += stride) {
    const key = (words[word] >> shift) & mask;
    const size = counts[key] + 1;
    counts[key] = size;
    sizes |= size;
  }
  return sizes;
}

/** Copies each item of a range to the cursor for its `key >> lowBits`, which then moves on. */
function scatter(cursors: I32Array, sort: CountingSort, first: i32, end: i32, lowBits: i32): void {
  const out = sort.sorted;
  const words = partAt<StructArray<Pair>, I32Array>(sort.unsorted, 0);
  const stride = sort.hasBareKeys ? 1 : 2;
  const shift = sort.shift + lowBits;
  const mask = sort.mask >> lowBits;
  for (let i = first, word = first * stride; i < end; i++, word += stride) {
    const a = words[word];
    const key = (a >> shift) & mask;
    const place = cursors[key];
    cursors[key] = place + 1;
    setPair(out[place], a, stride === 1 ? i : words[word + 1]);
  }
}
