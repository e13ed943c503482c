// The twin of threads.ts for the TS back end, which has one thread.

import { failed } from "../core/status";

export function isShared(_count: i32, _grain: i32): bool {
  return false;
}

export function forEachRange<T>(
  context: T,
  count: i32,
  _grain: i32,
  run: (context: T, first: i32, end: i32) => void,
): void {
  if (!failed()) run(context, 0, count);
}

/** There are never any tasks. */
export function runTask(_thread: i32, _left: i32): bool {
  return false;
}
