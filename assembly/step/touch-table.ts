// Turns the collected touches into a table in the order of contacts, with one row for each pair of parts. Those that
// still overlap get their contact as `detect` would give it.

import { allocI32s, allocStructs, I32Array, StructArray, structsFrom } from "../core/arrays";
import { Pair, Range, setPair } from "../core/indices";
import { append, List, openList } from "../core/list";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { copy, partAt } from "../core/structs";
import { CROWD_GRAIN, Crowd } from "../crowd/crowd";
import { Axis, setAxis } from "../geometry/primitives";
import { bitLength, minInt, quotient, withoutNegativeZero } from "../math/math";
import { collideBodyPairs } from "../narrow-phase/body-pairs";
import { allocChunk, CHUNK_SIZE, Chunk } from "../narrow-phase/chunk";
import { eitherHasPieces } from "../narrow-phase/concave-pair";
import { ContactFill, ContactTable, claimRows, fillContactTable, listDeepMtvs } from "../narrow-phase/contacts";
import { forEachRange } from "../parallel/threads";
import { CountingSort, countingSort, openCountingSort, sortBucket } from "../sort/counting-sort";
import { sortStructs } from "../sort/short-lists";
import { Flag, hasFlag } from "../world/columns";
import { world } from "../world/world";
import { mayOverlap } from "./piece-planes";
import { Touch, touchList } from "./touches";

const DROPPED: f64 = -1;

/** The `b` of its items are the indices of touches. */
@unmanaged
class TouchSort extends CountingSort {
  byA: bool;
}

@unmanaged
class TouchFill extends ContactFill {
  /** The `b` of these are the indices of the touches, in order of their bodies. */
  order: StructArray<Pair>;
  touchCount: i32;
  isAllCircles: bool;
}

export function listTouches(out: ContactTable, crowd: Crowd): void {
  const count = i32(crowd.touchCount.value);
  const fill = alloc<TouchFill>();
  fill.order = sortTouches(count);
  fill.touchCount = count;
  fill.isAllCircles = crowd.isAllCircles;
  if (!failed()) fillContactTable(out, fill, quotient(count + CHUNK_SIZE - 1, CHUNK_SIZE), fillChunks);
  release(fill);
}

/** A radix sort by b and then by a, in `Region.Pairs`. With about as many touches as ids, each takes one pass. */
function sortTouches(count: i32): StructArray<Pair> {
  const highest = world().idEnd - 1;
  const digitBits = bitLength(count | 15) + 2;
  const itemBytes = 2 * count * offsetof<Pair>();
  let items = regionAs<StructArray<Pair>>(Region.Pairs);
  let spare = structsFrom<Pair>(items, count);
  if (count === 0 || !reserve(Region.Pairs, f64(itemBytes) + 4 * f64(minInt(1 << digitBits, highest) + 5)))
    return items;
  const sort = alloc<TouchSort>();
  for (let side = 0; side < 2; side++) {
    for (let shift = 0; highest >> shift > 0 && shift < 31 && !failed(); shift += digitBits) {
      const keyCount = minInt(1 << digitBits, ((highest >> shift) + 4) & ~3);
      openCountingSort(sort, items, spare, regionAt<I32Array>(Region.Pairs, itemBytes), keyCount);
      sort.shift = shift;
      sort.mask = (1 << digitBits) - 1;
      sort.byA = side === 1;
      if (shift === 0) forEachRange<TouchSort>(sort, count, CROWD_GRAIN, findKeys);
      countingSort<TouchSort>(sort, count, sortBuckets);
      items = sort.sorted;
      spare = sort.unsorted;
    }
  }
  release(sort);
  return items;
}

function findKeys(sort: TouchSort, first: i32, end: i32): void {
  const touches = touchList();
  const items = sort.items;
  if (sort.byA) for (let i = first; i < end; i++) items[i].a = touches[items[i].b].a;
  else for (let i = first; i < end; i++) setPair(items[i], touches[i].b, i);
}

