// Gives a world's state its threads.

import { closeMachine } from "../backend/open";
import { invalid } from "../check";
import type { Heap } from "../store/heap";
import { SharedMachine } from "../threads/shared-machine";
import { autoThreadCount, canShareMemory } from "../threads/spawn";

const MOST_THREADS = 64;

export function checkThreads(value: unknown, what: string): number {
  if (value === undefined) return 1;
  if (value === "auto") return autoThreadCount();
  if (Number.isInteger(value) && (value as number) >= 1) return Math.min(value as number, MOST_THREADS);
  throw invalid(what, 'an integer of 1 or more, or "auto"', value);
}

/**
 * Moves a new heap to a memory that `threads` share, and returns its machine. That is `previous`, if it still has its
 * workers. Where threads can't be had, the heap stays as it is.
 */
export function shareHeap(heap: Heap, threads: number, previous?: SharedMachine): SharedMachine | undefined {
  const own = heap.machine;
  if (threads === 1 || own.backend !== "wasm" || !canShareMemory()) return undefined;
  let shared: SharedMachine | undefined;
  try {
    shared = previous && !previous.workers.isClosed ? previous : new SharedMachine(threads);
    if (shared.workers.isClosed) return undefined;
    heap.moveTo(shared, threads);
  } catch {
    shared?.detach();
    return undefined;
  }
  closeMachine(own);
  return shared;
}
