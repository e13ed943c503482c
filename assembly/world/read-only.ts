// Marks the part of a call that only reads the world. The debug build checks that it wrote nothing there.

import { checksum } from "../core/debug";
import { DEBUG } from "../core/memory";
import { Address, Region } from "../core/memory-map";
import { blockOf } from "../core/regions";

/** A larger world would make the check too slow. */
const MOST_CHECKED_BYTES: i32 = 32768;

let checksumBefore: i32 = 0;

function checksumOfWorld(): i32 {
  const bytes = blockOf(Region.Input).start - Address.Regions;
  const header = checksum(Address.RegionTable, Address.Job - Address.RegionTable);
  return bytes > MOST_CHECKED_BYTES ? header : header ^ checksum(Address.Regions, bytes);
}

export function beginReading(): void {
  if (DEBUG) checksumBefore = checksumOfWorld();
}

export function endReading(): void {
  if (DEBUG) assert(checksumOfWorld() === checksumBefore, "reading the world wrote nothing to it");
}