function sortBuckets(sort: TouchSort, firstBucket: i32, endBucket: i32): void {
  const places = alloc<Range>();
  for (let bucket = firstBucket; bucket < endBucket; bucket++) sortBucket(places, sort, bucket);
  release(places);
}

/** Whether the touch at a place in the order has the bodies of the one before. */
function isRepeat(fill: TouchFill, place: i32): bool {
  if (place === 0 || place >= fill.touchCount) return false;
  const touch = touchList()[fill.order[place].b];
  const before = touchList()[fill.order[place - 1].b];
  return touch.a === before.a && touch.b === before.b;
}

/** The touches of some pairs of bodies, on their way into the table. */
@unmanaged
class Rows extends List<Touch> {
  /** The pairs that are to be measured, and a row of each. */
  pairs: StructArray<Pair>;
  rowsOfPairs: I32Array;
  pairCount: i32;
  /** Whether any two rows may have the same bodies. */
  hasRepeats: bool;
  droppedCount: i32;
  chunk: Chunk;
}

/** A chunk has the pairs of bodies whose first touch lies in it. */
function fillChunks(table: ContactFill, firstChunk: i32, endChunk: i32): void {
  const fill = partAt<ContactFill, TouchFill>(table, 0);
  const rows = alloc<Rows>();
  openList<Touch>(rows, Region.Output);
  rows.pairs = allocStructs<Pair>(CHUNK_SIZE + 1);
  rows.rowsOfPairs = allocI32s(CHUNK_SIZE + 1);
  rows.chunk = allocChunk();
  for (let step = firstChunk; step < endChunk && !failed(); step++) {
    let first = step * CHUNK_SIZE;
    let end = minInt(first + CHUNK_SIZE, fill.touchCount);
    while (isRepeat(fill, first)) first++;
    while (isRepeat(fill, end)) end++;
    if (!reserveItems(Region.Output, end - first, offsetof<Touch>())) break;
    gatherRows(rows, structsFrom<Pair>(fill.order, first), end - first);
    if (!fill.isAllCircles) dropClearPairs(rows);
    if (rows.pairCount > 0) measureRows(rows);
    if (rows.hasRepeats && !failed()) keepOneOfEachPart(rows);
    writeRows(fill, step, rows);
  }
  release(rows);
}

function gatherRows(out: Rows, order: StructArray<Pair>, count: i32): void {
  const touches = touchList();
  const rows = out.items;
  const pairs = out.pairs;
  const rowsOfPairs = out.rowsOfPairs;
  for (let i = 0; i < count; i++) copy<Touch>(rows[i], touches[order[i].b]);
  let pairCount = 0;
  let repeats = 0;
  let isMeasured = 0;
  for (let i = 0, a = -1, b = -1; i < count; i++) {
    const row = rows[i];
    const isRepeat = i32(((row.a ^ a) | (row.b ^ b)) === 0);
    const isNew = i32(row.depth < 0) & ~(isRepeat & isMeasured);
    a = row.a;
    b = row.b;
    setPair(pairs[pairCount], a, b);
    rowsOfPairs[pairCount] = i;
    row.depth = 0;
    pairCount += isNew;
    isMeasured = (isRepeat & isMeasured) | isNew;
    repeats |= isRepeat;
  }
  out.count = count;
  out.droppedCount = 0;
  out.pairCount = pairCount;
  out.hasRepeats = repeats !== 0;
}

/** Most pairs with pieces have been parted, which is far quicker to see than a contact is to find. */
function dropClearPairs(rows: Rows): void {
  let kept = 0;
  for (let i = 0; i < rows.pairCount; i++) {
    const a = rows.pairs[i].a;
    const b = rows.pairs[i].b;
    if (eitherHasPieces(a, b) && !hasFlag(a, Flag.Static) && !hasFlag(b, Flag.Static) && !mayOverlap(a, b)) continue;
    setPair(rows.pairs[kept], a, b);
    rows.rowsOfPairs[kept++] = rows.rowsOfPairs[i];
  }
  rows.pairCount = kept;
}

