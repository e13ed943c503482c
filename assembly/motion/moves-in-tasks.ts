// `planMoves` for several threads. Each run of bodies stages its hits in `Region.Pairs`, and a second loop puts those
// in order.

import { copyStructs, I32Array, StructArray, structsFrom } from "../core/arrays";
import { List, pushList } from "../core/list";
import { minInt, quotient } from "../core/math";
import { Region } from "../core/memory-map";
import { OrderedRuns, placeStagedRuns, pushOrderedRuns, stageRun } from "../core/ordered-runs";
import { regionAs, regionBytes, reserveItems } from "../core/regions";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { forEachRange, isShared } from "../core/threads";
import { Hit } from "../query/hit";
import { SCREENED_AT_ONCE } from "../query/static-screen";
import { MoveTable, planMoves } from "./move-many";
import { Response } from "./response";

const RUN: i32 = SCREENED_AT_ONCE;

@unmanaged
class MoveJob {
  table: MoveTable;
  outHits: List<Hit>;
  ids: I32Array;
  response: Response;
  hits: OrderedRuns<Hit>;
}

export function areMovesShared(table: MoveTable): bool {
  return table.doneCount === 0 && isShared(table.count, 2 * RUN);
}

export function planMovesInTasks(table: MoveTable, outHits: List<Hit>, ids: I32Array, response: Response): void {
  const job = push<MoveJob>();
  const runCount = quotient(table.count + RUN - 1, RUN);
  const room = quotient(minInt(regionBytes(Region.Pairs), regionBytes(Region.Output)), i32(offsetof<Hit>()));
  job.table = table;
  job.outHits = outHits;
  job.ids = ids;
  job.response = response;
  job.hits = pushOrderedRuns<Hit>(regionAs<StructArray<Hit>>(Region.Pairs), room, runCount);
  if (!failed()) table.doneCount = -1;
  forEachRange<MoveJob>(job, runCount, 1, planRuns);
  const count = failed() ? 0 : placeStagedRuns<Hit>(job.hits);
  if (reserveItems(Region.Pairs, count, offsetof<Hit>()) && reserveItems(Region.Output, count, offsetof<Hit>())) {
    forEachRange<MoveJob>(job, runCount, count > 16 * RUN ? 4 : runCount, copyHits);
    outHits.count = count;
  }
  pop(job);
}

function planRuns(job: MoveJob, firstRun: i32, endRun: i32): void {
  const hits = pushList<Hit>(Region.Output);
  for (let run = firstRun; run < endRun && !failed(); run++) {
    hits.count = 0;
    planMoves(job.table, hits, job.ids, run * RUN, minInt((run + 1) * RUN, job.table.count), job.response);
    stageRun<Hit>(job.hits, run, hits.items, hits.count);
  }
  pop(hits);
}

function copyHits(job: MoveJob, firstRun: i32, endRun: i32): void {
  for (let i = firstRun; i < endRun; i++) {
    const run = job.hits.runs[i];
    copyStructs<Hit>(
      structsFrom<Hit>(job.outHits.items, run.place),
      structsFrom<Hit>(job.hits.staged, run.first),
      run.count,
    );
  }
}
