// Turns a list of pairs into contacts, a chunk at a time and in the list's order.

import {
  allocI32s,
  copyF64s,
  copyI32s,
  F64Array,
  f64sFrom,
  I32Array,
  i32sFrom,
  StructArray,
  structsFrom,
  zeroI32s,
} from "../core/arrays";
import { Pair } from "../core/indices";
import { Region } from "../core/memory-map";
import { isInTask, regionAt } from "../core/regions";
import { alloc, release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { copy, partAt } from "../core/structs";
import { Axis } from "../geometry/primitives";
import { minInt, quotient, withoutNegativeZero } from "../math/math";
import { claimRun, fillInOrder, OrderedRuns, openOrderedRuns } from "../parallel/ordered-runs";
import { prefetchAllPlacements } from "../world/columns";
import { world } from "../world/world";
import { allocChunk, CHUNK_SIZE, Chunk, contactCountOf } from "./chunk";
import { collideChunk, SetKind, ShapeSet } from "./shape-set";

/** Contacts as columns, which lie in `Region.Work`. */
@unmanaged
export class ContactTable {
  count: i32;
  /** The rows that the region has room for, and the one that the columns start at. */
  capacity: i32;
  firstRow: i32;
  normalXs: F64Array;
  normalYs: F64Array;
  depths: F64Array;
  idAs: I32Array;
  idBs: I32Array;
  partAs: I32Array;
  partBs: I32Array;
  /** If not, all parts are 0, and their columns need not hold that. */
  hasParts: bool;
}

/** The three f64 columns come first, and then the four of i32. */
const F64_BYTES_PER_CONTACT: i32 = 3 * 8;
const BYTES_PER_CONTACT: i32 = 40;

/**
 * Points a table at its columns, as it must be again after their region has moved. Its capacity and first row are even,
 * since V8 copies a column out of shared memory byte by byte unless it starts at a multiple of 8.
 */
export function locateColumns(table: ContactTable): void {
  const capacity = table.capacity;
  table.normalXs = regionAt<F64Array>(Region.Work, 8 * table.firstRow);
  table.normalYs = f64sFrom(table.normalXs, capacity);
  table.depths = f64sFrom(table.normalYs, capacity);
  table.idAs = regionAt<I32Array>(Region.Work, F64_BYTES_PER_CONTACT * capacity + 4 * table.firstRow);
  table.idBs = i32sFrom(table.idAs, capacity);
  table.partAs = i32sFrom(table.idBs, capacity);
  table.partBs = i32sFrom(table.partAs, capacity);
}

/** Packs the pairs that touch to the front of their list, and counts them. */
export function keepTouching(shapes: ShapeSet, pairs: StructArray<Pair>, count: i32): i32 {
  const chunk = allocChunk();
  let kept = 0;
  for (let first = 0; first < count && !failed(); first += CHUNK_SIZE) {
    const size = minInt(count - first, CHUNK_SIZE);
    collideChunk(chunk, shapes, structsFrom<Pair>(pairs, first), size);
    for (let i = 0; i < size; i++) {
      copy<Pair>(pairs[kept], pairs[first + i]);
      kept += i32(contactCountOf(chunk, i, world().tolerance) > 0);
    }
  }
  release(chunk);
  return kept;
}

/** The filling of a table, in steps. A run's tag says whether its contacts have parts. Only then are those written. */
@unmanaged
export class ContactFill extends OrderedRuns {
  out: ContactTable;
}

/** `fillSteps` calls `claimRows` for each step of a range, and writes those rows. */
export function fillContactTable(
  out: ContactTable,
  fill: ContactFill,
  stepCount: i32,
  fillSteps: (fill: ContactFill, firstStep: i32, endStep: i32) => void,
): void {
  openOrderedRuns(fill, Region.Work, BYTES_PER_CONTACT);
  fill.out = out;
  out.capacity = fill.room;
  out.firstRow = 0;
  out.hasParts = false;
  locateColumns(out);
  fillInOrder<ContactFill>(fill, stepCount, 2, fillSteps, copyRows);
  out.count = fill.count;
  out.firstRow = fill.first;
  if (!failed()) locateColumns(out);
  if (!failed() && out.hasParts) zeroOtherParts(fill, stepCount);
}

/** Returns the first of a step's rows, or -1 if they are not to be written. */
export function claimRows(fill: ContactFill, step: i32, count: i32, hasParts: bool): i32 {
  const row = claimRun(fill, step, count);
  if (row + count > world().maxContacts) fail(Status.TooManyContacts);
  fill.runs[step].tag = i32(hasParts);
  if (hasParts) fill.out.hasParts = true;
  return row + count > fill.room || failed() ? -1 : row;
}

/** Its steps are the chunks of the pairs. */
@unmanaged
class ContactSearch extends ContactFill {
  shapes: ShapeSet;
  pairs: StructArray<Pair>;
  pairCount: i32;
}

export function findContacts(out: ContactTable, shapes: ShapeSet, pairs: StructArray<Pair>, count: i32): void {
  const search = alloc<ContactSearch>();
  search.shapes = shapes;
  search.pairs = pairs;
  search.pairCount = count;
  fillContactTable(out, search, quotient(count + CHUNK_SIZE - 1, CHUNK_SIZE), collideChunks);
  release(search);
}

function zeroOtherParts(search: ContactFill, chunkCount: i32): void {
  for (let step = 0; step < chunkCount; step++) {
    const run = search.runs[step];
    if (run.tag > 0) continue;
    zeroI32s(i32sFrom(search.out.partAs, run.place - search.first), run.end - run.first);
    zeroI32s(i32sFrom(search.out.partBs, run.place - search.first), run.end - run.first);
  }
}

function collideChunks(fill: ContactFill, firstChunk: i32, endChunk: i32): void {
  const search = partAt<ContactFill, ContactSearch>(fill, 0);
  const shapes = search.shapes;
  const chunk = allocChunk();
  const touching = allocI32s(CHUNK_SIZE);
  if (shapes.kind === SetKind.Bodies && search.pairCount > shapes.end >> 2 && !isInTask())
    prefetchAllPlacements(shapes.end);
  for (let step = firstChunk; step < endChunk && !failed(); step++) {
    const pairs = structsFrom<Pair>(search.pairs, step * CHUNK_SIZE);
    const size = minInt(search.pairCount - step * CHUNK_SIZE, CHUNK_SIZE);
    collideChunk(chunk, shapes, pairs, size);
    const count = listDeepMtvs(touching, chunk.mtvs, size) + chunk.partContacts.count;
    const row = claimRows(search, step, count, chunk.partContacts.count > 0);
    if (row < 0) continue;
    if (chunk.partContacts.count > 0) writeWithParts(search.out, row, chunk, pairs, size);
    else writeConvex(search.out, row, chunk.mtvs, pairs, touching, count);
  }
  release(chunk);
}

/** `out` gets the indices of the MTVs that make a contact, and their count is returned. */
export function listDeepMtvs(out: I32Array, mtvs: StructArray<Axis>, count: i32): i32 {
  const tolerance = world().tolerance;
  let listed = 0;
  for (let i = 0; i < count; i++) {
    out[listed] = i;
    listed += i32(mtvs[i].depth > tolerance);
  }
  return listed;
}

/** Writes a row for each of the `count` pairs whose indices are in `touching`. */
function writeConvex(
  out: ContactTable,
  firstRow: i32,
  mtvs: StructArray<Axis>,
  pairs: StructArray<Pair>,
  touching: I32Array,
  count: i32,
): void {
  const normalXs = out.normalXs;
  const normalYs = out.normalYs;
  const depths = out.depths;
  const idAs = out.idAs;
  const idBs = out.idBs;
  for (let i = 0, row = firstRow; i < count; i++, row++) {
    const mtv = mtvs[touching[i]];
    const pair = pairs[touching[i]];
    normalXs[row] = withoutNegativeZero(mtv.x);
    normalYs[row] = withoutNegativeZero(mtv.y);
    depths[row] = mtv.depth;
    idAs[row] = pair.a;
    idBs[row] = pair.b;
  }
}

function writeWithParts(out: ContactTable, firstRow: i32, chunk: Chunk, pairs: StructArray<Pair>, count: i32): void {
  let row = firstRow;
  for (let i = 0; i < count; i++) {
    if (chunk.mtvs[i].depth > world().tolerance) writeRow(out, row++, pairs[i], chunk.mtvs[i], 0, 0);
    for (let j = chunk.partRanges[i].first; j < chunk.partRanges[i].end; j++) {
      const contact = chunk.partContacts.items[j];
      writeRow(out, row++, pairs[i], contact, contact.partA, contact.partB);
    }
  }
}

function writeRow(out: ContactTable, row: i32, pair: Pair, mtv: Axis, partA: i32, partB: i32): void {
  out.normalXs[row] = withoutNegativeZero(mtv.x);
  out.normalYs[row] = withoutNegativeZero(mtv.y);
  out.depths[row] = mtv.depth;
  out.idAs[row] = pair.a;
  out.idBs[row] = pair.b;
  out.partAs[row] = partA;
  out.partBs[row] = partB;
}

/** The columns of each type lie end to end. */
function copyRows(search: ContactFill, firstChunk: i32, endChunk: i32): void {
  const out = search.out;
  for (let step = firstChunk; step < endChunk; step++) {
    const run = search.runs[step];
    for (let column = 0; column < (run.tag > 0 ? 4 : 2); column++) {
      const values = i32sFrom(out.idAs, column * out.capacity);
      copyI32s(i32sFrom(values, run.place), i32sFrom(values, run.first), run.end - run.first);
    }
    for (let column = 0; column < 3; column++) {
      const values = f64sFrom(out.normalXs, column * out.capacity);
      copyF64s(f64sFrom(values, run.place), f64sFrom(values, run.first), run.end - run.first);
    }
  }
}
