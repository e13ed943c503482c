// The name of the public call that is running, for errors that arise far below it. Passing it down instead would
// cost every call something, for the sake of the few that fail.

import { CollisionError } from "./errors";

let running = "";

export function beginCall(call: string): void {
  running = call;
}

/** A message, led by the name of the call. */
export function inCall(message: string): string {
  return running === "" ? message : `${running}: ${message}`;
}

/** For a `catch` around checks that name only their argument. A lack of memory names the call by itself. */
export function namedError(error: unknown): unknown {
  if (!(error instanceof CollisionError) || error.code === "OUT_OF_MEMORY") return error;
  return new CollisionError(error.code, inCall(error.message));
}

/** For a `catch` around the writes to an `out` object, since only writing shows that a field is read-only. */
export function unwritable(cause: unknown): CollisionError {
  const message = inCall(`out must be an object that can be written to (${cause})`);
  return new CollisionError("INVALID_ARGUMENT", message, { cause });
}
