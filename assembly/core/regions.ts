// The blocks of memory that can grow. A kernel never grows one: it fails and asks the facade to, so a pointer into
// a region holds for a whole call, and no longer.

import { Address, Region } from "./memory-map";
import { failForRoom } from "./status";

@unmanaged
export class Block {
  start: i32;
  bytes: i32;
}

/** The address of the table that has this thread's scratch regions. */
let scratchTable: i32 = Address.RegionTable;

export function useScratchTable(address: i32): void {
  scratchTable = address;
}

/** Whether this thread is running one of the tasks of a loop that several threads share. */
export function isInTask(): bool {
  return scratchTable !== Address.RegionTable;
}

export function blockOf(region: Region): Block {
  return blockIn(region >= Region.Difference ? scratchTable : Address.RegionTable, region);
}

export function blockIn(table: i32, region: Region): Block {
  return changetype<Block>(table + region * offsetof<Block>());
}

export function regionBytes(region: Region): i32 {
  return blockOf(region).bytes;
}

/** The array or struct that a region starts with. */
export function regionAs<T>(region: Region): T {
  return changetype<T>(blockOf(region).start);
}

/** The array or struct that lies `offset` bytes into a region. */
export function regionAt<T>(region: Region, offset: i32): T {
  assert(offset >= 0 && offset <= regionBytes(region), "an offset lies within its region");
  return changetype<T>(blockOf(region).start + offset);
}

/** Whether a region holds `bytes`, which may be too many for an i32. If not, the call fails and asks for them. */
export function reserve(region: Region, bytes: f64): bool {
  if (bytes <= f64(regionBytes(region))) return true;
  failForRoom(region, bytes);
  return false;
}

export function reserveItems(region: Region, count: i32, bytesEach: i32): bool {
  return reserve(region, f64(count) * f64(bytesEach));
}
