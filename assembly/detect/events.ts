// Which pairs of bodies began and ended, by merging the new contacts with the last. Both lists are sorted.

import { copyStructs, I32Array, i32sFrom, StructArray } from "../core/arrays";
import { Pair } from "../core/indices";
import { Region } from "../core/memory-map";
import { regionAs, reserveItems } from "../core/regions";
import { maxInt } from "../math/math";
import { ContactTable, locateColumns } from "../narrow-phase/contacts";
import { Flag, flagColumn, flagsOf, rowOf, setFlags } from "../world/columns";
import { world } from "../world/world";

/** Sorts after every pair, so that neither list needs a check for its end. */
const LAST_ID: i32 = 0x3fffffff;

/** The columns lie in `Region.Output`. */
@unmanaged
export class EventTable {
  beganCount: i32;
  beganAs: I32Array;
  beganBs: I32Array;
  endedCount: i32;
  endedAs: I32Array;
  endedBs: I32Array;
  /** The pairs that touch now. */
  touching: StructArray<Pair>;
  touchingCount: i32;
}

/**
 * `out` gets the pairs that began and ended. A pair ends and begins anew if one of its ids is in `removed`. The call
 * also fails if there is no room for the commit.
 */
export function findEventsOf(out: EventTable, contacts: ContactTable, removed: I32Array, removedCount: i32): void {
  const capacity = maxInt(contacts.count, world().touchingCount) + 1;
  if (
    !reserveItems(Region.Touching, capacity, offsetof<Pair>()) ||
    !reserveItems(Region.Pairs, capacity, offsetof<Pair>())
  )
    return;
  if (!reserveItems(Region.Output, capacity, 4 * 4)) return;
  out.beganAs = regionAs<I32Array>(Region.Output);
  out.beganBs = i32sFrom(out.beganAs, capacity);
  out.endedAs = i32sFrom(out.beganBs, capacity);
  out.endedBs = i32sFrom(out.endedAs, capacity);
  out.touching = regionAs<StructArray<Pair>>(Region.Pairs);
  locateColumns(contacts);
  out.touchingCount = listTouching(out.touching, contacts);

  for (let i = 0; i < removedCount; i++) setFlags(removed[i], flagsOf(removed[i]) | Flag.Removed);
  merge(out, removedCount > 0);
  for (let i = 0; i < removedCount; i++) setFlags(removed[i], flagsOf(removed[i]) & ~Flag.Removed);
}

/** Makes the pairs that touch now the ones that the next events are measured from. */
export function commitEvents(events: EventTable): void {
  copyStructs<Pair>(regionAs<StructArray<Pair>>(Region.Touching), events.touching, events.touchingCount);
  world().touchingCount = events.touchingCount;
}

/** Writes each pair of bodies once, however many of their parts touch. Returns how many there are. */
function listTouching(out: StructArray<Pair>, contacts: ContactTable): i32 {
  const idAs = contacts.idAs;
  const idBs = contacts.idBs;
  let count = 0;
  let lastA = -1;
  let lastB = -1;
  for (let i = 0, end = contacts.count; i < end; i++) {
    const a = idAs[i];
    const b = idBs[i];
    out[count].a = a;
    out[count].b = b;
    count += i32(((a ^ lastA) | (b ^ lastB)) !== 0);
    lastA = a;
    lastB = b;
  }
  return count;
}

/** Writes both pairs in every round, and advances by arithmetic: which list is ahead can't be predicted. */
function merge(out: EventTable, anyRemoved: bool): void {
  const nows = out.touching;
  const lasts = regionAs<StructArray<Pair>>(Region.Touching);
  const flags = flagColumn();
  const beganAs = out.beganAs;
  const beganBs = out.beganBs;
  const endedAs = out.endedAs;
  const endedBs = out.endedBs;
  nows[out.touchingCount].a = LAST_ID;
  lasts[world().touchingCount].a = LAST_ID;
  let began = 0;
  let ended = 0;
  for (let i = 0, j = 0; (nows[i].a & lasts[j].a) !== LAST_ID; ) {
    const nowA = nows[i].a;
    const nowB = nows[i].b;
    const lastA = lasts[j].a;
    const lastB = lasts[j].b;
    const order = nowA - lastA + ((nowB - lastB) & -i32(nowA === lastA));
    let isRenewed = 0;
    if (anyRemoved && nowA !== LAST_ID)
      isRenewed = i32(((flags[rowOf(nowA)] | flags[rowOf(nowB)]) & Flag.Removed) !== 0);
    const takesNow = i32(order <= 0);
    const takesLast = i32(order >= 0);
    beganAs[began] = nowA;
    beganBs[began] = nowB;
    endedAs[ended] = lastA;
    endedBs[ended] = lastB;
    began += takesNow & (isRenewed | (takesLast ^ 1));
    ended += takesLast & (isRenewed | (takesNow ^ 1));
    i += takesNow;
    j += takesLast;
  }
  out.beganCount = began;
  out.endedCount = ended;
}
