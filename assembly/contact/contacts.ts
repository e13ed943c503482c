// Turns a list of pairs into contacts, a chunk at a time and in the list's order.

import { F64Array, f64sFrom, I32Array, i32sFrom, StructArray, structsFrom, zeroI32s } from "../core/arrays";
import { Pair } from "../core/indices";
import { maxInt, minInt, quotient, withoutNegativeZero } from "../core/math";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, regionBytes, reserveItems } from "../core/regions";
import { pop } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { copy } from "../core/structs";
import { Axis } from "../geometry/primitives";
import { world } from "../world/world";
import { CHUNK_SIZE, Chunk, contactCountOf, pushChunk } from "./chunk";
import { PartContact } from "./part-contact";
import { collideChunk, ShapeSet } from "./shape-set";

/** Contacts as columns, which lie in `Region.Work`. */
@unmanaged
export class ContactTable {
  count: i32;
  capacity: i32;
  normalXs: F64Array;
  normalYs: F64Array;
  depths: F64Array;
  idAs: I32Array;
  idBs: I32Array;
  partAs: I32Array;
  partBs: I32Array;
  /** Whether the part columns are written. If not, all parts are 0. */
  hasParts: bool;
}

/** The three f64 columns come first, and then the four of i32. */
const F64_BYTES_PER_CONTACT: i32 = 3 * 8;
export const BYTES_PER_CONTACT: i32 = 40;

/** It is even, since V8 copies a column out of shared memory byte by byte unless it starts at a multiple of 8. */
export function capacityFor(bytes: i32): i32 {
  return quotient(bytes, BYTES_PER_CONTACT) & ~1;
}

/** Points a table at its columns, as it must be again after their region has moved. */
export function locateColumns(table: ContactTable): void {
  const capacity = table.capacity;
  table.normalXs = regionAs<F64Array>(Region.Work);
  table.normalYs = f64sFrom(table.normalXs, capacity);
  table.depths = f64sFrom(table.normalYs, capacity);
  table.idAs = regionAt<I32Array>(Region.Work, F64_BYTES_PER_CONTACT * capacity);
  table.idBs = i32sFrom(table.idAs, capacity);
  table.partAs = i32sFrom(table.idBs, capacity);
  table.partBs = i32sFrom(table.partAs, capacity);
}

/** Packs the pairs that touch to the front of their list, and counts them. */
export function keepTouching(shapes: ShapeSet, pairs: StructArray<Pair>, count: i32): i32 {
  const chunk = pushChunk();
  let kept = 0;
  for (let first = 0; first < count && !failed(); first += CHUNK_SIZE) {
    const size = minInt(count - first, CHUNK_SIZE);
    collideChunk(chunk, shapes, structsFrom<Pair>(pairs, first), size);
    for (let i = 0; i < size; i++) {
      copy<Pair>(pairs[kept], pairs[first + i]);
      kept += i32(contactCountOf(chunk, i, world().tolerance) > 0);
    }
  }
  pop(chunk);
  return kept;
}

/** Fills a table. If that proves too small, it counts on before it fails, so that the region has to grow only once. */
export function findContacts(out: ContactTable, shapes: ShapeSet, pairs: StructArray<Pair>, count: i32): void {
  const chunk = pushChunk();
  out.count = 0;
  out.capacity = capacityFor(regionBytes(Region.Work));
  out.hasParts = false;
  locateColumns(out);
  let spare = 0;
  let fits = true;
  for (let first = 0; first < count && !failed(); first += CHUNK_SIZE) {
    const own = structsFrom<Pair>(pairs, first);
    const size = minInt(count - first, CHUNK_SIZE);
    collideChunk(chunk, shapes, own, size);
    const most = size + chunk.partContacts.count;
    spare = maxInt(spare, most);
    fits = fits && out.count + most <= out.capacity;
    if (fits && (out.hasParts || chunk.partContacts.count > 0)) clearParts(out, out.count + most);
    if (!fits) for (let i = 0; i < size; i++) out.count += contactCountOf(chunk, i, world().tolerance);
    else if (chunk.partContacts.count > 0) appendWithParts(out, chunk, own, size);
    else appendConvex(out, chunk.mtvs, own, 0, size);
    if (out.count > world().maxContacts) fail(Status.TooManyContacts);
  }
  if (!fits) reserveItems(Region.Work, out.count + spare + 1, BYTES_PER_CONTACT);
  pop(chunk);
}

/** Gives part 0 to the rows before `end` that have no parts yet. The table may be far larger than its rows in use. */
function clearParts(table: ContactTable, end: i32): void {
  const first = table.hasParts ? table.count : 0;
  zeroI32s(i32sFrom(table.partAs, first), end - first);
  zeroI32s(i32sFrom(table.partBs, first), end - first);
  table.hasParts = true;
}

/** Writes every pair from `begin` up to `end`, and advances only past those that touch. */
function appendConvex(
  out: ContactTable,
  mtvs: StructArray<Axis>,
  pairs: StructArray<Pair>,
  begin: i32,
  end: i32,
): void {
  const normalXs = out.normalXs;
  const normalYs = out.normalYs;
  const depths = out.depths;
  const idAs = out.idAs;
  const idBs = out.idBs;
  const tolerance = world().tolerance;
  let next = out.count;
  for (let i = begin; i < end; i++) {
    const mtv = mtvs[i];
    const depth = mtv.depth;
    normalXs[next] = withoutNegativeZero(mtv.x);
    normalYs[next] = withoutNegativeZero(mtv.y);
    depths[next] = depth;
    idAs[next] = pairs[i].a;
    idBs[next] = pairs[i].b;
    next += i32(depth > tolerance);
  }
  out.count = next;
}

function appendWithParts(out: ContactTable, chunk: Chunk, pairs: StructArray<Pair>, count: i32): void {
  for (let i = 0; i < count; i++) {
    const range = chunk.partRanges[i];
    if (range.first === range.end) appendConvex(out, chunk.mtvs, pairs, i, i + 1);
    for (let j = range.first; j < range.end; j++) appendPartContact(out, pairs[i], chunk.partContacts.items[j]);
  }
}

function appendPartContact(out: ContactTable, pair: Pair, contact: PartContact): void {
  const row = out.count;
  out.normalXs[row] = contact.x;
  out.normalYs[row] = contact.y;
  out.depths[row] = contact.depth;
  out.idAs[row] = pair.a;
  out.idBs[row] = pair.b;
  out.partAs[row] = contact.partA;
  out.partBs[row] = contact.partB;
  out.count = row + 1;
}
