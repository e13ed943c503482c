import { StructArray } from "./arrays";
import { Address, Region } from "./memory-map";
import { regionAs, reserveItems } from "./regions";
import { alloc } from "./stack";
import { structAt } from "./structs";

/** Structs that are appended to a region. */
@unmanaged
export class List<T> {
  items: StructArray<T>;
  count: i32;
  region: Region;
}

/** Makes a list empty. It has the region to itself. */
export function openList<T>(list: List<T>, region: Region): void {
  list.region = region;
  list.count = 0;
  list.items = regionAs<StructArray<T>>(region);
}

export function allocList<T>(region: Region): List<T> {
  const list = alloc<List<T>>();
  openList<T>(list, region);
  return list;
}

/** A new last item, to fill. With no room, the call fails and this is a stand-in, so that callers need no check. */
export function append<T>(list: List<T>): T {
  assert(i32(offsetof<T>()) <= Address.Stack - Address.Discard, "the stand-in is large enough");
  if (!reserveItems(list.region, list.count + 1, offsetof<T>())) return structAt<T>(Address.Discard);
  list.count++;
  return list.items[list.count - 1];
}
