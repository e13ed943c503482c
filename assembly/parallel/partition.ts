// The first half of a sort that stays in cache, and that threads can share. The items are cut into chunks, and each
// chunk is put in order of buckets by itself. A bucket is then one run in each chunk, and can be sorted by itself.

import { allocI32s, I32Array, i32sFrom, zeroI32s } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, reserveItems } from "../core/regions";
import { alloc } from "../core/stack";
import { bitLength, maxInt, minInt, quotient } from "../math/math";
import { isShared } from "./threads";

/** With its copy, a chunk of 24-byte items fits in a core's own cache. */
const LARGEST_CHUNK: i32 = 16384;
const SMALLEST_CHUNK: i32 = 2048;
/** Chunks stay small until there are this many, so that many threads can share them. */
const FEWEST_CHUNKS: i32 = 48;
/** The table grows as chunks times buckets, so neither has more than about 2 to this power. */
const MOST_BUCKET_BITS: i32 = 9;
/** A bucket has whole words of a bit set of the keys, and whole vectors of a table of them. */
const LEAST_SHIFT: i32 = 5;
/** From here on, a plain counting sort spends its time waiting for memory. */
const FEWEST_UNCACHED: i32 = 150000;

@unmanaged
export class Partition {
  count: i32;
  chunkSize: i32;
  chunkCount: i32;
  /** A key's bucket is `key >> shift`. */
  shift: i32;
  bucketCount: i32;
  /** For each chunk: where each of its runs starts, and then its end. A large table lies in `Region.Runs`. */
  starts: I32Array;
}

/** Whether to sort so many items by way of a partition. */
export function partitionPays(count: i32): bool {
  return count >= FEWEST_UNCACHED || isShared(count, 2 * SMALLEST_CHUNK);
}

/**
 * A partition of `count` items whose keys are below `keyEnd`. A bucket has at most half as many items as a chunk, on
 * average.
 */
export function allocPartition(count: i32, keyEnd: i32): Partition {
  const partition = alloc<Partition>();
  const size = minInt(1 << (bitLength(maxInt(quotient(count, FEWEST_CHUNKS), SMALLEST_CHUNK)) - 1), LARGEST_CHUNK);
  partition.count = count;
  partition.chunkSize = maxInt(size, count >> MOST_BUCKET_BITS);
  partition.chunkCount = quotient(count + partition.chunkSize - 1, partition.chunkSize);
  partition.shift = maxInt(
    bitLength(keyEnd >> 1) - minInt(bitLength(partition.chunkCount) + 1, MOST_BUCKET_BITS),
    LEAST_SHIFT,
  );
  partition.bucketCount = ((keyEnd - 1) >> partition.shift) + 1;
  reserveItems(Region.Runs, partition.chunkCount * (partition.bucketCount + 1), 4);
  partition.starts = regionAs<I32Array>(Region.Runs);
  return partition;
}

/** A partition that leaves the items as they are: one chunk, which is one run. */
export function allocSingleBucket(count: i32): Partition {
  const partition = alloc<Partition>();
  partition.count = count;
  partition.chunkSize = count;
  partition.chunkCount = 1;
  partition.shift = 30;
  partition.bucketCount = 1;
  partition.starts = allocI32s(2);
  partition.starts[0] = 0;
  partition.starts[1] = count;
  return partition;
}

export function chunkStart(partition: Partition, chunk: i32): i32 {
  return minInt(chunk * partition.chunkSize, partition.count);
}

/** Zeroed, to count the items of one chunk by bucket. */
export function allocBucketCounts(partition: Partition): I32Array {
  const counts = allocI32s(partition.bucketCount);
  zeroI32s(counts, partition.bucketCount);
  return counts;
}

/** Lays out the runs of a chunk, in the places that its items had. Each count becomes the start of its run. */
export function placeRuns(partition: Partition, chunk: i32, counts: I32Array): void {
  const starts = runStarts(partition, chunk);
  let place = chunkStart(partition, chunk);
  for (let bucket = 0; bucket < partition.bucketCount; bucket++) {
    starts[bucket] = place;
    place += counts[bucket];
    counts[bucket] = starts[bucket];
  }
  starts[partition.bucketCount] = place;
}

/** By bucket: where a chunk's run starts. It ends where the next starts. */
export function runStarts(partition: Partition, chunk: i32): I32Array {
  return i32sFrom(partition.starts, chunk * (partition.bucketCount + 1));
}

/** How many items the buckets before this one have. */
export function bucketStart(partition: Partition, bucket: i32): i32 {
  let count = 0;
  for (let chunk = 0; chunk < partition.chunkCount; chunk++)
    count += runStarts(partition, chunk)[bucket] - chunkStart(partition, chunk);
  return count;
}
