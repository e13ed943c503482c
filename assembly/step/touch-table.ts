// Turns the collected touches into a table in the order of contacts, with one row for each pair of parts. Those that
// still overlap get their contact as `detect` would give it.

import { oneIfGreater } from "../core/arithmetic";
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
import { bitLength, FAR, minInt, quotient, withoutNegativeZero } from "../math/math";
import { collideBodyPairs, collidePickedCircles } from "../narrow-phase/body-pairs";
import { allocChunk, CHUNK_SIZE, Chunk } from "../narrow-phase/chunk";
import { eitherHasPieces } from "../narrow-phase/concave-pair";
import { ContactFill, ContactTable, claimRows, fillContactTable, listDeepMtvs } from "../narrow-phase/contacts";
import { forEachRange } from "../parallel/threads";
import { CountingSort, countingSort, openCountingSort, sortBucket } from "../sort/counting-sort";
import { sortStructs } from "../sort/short-lists";
import { Flag, hasFlag } from "../world/columns";
import { world } from "../world/world";
import { mayOverlap } from "./piece-planes";
import { Touch, touchKeys, touchList } from "./touches";

const DROPPED: f64 = -FAR;

@unmanaged
class TouchFill extends ContactFill {
  /** The keys in order of their bodies. Each has its lower id for `a`, and the higher one or `~index` for `b`. */
  order: StructArray<Pair>;
  touchCount: i32;
  isAllCircles: bool;
}

export function listTouches(out: ContactTable, crowd: Crowd): void {
  const count = i32(crowd.touchKeyCount.value);
  const fill = alloc<TouchFill>();
  fill.order = sortTouches(count);
  fill.touchCount = count;
  fill.isAllCircles = crowd.isAllCircles;
  if (!failed()) fillContactTable(out, fill, quotient(count + CHUNK_SIZE - 1, CHUNK_SIZE), fillChunks);
  release(fill);
}

/** A radix sort by the higher id and then by the lower. With about as many touches as ids, each takes one pass. */
function sortTouches(count: i32): StructArray<Pair> {
  const highest = world().idEnd - 1;
  const digitBits = bitLength(count | 15) + 2;
  const itemBytes = count * offsetof<Pair>();
  let items = touchKeys();
  let spare = regionAs<StructArray<Pair>>(Region.Pairs);
  if (count === 0 || !reserve(Region.Pairs, f64(itemBytes) + 4 * f64(minInt(1 << digitBits, highest) + 5)))
    return items;
  const sort = alloc<CountingSort>();
  for (let side = 0; side < 2; side++) {
    for (let shift = 0; highest >> shift > 0 && shift < 31 && !failed(); shift += digitBits) {
      const keyCount = minInt(1 << digitBits, ((highest >> shift) + 4) & ~3);
      openCountingSort(sort, items, spare, regionAt<I32Array>(Region.Pairs, itemBytes), keyCount);
      sort.shift = shift;
      sort.mask = (1 << digitBits) - 1;
      if (shift === 0 && side === 1) forEachRange<CountingSort>(sort, count, CROWD_GRAIN, turnKeys);
      countingSort<CountingSort>(sort, count, sortBuckets);
      items = sort.sorted;
      spare = sort.unsorted;
    }
  }
  release(sort);
  return items;
}

/** Puts the lower id of each key first. */
function turnKeys(sort: CountingSort, from: i32, to: i32): void {
  const touches = touchList();
  const keys = sort.items;
  const others = allocI32s(CHUNK_SIZE);
  for (let first = from; first < to; first += CHUNK_SIZE) {
    let count = 0;
    for (let i = first, end = minInt(first + CHUNK_SIZE, to); i < end; i++) {
      const b = keys[i].b;
      setPair(keys[i], b, keys[i].a);
      others[count] = i;
      count += b >>> 31;
    }
    for (let i = 0; i < count; i++) setPair(keys[others[i]], touches[~keys[others[i]].a].a, keys[others[i]].a);
  }
  release(others);
}

