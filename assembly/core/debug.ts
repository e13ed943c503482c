// The debug build's checks of memory.

import { wrappingProduct } from "./arithmetic";
import { loadWord } from "./memory";
import { Address, Region } from "./memory-map";
import { Block, blockIn, blockOf, isInTask } from "./regions";
import { isOnStack, stackTop } from "./stack";

/** The address of an element, which must lie in the region that the array starts in, or in the live stack. */
export function checkedAddress(array: i32, index: i32, bytesEach: i32): i32 {
  const address = array + index * bytesEach;
  assert(array >= Address.RegionTable, "an array is not null");
  assert(index >= 0, "an index is not negative");
  assert(address + bytesEach <= endOfBlockAt(array), "an element lies within its region");
  return address;
}

function endOfBlockAt(address: i32): i32 {
  if (isOnStack(address)) return stackTop();
  // A worker may be reading the caller's stack.
  if (address < Address.Regions) return isInTask() ? Address.Regions : stackTop();
  const table: i32 = Address.RegionTable;
  let region = 0;
  for (let step = 32; step > 0; step >>= 1) {
    if (region + step < Region.Count && blockIn(table, region + step).start <= address) region += step;
  }
  if (region !== Region.Threads) return endOf(blockIn(table, region));
  region = Region.Output;
  while (region > Region.Difference && blockOf(region).start > address) region--;
  return endOf(blockOf(region));
}

function endOf(block: Block): i32 {
  return block.start + block.bytes;
}

/** Tells whether a range of memory has changed. */
export function checksum(address: i32, bytes: i32): i32 {
  let sum = 0;
  for (let at = address; at < address + bytes; at += 4)
    sum = wrappingProduct(sum ^ loadWord(at), 0x01000193) ^ (sum >>> 15);
  return sum;
}
