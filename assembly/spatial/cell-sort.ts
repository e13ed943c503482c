// The counting sort by cell, for items that are too many for the cache or for one thread.

import { I32Array, i32sFrom, prefetch, StructArray, structsFrom, zeroI32s } from "../core/arrays";
import { minInt } from "../core/math";
import {
  bucketStart,
  chunkStart,
  Partition,
  placeRuns,
  pushBucketCounts,
  pushPartition,
  runStarts,
} from "../core/partition";
import { pop, push } from "../core/stack";
import { forEachRange } from "../core/threads";
import { GridBox, Owner } from "./hash";
import { copyBox, prefixSum } from "./hash-passes";

@unmanaged
export class CellSort {
  /** Of each item. */
  cells: I32Array;
  /** They name the items. Without them, their indices do. */
  ids: I32Array | null;
  /** The results: the items in cell order, which may overwrite `cells`, and the place at which each cell starts. */
  owners: StructArray<Owner>;
  cellStarts: I32Array;
  /** A multiple of 4. */
  cellCount: i32;
  /** If there are any, they are sorted too, in place. */
  boxes: StructArray<GridBox> | null;
  /** Room for as many again. */
  spareOwners: StructArray<Owner>;
  spareBoxes: StructArray<GridBox>;
  partition: Partition;
}

/** A sort of items that have no ids and no boxes. */
export function pushCellSort(cells: I32Array, cellStarts: I32Array, cellCount: i32): CellSort {
  const sort = push<CellSort>();
  sort.cells = cells;
  sort.cellStarts = cellStarts;
  sort.cellCount = cellCount;
  sort.ids = null;
  sort.boxes = null;
  return sort;
}

/** Without room for the partition, the call fails. */
export function sortByCell(sort: CellSort, count: i32): void {
  const partition = pushPartition(count, sort.cellCount);
  sort.partition = partition;
  forEachRange<CellSort>(sort, partition.chunkCount, 1, partitionChunks);
  forEachRange<CellSort>(sort, partition.bucketCount, 1, sortBuckets);
  pop(partition);
}

function partitionChunks(sort: CellSort, firstChunk: i32, endChunk: i32): void {
  const partition = sort.partition;
  const cells = sort.cells;
  const shift = partition.shift;
  for (let chunk = firstChunk; chunk < endChunk; chunk++) {
    const first = chunkStart(partition, chunk);
    const end = chunkStart(partition, chunk + 1);
    const cursors = pushBucketCounts(partition);
    for (let i = first; i < end; i++) cursors[cells[i] >> shift] = cursors[cells[i] >> shift] + 1;
    placeRuns(partition, chunk, cursors);
    scatterChunk(sort, cursors, first, end);
    pop(cursors);
  }
}

function scatterChunk(sort: CellSort, cursors: I32Array, first: i32, end: i32): void {
  const cells = sort.cells;
  const shift = sort.partition.shift;
  const ids = sort.ids;
  const boxes = sort.boxes;
  const spareOwners = sort.spareOwners;
  const spareBoxes = sort.spareBoxes;
  prefetch<Owner>(structsFrom<Owner>(spareOwners, first), end - first);
  if (boxes !== null) prefetch<GridBox>(structsFrom<GridBox>(spareBoxes, first), end - first);
  for (let i = first; i < end; i++) {
    const cell = cells[i];
    const place = cursors[cell >> shift];
    cursors[cell >> shift] = place + 1;
    spareOwners[place].id = ids !== null ? ids[i] : i;
    spareOwners[place].cell = cell;
    if (boxes !== null) copyBox(spareBoxes[place], boxes[i]);
  }
}

function sortBuckets(sort: CellSort, firstBucket: i32, endBucket: i32): void {
  const partition = sort.partition;
  const boxes = sort.boxes;
  for (let bucket = firstBucket; bucket < endBucket; bucket++) {
    const first = bucketStart(partition, bucket);
    const end = findCellEnds(sort, bucket, first);
    prefetch<Owner>(structsFrom<Owner>(sort.owners, first), end - first);
    if (boxes !== null) prefetch<GridBox>(structsFrom<GridBox>(boxes, first), end - first);
    for (let chunk = 0; chunk < partition.chunkCount; chunk++)
      scatterRun(sort, runStarts(partition, chunk)[bucket], runStarts(partition, chunk)[bucket + 1]);
  }
}

/** Writes where each cell of a bucket ends, and returns where the bucket does. */
function findCellEnds(sort: CellSort, bucket: i32, firstPlace: i32): i32 {
  const partition = sort.partition;
  const spareOwners = sort.spareOwners;
  const ends = sort.cellStarts;
  const firstCell = bucket << partition.shift;
  const cellCount = minInt(1 << partition.shift, sort.cellCount - firstCell);
  zeroI32s(i32sFrom(ends, firstCell), cellCount);
  ends[firstCell] = firstPlace;
  for (let chunk = 0; chunk < partition.chunkCount; chunk++) {
    const starts = runStarts(partition, chunk);
    for (let i = starts[bucket], end = starts[bucket + 1]; i < end; i++)
      ends[spareOwners[i].cell] = ends[spareOwners[i].cell] + 1;
  }
  prefixSum(i32sFrom(ends, firstCell), cellCount);
  return ends[firstCell + cellCount - 1];
}

/** It turns the ends of the cells into their starts. */
function scatterRun(sort: CellSort, first: i32, end: i32): void {
  const cellStarts = sort.cellStarts;
  const owners = sort.owners;
  const boxes = sort.boxes;
  const spareOwners = sort.spareOwners;
  const spareBoxes = sort.spareBoxes;
  for (let i = first; i < end; i++) {
    const cell = spareOwners[i].cell;
    const place = cellStarts[cell] - 1;
    cellStarts[cell] = place;
    owners[place].id = spareOwners[i].id;
    owners[place].cell = cell;
    if (boxes !== null) copyBox(boxes[place], spareBoxes[i]);
  }
}
