// The nearest occluder in each direction: a lower envelope, by divide and conquer. Edges may cross, since two that are
// compared over one range cross at most once there.

import { lowestBit, max, min, signOf } from "../core/arithmetic";
import { allocI32s, copyStructs, I32Array, StructArray, structsFrom } from "../core/arrays";
import { Pair, setPair } from "../core/indices";
import { List, openList } from "../core/list";
import { Region } from "../core/memory-map";
import { regionAs, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { clamp, FAR } from "../math/math";
import { GATHERED_NOISE } from "../math/tolerances";
import { sortStructs } from "../sort/short-lists";
import { sortPairs } from "../sort/sort-pairs";
import { bearingAfter, directionX, directionY, FULL_CIRCLE, Occluder, setEdgeless, View } from "./view";

/** An envelope is a run of these, which covers the whole view. Each begins where the one before ends. */
@unmanaged
export class Span {
  high: f64;
  occluder: Occluder;
  /** 1 or 0, once `markSlivers` has set it. A whole word keeps the next span aligned. */
  isSliver: i32;
}

/** Envelopes that wait to be merged lie end to end in `Region.Spans`. */
@unmanaged
class EnvelopeStack {
  view: View;
  /** It stands for no occluder. */
  nothing: Occluder;
  spans: StructArray<Span>;
  /** Where each envelope starts, and then where the last ends. */
  starts: I32Array;
  height: i32;
}

/** The stack holds one envelope for each bit of a count, and the rim. */
const MOST_HEIGHT: i32 = 34;
/** Occluders are sorted by their bearings in this many steps. */
const BEARING_STEPS: i32 = 1 << 28;

/**
 * `out` gets the envelope of a view, whose first `rimCount` occluders are its rim. `order` is room for a pair for each
 * occluder.
 */
export function findEnvelope(out: List<Span>, view: View, rimCount: i32, order: StructArray<Pair>): void {
  const stack = alloc<EnvelopeStack>();
  stack.view = view;
  stack.nothing = view.occluders[view.count];
  stack.spans = regionAs<StructArray<Span>>(Region.Spans);
  stack.starts = allocI32s(MOST_HEIGHT + 1);
  stack.starts[0] = 0;
  stack.height = 0;
  setEdgeless(stack.nothing, -FAR);
  for (let i = 0; i < view.count; i++) {
    const bearing = max(view.occluders[i].low - view.low, 0);
    setPair(order[i], i32((bearing * f64(BEARING_STEPS)) / FULL_CIRCLE), i);
  }
  sortByBearing(structsFrom<Pair>(order, rimCount), view.count - rimCount);
  // The rim stays at the bottom, so that it is merged only once.
  pushRun(stack, order, 0, rimCount);
  for (let next = rimCount, runs = 1; next < view.count && !failed(); runs++) {
    next = pushRun(stack, order, next, view.count);
    for (let merges = lowestBit(runs); merges > 0 && !failed(); merges--) mergeTopTwo(stack);
  }
  while (stack.height > 1 && !failed()) mergeTopTwo(stack);
  openList<Span>(out, Region.Spans);
  out.count = failed() ? 0 : stack.starts[1];
  release(stack);
}

/**
 * Neighbours in this order hide each other early. It is total, so the order in which an index gave them never shows.
 */
function sortByBearing(order: StructArray<Pair>, count: i32): void {
  sortPairs(order, count, BEARING_STEPS + 1);
  for (let first = 0, end = 0; first < count; first = end) {
    while (end < count && order[end].a === order[first].a) end++;
    if (end - first > 1) sortStructs<Pair>(structsFrom<Pair>(order, first), end - first, startsEarlier);
  }
}

function startsEarlier(one: Pair, other: Pair): bool {
  const a = regionAs<StructArray<Occluder>>(Region.Occluders)[one.b];
  const b = regionAs<StructArray<Occluder>>(Region.Occluders)[other.b];
  if (a.low !== b.low) return a.low < b.low;
  if (a.high !== b.high) return a.high < b.high;
  if (a.body !== b.body || a.part !== b.part) return hasLowerLabels(a, b);
  return a.nearnessX !== b.nearnessX ? a.nearnessX < b.nearnessX : a.nearnessY < b.nearnessY;
}

function hasLowerLabels(a: Occluder, b: Occluder): bool {
  return a.body !== b.body ? a.body < b.body : a.part < b.part;
}

/** Pushes the envelope of the occluders from `first` on, up to one that overlaps the last. Returns where it stopped. */
function pushRun(stack: EnvelopeStack, order: StructArray<Pair>, first: i32, end: i32): i32 {
  const view = stack.view;
  const spans = stack.spans;
  let top = stack.starts[stack.height];
  let reached = view.low;
  let next = first;
  if (!reserveItems(Region.Spans, top + 2 * (end - first) + 1, offsetof<Span>())) return end;
  for (; next < end && reached < view.high; next++) {
    const occluder = view.occluders[order[next].b];
    if (next > first && occluder.low < reached) break;
    if (occluder.low > reached) setSpan(spans[top++], occluder.low, stack.nothing);
    reached = min(occluder.high, view.high);
    setSpan(spans[top++], reached, occluder);
  }
  if (reached < view.high) setSpan(spans[top++], view.high, stack.nothing);
  stack.height++;
  stack.starts[stack.height] = top;
  return next;
}

function setSpan(out: Span, to: f64, occluder: Occluder): void {
  out.high = to;
  out.occluder = occluder;
}

/** Adds a span to an envelope of `count` spans, which is never empty, and returns the new count. */
function extend(spans: StructArray<Span>, count: i32, to: f64, occluder: Occluder): i32 {
  const place = count - i32(spans[count - 1].occluder === occluder);
  setSpan(spans[place], to, occluder);
  return place + 1;
}

function mergeTopTwo(stack: EnvelopeStack): void {
  const spans = stack.spans;
  const first = stack.starts[stack.height - 2];
  const top = stack.starts[stack.height];
  if (!reserveItems(Region.Spans, top + 1 + 2 * (top - first), offsetof<Span>())) return;
  // The result goes above them, after a span that no other continues.
  setSpan(spans[top], stack.view.low, stack.view.occluders[stack.view.count + 1]);
  let count = top + 1;
  let from = stack.view.low;
  let fromX = directionX(from);
  let fromY = directionY(from);
  for (let i = first, j = stack.starts[stack.height - 1]; j < top; ) {
    const a = spans[i].occluder;
    const b = spans[j].occluder;
    const to = min(spans[i].high, spans[j].high);
    const toX = directionX(to);
    const toY = directionY(to);
    // How much nearer a is than b, at either end.
    const leadX = a.nearnessX - b.nearnessX;
    const leadY = a.nearnessY - b.nearnessY;
    const leadFrom = leadX * fromX + leadY * fromY + (a.bias - b.bias);
    const leadTo = leadX * toX + leadY * toY + (a.bias - b.bias);
    const margin = GATHERED_NOISE * (Math.abs(a.nearnessX) + Math.abs(a.nearnessY));
    const aLeads = max(leadFrom, leadTo) > margin;
    const bLeads = min(leadFrom, leadTo) < -margin;
    let last = aLeads ? a : b;
    if (aLeads === bLeads && aLeads) {
      const side = signOf(leadFrom);
      const crossing = clamp(bearingAfter(from - 1, -side * leadY, side * leadX), from, to);
      count = extend(spans, count, crossing, side > 0 ? a : b);
      last = side > 0 ? b : a;
    } else if (aLeads === bLeads && winsTie(a, b, margin)) {
      last = a;
    }
    count = extend(spans, count, to, last);
    i += i32(spans[i].high === to);
    j += i32(spans[j].high === to);
    from = to;
    fromX = toX;
    fromY = toY;
  }
  copyStructs<Span>(structsFrom<Span>(spans, first), structsFrom<Span>(spans, top + 1), count - top - 1);
  stack.height--;
  stack.starts[stack.height] = first + count - top - 1;
}

/** For two that are as near at both ends of a range. They lie on one line, or are parallel and span a half turn. */
function winsTie(a: Occluder, b: Occluder, margin: f64): bool {
  const lead = Math.abs(a.nearnessX) + Math.abs(a.nearnessY) - Math.abs(b.nearnessX) - Math.abs(b.nearnessY);
  return Math.abs(lead) > margin ? lead > 0 : hasLowerLabels(a, b);
}
