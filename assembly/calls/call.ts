// The frame of every call that can fail. It returns its `Status`, and has changed nothing unless that is `Done`.

import { Address } from "../core/memory-map";
import { useScratchTable } from "../core/regions";
import { openStack } from "../core/stack";
import { callStatus, clearStatus, failed, Status } from "../core/status";
import { clearObstacleLists } from "../obstacle/obstacle-list";
import { BodyFilter, updateIndexesFor } from "../search/filter";
import { beginReading, endReading } from "../world/read-only";

/** Starts afresh, even after a call that an exception cut short. */
export function beginCall(): void {
  clearStatus();
  openStack(Address.Stack);
  useScratchTable(Address.RegionTable);
  clearObstacleLists();
}

/** Returns the call's status, and releases all its temporaries. */
export function endCall(): Status {
  const status = callStatus();
  beginCall();
  return status;
}

/** Updates the indexes for a search, and starts reading. False if the call has failed. Call `endQuery` either way. */
export function beginSearch(filter: BodyFilter): bool {
  updateIndexesFor(filter);
  beginReading();
  return !failed();
}

/** The start of a call that only searches. */
export function beginQuery(filter: BodyFilter): bool {
  beginCall();
  return beginSearch(filter);
}

export function endQuery(): Status {
  endReading();
  return endCall();
}