function sortBuckets(sort: CountingSort, firstBucket: i32, endBucket: i32): void {
  const places = alloc<Range>();
  for (let bucket = firstBucket; bucket < endBucket; bucket++) sortBucket(places, sort, bucket);
  release(places);
}

function higherIdOf(key: Pair): i32 {
  return key.b < 0 ? touchList()[~key.b].b : key.b;
}

/** Whether the touch at a place in the order has the bodies of the one before. */
function isRepeat(fill: TouchFill, place: i32): bool {
  if (place === 0 || place >= fill.touchCount) return false;
  const order = fill.order;
  return order[place].a === order[place - 1].a && higherIdOf(order[place]) === higherIdOf(order[place - 1]);
}

/** The touches of some pairs of bodies, on their way into the table. */
@unmanaged
class Rows extends List<Touch> {
  /** The pairs that are to be measured, and a row of each. */
  pairs: StructArray<Pair>;
  rowsOfPairs: I32Array;
  pairCount: i32;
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
    rows.count = 0;
    rows.pairCount = 0;
    for (; first < end; first += CHUNK_SIZE)
      gatherRows(rows, structsFrom<Pair>(fill.order, first), minInt(end - first, CHUNK_SIZE));
    if (!fill.isAllCircles) dropClearPairs(rows);
    if (rows.pairCount > 0) measureRows(rows);
    if (!failed()) keepOneOfEachPart(rows);
    writeRows(fill, step, rows);
  }
  release(rows);
}

/** Appends the rows of up to a chunk of keys. Those of slow circles are finished, but for a depth that is below 0. */
function gatherRows(out: Rows, keys: StructArray<Pair>, count: i32): void {
  const touches = touchList();
  const rows = structsFrom<Touch>(out.items, out.count);
  const circles = allocI32s(CHUNK_SIZE + 1);
  const others = allocI32s(CHUNK_SIZE);
  let otherCount = 0;
  for (let i = 0; i < count; i++) {
    const b = keys[i].b;
    rows[i].a = keys[i].a;
    rows[i].b = b;
    rows[i].partA = 0;
    rows[i].partB = 0;
    circles[i - otherCount] = i;
    others[otherCount] = i;
    otherCount += b >>> 31;
  }
  for (let i = 0; i < otherCount; i++) copy<Touch>(rows[others[i]], touches[~keys[others[i]].b]);
  if (otherCount < count) collidePickedCircles<Touch>(rows, keys, circles, count - otherCount);
  const pairs = out.pairs;
  let pairCount = out.pairCount;
  for (let i = 0; i < otherCount; i++) {
    const row = rows[others[i]];
    if (row.depth === 0) continue;
    row.depth = 0;
    if (pairCount > 0 && ((pairs[pairCount - 1].a ^ row.a) | (pairs[pairCount - 1].b ^ row.b)) === 0) continue;
    setPair(pairs[pairCount], row.a, row.b);
    out.rowsOfPairs[pairCount++] = out.count + others[i];
  }
  out.pairCount = pairCount;
  out.count += count;
  release(circles);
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
  if (rows.count > countBefore && !failed()) sortStructs<Touch>(items, rows.count, isEarlier);
}

/**
 * By bodies and parts, and the deepest first. The normals settle a tie, so that the order of the touches never shows.
 */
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
  rows.droppedCount = 0;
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
  const tolerance = world().tolerance;
  for (let i = 0; i < count; i++) {
    const row = items[i];
    const depth = row.depth;
    if (depth === DROPPED) continue;
    normalXs[at] = withoutNegativeZero(row.x);
    normalYs[at] = withoutNegativeZero(row.y);
    depths[at] = withoutNegativeZero(depth * oneIfGreater(depth, tolerance));
    idAs[at] = row.a;
    idBs[at] = row.b;
    if (parts !== 0) out.partAs[at] = row.partA;
    if (parts !== 0) out.partBs[at] = row.partB;
    at++;
  }
}
