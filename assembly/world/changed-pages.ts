// Which pages of ids have changed since the facade last asked, so that a checkpoint copies only those. The poses of
// dynamic bodies don't count, since a checkpoint takes them all.

import { I32Array, i32sFrom, zeroI32s } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs } from "../core/regions";

export const enum Page {
  Bits = 6,
  Ids = 1 << Page.Bits,
}

export function pageCountFor(idEnd: i32): i32 {
  return (idEnd + Page.Ids - 1) >> Page.Bits;
}

/** Clears the marks that are gained by growing from the ids below `oldEnd` to those below `end`. */
export function extendChangedPages(oldEnd: i32, end: i32): void {
  const first = pageCountFor(oldEnd);
  zeroI32s(i32sFrom(regionAs<I32Array>(Region.ChangedPages), first), pageCountFor(end) - first);
}

export function markPageChanged(id: i32): void {
  regionAs<I32Array>(Region.ChangedPages)[id >> Page.Bits] = 1;
}
