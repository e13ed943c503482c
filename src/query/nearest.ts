// Queries about what is nearest to a point.

import { HitKind } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { checkCoordinate, checkInteger, checkOut, checkOutList, invalid } from "../check";
import { MAX_IDS } from "../limits";
import { type Filter, writeFilter } from "./filter";
import { type Hit, readFirstHitOfEachPart, readHitOrMiss } from "./hit";

function checkMaxDistance(maxDistance: number, what: string): void {
  if (typeof maxDistance !== "number" || !(maxDistance >= 0)) throw invalid(what, "zero or more", maxDistance);
}

export function nearest(
  { heap }: WorldState,
  x: number,
  y: number,
  maxDistance: number,
  given?: Filter,
  out?: Hit | null,
): Hit | null {
  checkCoordinate(x, "nearest: x");
  checkCoordinate(y, "nearest: y");
  checkMaxDistance(maxDistance, "nearest: maxDistance");
  if (out != null) checkOut(out, "nearest: out");
  const filter = writeFilter(heap, given);
  heap.run("nearest", (kernel) => kernel.nearest(heap.slots.hit, filter, x, y, maxDistance));
  return readHitOrMiss(heap, out);
}

export function nearestAll(
  { heap }: WorldState,
  x: number,
  y: number,
  count: number,
  maxDistance: number,
  given?: Filter,
  out?: Hit[],
): Hit[] {
  checkCoordinate(x, "nearestAll: x");
  checkCoordinate(y, "nearestAll: y");
  if (count !== Number.POSITIVE_INFINITY) checkInteger(count, 0, "nearestAll: count");
  checkMaxDistance(maxDistance, "nearestAll: maxDistance");
  const hits = checkOutList(out, "nearestAll: out");
  const filter = writeFilter(heap, given);
  const most = Math.min(count, MAX_IDS);
  heap.run("nearestAll", (kernel) => kernel.nearestAll(heap.slots.hits, filter, x, y, most, maxDistance));
  return readFirstHitOfEachPart(heap, HitKind.Surface, hits);
}
