// Which pairs of bodies began and ended, by merging the new contacts with the last. Both lists are sorted.

import { ContactColumn, Flag, Head, Region, Stride } from "./layout";
import { greaterInt } from "./math/scalar";
import { contactColumn } from "./narrow/contacts";
import { copyBytes, i32At, setI32, toBit, u8At } from "./platform/memory";
import { regionAt, reserveItems } from "./store/regions";

/** Sorts after every pair, so that neither list needs a check for its end. */
const LAST_ID: i32 = 0x3fffffff;

/** Fills `Region.Events`, and leaves the pairs that now touch in `Region.Pairs` for `commitEvents`. */
export function findEvents(anyRemoved: bool): void {
  const contacts = i32At(Head.ContactCount);
  const lastCount = i32At(Head.LastTouching);
  const capacity = greaterInt(contacts, lastCount) + 1;
  if (!reserveItems(Region.Touching, capacity, Stride.Pair) || !reserveItems(Region.Pairs, capacity, Stride.Pair))
    return;
  if (!reserveItems(Region.Events, capacity, 16)) return;
  setI32(Head.EventCapacity, capacity);

  let now = regionAt(Region.Pairs);
  let last = regionAt(Region.Touching);
  const nowEnd = listTouching(now, contacts);
  setI32(Head.PairCount, (nowEnd - now) >> 3);
  setI32(nowEnd, LAST_ID);
  setI32(last + lastCount * Stride.Pair, LAST_ID);

  const flags = regionAt(Region.Flags);
  const column = capacity * 4;
  let began = regionAt(Region.Events);
  let ended = began + 2 * column;
  // Writes both pairs in every round, and advances by arithmetic: which list is ahead can't be predicted.
  while ((i32At(now) & i32At(last)) !== LAST_ID) {
    const gapA = i32At(now) - i32At(last);
    const gap = gapA + (i32At(now + 4) - i32At(last + 4)) * toBit(gapA === 0);
    let renewed = 0;
    if (anyRemoved && now < nowEnd)
      renewed = ((u8At(flags + i32At(now)) | u8At(flags + i32At(now + 4))) & Flag.Removed) >> 7;
    const takesNow = toBit(gap <= 0);
    const takesLast = toBit(gap >= 0);
    setI32(began, i32At(now));
    setI32(began + column, i32At(now + 4));
    setI32(ended, i32At(last));
    setI32(ended + column, i32At(last + 4));
    began += (takesNow & (renewed | (takesLast ^ 1))) << 2;
    ended += (takesLast & (renewed | (takesNow ^ 1))) << 2;
    now += takesNow << 3;
    last += takesLast << 3;
  }
  setI32(Head.BeganCount, (began - regionAt(Region.Events)) >> 2);
  setI32(Head.EndedCount, (ended - regionAt(Region.Events) - 2 * column) >> 2);
}

/** Writes each pair of bodies once, however many of their parts touch. Returns the list's end. */
function listTouching(pairs: i32, contacts: i32): i32 {
  const firsts = contactColumn(ContactColumn.A);
  const seconds = contactColumn(ContactColumn.B);
  let end = pairs;
  let lastA = -1;
  let lastB = -1;
  for (let at = 0; at < contacts * 4; at += 4) {
    const a = i32At(firsts + at);
    const b = i32At(seconds + at);
    setI32(end, a);
    setI32(end + 4, b);
    end += toBit(((a ^ lastA) | (b ^ lastB)) !== 0) << 3;
    lastA = a;
    lastB = b;
  }
  return end;
}

/** Makes the pairs just found the last ones. Separate, so that a failure before it changes nothing. */
export function commitEvents(): void {
  copyBytes(regionAt(Region.Touching), regionAt(Region.Pairs), i32At(Head.PairCount) * Stride.Pair);
  setI32(Head.LastTouching, i32At(Head.PairCount));
}
