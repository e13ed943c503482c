// What each thread has to itself, in `Region.Threads`. A task that outgrows its scratch fails.

import { Address, Region } from "../core/memory-map";
import { blockIn, regionBytes, useScratchTable } from "../core/regions";
import { openStack, STACK_BYTES } from "../core/stack";
import { maxInt, quotient } from "../math/math";

/** Where each part starts, in bytes. The scratch regions are in the order of `Region`. */
export const enum ThreadArea {
  Table = 0,
  /** Thread 0 is in the middle of a call, and stays on its own stack. */
  Stack = ThreadArea.Table + 512,
  Difference = 0x30000,
  Obstacles = ThreadArea.Difference + 0x20000,
  ObstacleOrder = ThreadArea.Obstacles + 0x100000,
  PartContacts = ThreadArea.ObstacleOrder + 0x10000,
  Output = ThreadArea.PartContacts + 0x40000,
  Bytes = ThreadArea.Output + 0x100000,
}

/** In wasm this belongs to one instance. The calling thread is always 0. */
let ownThread: i32 = 0;

export function currentThread(): i32 {
  return ownThread;
}

/** One more than the highest thread that could run a task. */
export function threadRoom(): i32 {
  return maxInt(quotient(regionBytes(Region.Threads), ThreadArea.Bytes), 1);
}

export function enterTask(thread: i32): void {
  ownThread = thread;
  assert(ThreadArea.Stack + STACK_BYTES <= ThreadArea.Difference, "a worker's stack has room");
  const area = blockIn(Address.RegionTable, Region.Threads).start + thread * ThreadArea.Bytes;
  setScratch(area, Region.Difference, ThreadArea.Difference, ThreadArea.Obstacles);
  setScratch(area, Region.Obstacles, ThreadArea.Obstacles, ThreadArea.ObstacleOrder);
  setScratch(area, Region.ObstacleOrder, ThreadArea.ObstacleOrder, ThreadArea.PartContacts);
  setScratch(area, Region.PartContacts, ThreadArea.PartContacts, ThreadArea.Output);
  setScratch(area, Region.Output, ThreadArea.Output, ThreadArea.Bytes);
  useScratchTable(area + ThreadArea.Table);
  if (thread > 0) openStack(area + ThreadArea.Stack);
}

function setScratch(area: i32, region: Region, from: i32, to: i32): void {
  const block = blockIn(area + ThreadArea.Table, region);
  block.start = area + from;
  block.bytes = to - from;
}
