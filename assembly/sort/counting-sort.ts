// The counting sort. Its items are pairs: `a` has the key, and `b` is carried along. Equal keys keep their order.
//
// A sort that would miss the cache, or that threads can share, partitions its items into buckets of keys first. Any
// other is a single bucket. The caller sorts the buckets, so that it can use each one while that is in cache.

import { allocI32s, I32Array, i32sFrom, prefetch, StructArray, structsFrom, zeroI32s } from "../core/arrays";
import { Pair, Range } from "../core/indices";
import { alloc, release } from "../core/stack";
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
import { copyPair, prefixSum } from "./sort-loops";

/** How many items `scatter` finds places for before it copies them. */
const BATCH: i32 = 256;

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
  const shift = sort.shift + partition.shift;
  const mask = sort.mask >> partition.shift;
  for (let chunk = firstChunk; chunk < endChunk; chunk++) {
    const first = chunkStart(partition, chunk);
    const end = chunkStart(partition, chunk + 1);
    const cursors = allocBucketCounts(partition);
    countKeys(cursors, sort.items, first, end, shift, mask);
    placeRuns(partition, chunk, cursors);
    prefetch<Pair>(structsFrom<Pair>(sort.spare, first), end - first);
    scatter(sort.spare, cursors, sort.items, first, end, shift, mask);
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
    sizes |= countKeys(cursors, sort.unsorted, runs[bucket], runs[bucket + 1], sort.shift, sort.mask);
  }
  out.first = bucketStart(partition, bucket);
  out.end = prefixSum(i32sFrom(cursors, firstKey), keyCount, out.first);
  prefetch<Pair>(structsFrom<Pair>(sort.sorted, out.first), out.end - out.first);
  for (let chunk = 0; chunk < partition.chunkCount; chunk++) {
    const runs = runStarts(partition, chunk);
    scatter(sort.sorted, cursors, sort.unsorted, runs[bucket], runs[bucket + 1], sort.shift, sort.mask);
  }
  return sizes;
}

/** The place after the sorted items that have the key of the one at `first`. It looks no further than `end`. */
export function endOfKey(sort: CountingSort, first: i32, end: i32): i32 {
  const sorted = sort.sorted;
  let next = first + 1;
  while (next < end && (sorted[next].a ^ sorted[first].a) >> sort.shift === 0) next++;
  return next;
}

/** Adds a range of items to the counts of their keys. Returns the bitwise OR of the counts that it reached. */
function countKeys(counts: I32Array, items: StructArray<Pair>, first: i32, end: i32, shift: i32, mask: i32): i32 {
  let sizes = 0;
  for (let i = first; i < end; i++) {
    const key = (items[i].a >> shift) & mask;
    const size = counts[key] + 1;
    counts[key] = size;
    sizes |= size;
  }
  return sizes;
}

/**
 * Copies each item to its key's cursor, which moves on. With both in one loop, each load of a cursor would wait to
 * learn where the item before it is stored.
 */
function scatter(
  out: StructArray<Pair>,
  cursors: I32Array,
  items: StructArray<Pair>,
  first: i32,
  end: i32,
  shift: i32,
  mask: i32,
): void {
  const places = allocI32s(BATCH);
  for (let from = first; from < end; from += BATCH) {
    const batch = structsFrom<Pair>(items, from);
    const count = minInt(end - from, BATCH);
    for (let i = 0; i < count; i++) {
      const key = (batch[i].a >> shift) & mask;
      const place = cursors[key];
      cursors[key] = place + 1;
      places[i] = place;
    }
    for (let i = 0; i < count; i++) copyPair(out[places[i]], batch[i]);
  }
  release(places);
}
