// A parallel loop. The calling thread describes a job, and the facade has every thread call `runTask` until none is
// left. docs/architecture.md has the rules that a task keeps to.

import { Address } from "../core/memory-map";
import { isInTask, useScratchTable } from "../core/regions";
import { clearStatus, failed } from "../core/status";
import { structAt } from "../core/structs";
import { maxInt, minInt } from "../math/math";
import { enterTask } from "./thread-area";

/** How many threads would work on a job now, with the caller. */
declare function countThreads(): i32;
/** Returns once every task is done. If one fails or its thread is lost, it throws, and the call is made again alone. */
declare function runTasks(taskCount: i32): void;

/** With fewer tasks, waking a worker takes longer than they do. */
const FEWEST_TASKS: i32 = 4;
/** Enough to even out threads that start late or run slowly. */
const TASKS_PER_THREAD: i32 = 16;

@unmanaged
class Job {
  run: i32;
  context: i32;
  count: i32;
  taskSize: i32;
  taskCount: i32;
}

/** Whether `forEachRange` would share out such a loop. */
export function isShared(count: i32, grain: i32): bool {
  return count >= FEWEST_TASKS * grain && countThreads() > 1;
}

/**
 * Calls `run` for ranges that together cover 0 up to `count`, in any order and on any thread. Each starts at a multiple
 * of `grain`, which is about as many items as take 20 µs. On one thread, there is one range.
 */
export function forEachRange<T>(
  context: T,
  count: i32,
  grain: i32,
  run: (context: T, first: i32, end: i32) => void,
): void {
  assert(!isInTask(), "loops that are shared don't nest");
  if (failed()) return;
  if (isShared(count, grain)) shareJob(changetype<i32>(run), changetype<i32>(context), count, grain);
  else run(context, 0, count);
}

function shareJob(run: i32, context: i32, count: i32, grain: i32): void {
  const job = structAt<Job>(Address.Job);
  job.run = run;
  job.context = context;
  job.count = count;
  job.taskSize = grain * maxInt(count / (grain * TASKS_PER_THREAD * countThreads()), 1);
  job.taskCount = (count + job.taskSize - 1) / job.taskSize;
  runTasks(job.taskCount);
}

/** Runs the first of `left` tasks that have not been started. Thread 0 is the caller. False if the task failed. */
export function runTask(thread: i32, left: i32): bool {
  const job = structAt<Job>(Address.Job);
  const first = (job.taskCount - left) * job.taskSize;
  const run = changetype<(context: i32, first: i32, end: i32) => void>(job.run);
  enterTask(thread);
  run(job.context, first, minInt(first + job.taskSize, job.count));
  useScratchTable(Address.RegionTable);
  const isDone = !failed();
  clearStatus();
  return isDone;
}