/** Gives the pairs that overlap their contacts. */
function measureRows(rows: Rows): void {
  const chunk = rows.chunk;
  const items = rows.items;
  collideBodyPairs(chunk, rows.pairs, rows.pairCount);
  const deep = allocI32s(CHUNK_SIZE);
  for (let i = 0, count = listDeepMtvs(deep, chunk.mtvs, rows.pairCount); i < count; i++) {
    const mtv = chunk.mtvs[deep[i]];
    setAxis(items[rows.rowsOfPairs[deep[i]]], mtv.x, mtv.y, mtv.depth);
  }
  release(deep);
  if (chunk.partContacts.count === 0 || failed()) return;
  const countBefore = rows.count;
  for (let i = 0; i < rows.pairCount; i++) {
    const touch = items[rows.rowsOfPairs[i]];
    for (let j = chunk.partRanges[i].first; j < chunk.partRanges[i].end; j++) {
      const contact = chunk.partContacts.items[j];
      const row = touch.partA === contact.partA && touch.partB === contact.partB ? touch : append<Touch>(rows);
      copy<Axis>(row, contact);
      row.a = rows.pairs[i].a;
      row.b = rows.pairs[i].b;
      row.partA = contact.partA;
      row.partB = contact.partB;
    }
  }
  if (rows.count === countBefore || failed()) return;
  sortStructs<Touch>(items, rows.count, isEarlier);
  rows.hasRepeats = true;
}

/** By bodies and parts, and the deepest first. The normals settle a tie, so that the order of the touches never shows. */
function isEarlier(one: Touch, other: Touch): bool {
  if (one.a !== other.a) return one.a < other.a;
  if (one.b !== other.b) return one.b < other.b;
  if (one.partA !== other.partA) return one.partA < other.partA;
  if (one.partB !== other.partB) return one.partB < other.partB;
  if (one.depth !== other.depth) return one.depth > other.depth;
  return one.x !== other.x ? one.x < other.x : one.y < other.y;
}

/** Sorts the rows of each pair of bodies. Those that repeat the parts of the one before get the depth `DROPPED`. */
function keepOneOfEachPart(rows: Rows): void {
  const items = rows.items;
  for (let i = 1, count = rows.count; i < count; i++) {
    const first = items[i - 1];
    if (((items[i].a ^ first.a) | (items[i].b ^ first.b)) !== 0) continue;
    let end = i + 1;
    while (end < count && items[end].a === first.a && items[end].b === first.b) end++;
    sortStructs<Touch>(structsFrom<Touch>(items, i - 1), end - i + 1, isEarlier);
    for (; i < end; i++) {
      if (items[i].partA !== items[i - 1].partA || items[i].partB !== items[i - 1].partB) continue;
      items[i].depth = DROPPED;
      rows.droppedCount++;
    }
  }
}

function writeRows(fill: TouchFill, step: i32, rows: Rows): void {
  const items = rows.items;
  const out = fill.out;
  const count = rows.count;
  let parts = 0;
  for (let i = 0; i < count; i++) parts |= items[i].partA | items[i].partB;
  let at = claimRows(fill, step, count - rows.droppedCount, parts !== 0);
  if (at < 0) return;
  const normalXs = out.normalXs;
  const normalYs = out.normalYs;
  const depths = out.depths;
  const idAs = out.idAs;
  const idBs = out.idBs;
  for (let i = 0; i < count; i++) {
    const row = items[i];
    if (row.depth < 0) continue;
    normalXs[at] = withoutNegativeZero(row.x);
    normalYs[at] = withoutNegativeZero(row.y);
    depths[at] = row.depth;
    idAs[at] = row.a;
    idBs[at] = row.b;
    out.partAs[at] = row.partA;
    out.partBs[at++] = row.partB;
  }
}
