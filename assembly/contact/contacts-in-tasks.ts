// `findContacts` for several threads. Each chunk of pairs stages its contacts as rows, after the table in
// `Region.Work`. A second loop copies them into the columns, in order.

import { StructArray, structsFrom } from "../core/arrays";
import { Pair } from "../core/indices";
import { minInt, quotient, withoutNegativeZero } from "../core/math";
import { Region } from "../core/memory-map";
import { OrderedRuns, placeStagedRuns, pushOrderedRuns, stageRun } from "../core/ordered-runs";
import { regionAs, regionAt, regionBytes, reserveItems } from "../core/regions";
import { pop, push } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { copy } from "../core/structs";
import { forEachRange } from "../core/threads";
import { Axis, setAxis } from "../geometry/primitives";
import { world } from "../world/world";
import { CHUNK_SIZE, Chunk, pushChunk } from "./chunk";
import { BYTES_PER_CONTACT, ContactTable, capacityFor, locateColumns } from "./contacts";
import { collideChunk, ShapeSet } from "./shape-set";

/** As large as one row of the table. */
@unmanaged
class ContactRow extends Axis {
  a: i32;
  b: i32;
  partA: i32;
  partB: i32;
}

@unmanaged
class ContactJob {
  out: ContactTable;
  shapes: ShapeSet;
  pairs: StructArray<Pair>;
  pairCount: i32;
  rows: OrderedRuns<ContactRow>;
}

export function findContactsInTasks(out: ContactTable, shapes: ShapeSet, pairs: StructArray<Pair>, count: i32): void {
  const job = push<ContactJob>();
  const chunkCount = quotient(count + CHUNK_SIZE - 1, CHUNK_SIZE);
  out.capacity = capacityFor(regionBytes(Region.Work) >> 1);
  out.hasParts = false;
  locateColumns(out);
  const staged = regionAt<StructArray<ContactRow>>(Region.Work, out.capacity * BYTES_PER_CONTACT);
  job.out = out;
  job.shapes = shapes;
  job.pairs = pairs;
  job.pairCount = count;
  job.rows = pushOrderedRuns<ContactRow>(staged, out.capacity, chunkCount);
  forEachRange<ContactJob>(job, chunkCount, 2, stageChunks);
  if (!failed()) out.count = placeStagedRuns<ContactRow>(job.rows);
  if (!failed() && out.count > world().maxContacts) fail(Status.TooManyContacts);
  if (!failed() && reserveItems(Region.Work, 2 * (out.count + 1), BYTES_PER_CONTACT))
    forEachRange<ContactJob>(job, chunkCount, 8, fillColumns);
  pop(job);
}

function stageChunks(job: ContactJob, firstChunk: i32, endChunk: i32): void {
  const chunk = pushChunk();
  const rows = regionAs<StructArray<ContactRow>>(Region.Output);
  for (let step = firstChunk; step < endChunk && !failed(); step++) {
    const pairs = structsFrom<Pair>(job.pairs, step * CHUNK_SIZE);
    const size = minInt(job.pairCount - step * CHUNK_SIZE, CHUNK_SIZE);
    collideChunk(chunk, job.shapes, pairs, size);
    if (failed() || !reserveItems(Region.Output, size + chunk.partContacts.count, offsetof<ContactRow>())) break;
    if (chunk.partContacts.count > 0) job.out.hasParts = true;
    stageRun<ContactRow>(job.rows, step, rows, writeRows(rows, chunk, pairs, size));
    // Past the limit, the caller stops at once, where the tasks would go on to the end.
    if (job.rows.runs[step].first > world().maxContacts) fail(Status.TooManyContacts);
  }
  pop(chunk);
}

/** Returns how many contacts the chunk has. */
function writeRows(out: StructArray<ContactRow>, chunk: Chunk, pairs: StructArray<Pair>, size: i32): i32 {
  const tolerance = world().tolerance;
  const mtvs = chunk.mtvs;
  const hasParts = chunk.partContacts.count > 0;
  let count = 0;
  for (let i = 0; i < size; i++) {
    const mtv = mtvs[i];
    setAxis(out[count], withoutNegativeZero(mtv.x), withoutNegativeZero(mtv.y), mtv.depth);
    labelRow(out[count], pairs[i], 0, 0);
    count += i32(mtv.depth > tolerance);
    if (!hasParts) continue;
    for (let j = chunk.partRanges[i].first; j < chunk.partRanges[i].end; j++) {
      const contact = chunk.partContacts.items[j];
      copy<Axis>(out[count], contact);
      labelRow(out[count++], pairs[i], contact.partA, contact.partB);
    }
  }
  return count;
}

function labelRow(row: ContactRow, pair: Pair, partA: i32, partB: i32): void {
  row.a = pair.a;
  row.b = pair.b;
  row.partA = partA;
  row.partB = partB;
}

function fillColumns(job: ContactJob, firstChunk: i32, endChunk: i32): void {
  const out = job.out;
  for (let step = firstChunk; step < endChunk; step++) {
    const run = job.rows.runs[step];
    const rows = structsFrom<ContactRow>(job.rows.staged, run.first);
    for (let i = 0, place = run.place, count = run.count; i < count; i++, place++) {
      const row = rows[i];
      out.normalXs[place] = row.x;
      out.normalYs[place] = row.y;
      out.depths[place] = row.depth;
      out.idAs[place] = row.a;
      out.idBs[place] = row.b;
      if (!out.hasParts) continue;
      out.partAs[place] = row.partA;
      out.partBs[place] = row.partB;
    }
  }
}
