// What a continuous detection is asked: the step of each body, and whose impacts are wanted.

import { F64Array, I32Array, zeroI32s } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAt, reserveItems } from "../core/regions";
import { alloc } from "../core/stack";
import { setVec2, Vec2 } from "../geometry/primitives";
import { addBit, bitOf, wordsFor } from "../math/bit-set";
import { BodyList } from "../world/bodies";
import { Flag, hasFlag } from "../world/columns";
import { world } from "../world/world";

@unmanaged
export class Steps {
  /** By id, for the dynamic bodies. */
  dxs: F64Array;
  dys: F64Array;
  /** The ids of which a pair must have one, as a bit set. Null if all pairs are wanted. */
  wanted: I32Array | null;
  /** Whether the pairs of any static body are wanted for its own sake. */
  wantsStatics: bool;
}

/**
 * `wanted` must lie at the start of `Region.Marks`. Its bit set is put after it, and the call fails without room for
 * that.
 */
export function allocSteps(dxs: F64Array, dys: F64Array, wanted: BodyList | null): Steps {
  const steps = alloc<Steps>();
  const words = wordsFor(world().idEnd);
  steps.dxs = dxs;
  steps.dys = dys;
  steps.wanted = null;
  steps.wantsStatics = false;
  if (wanted === null || !reserveItems(Region.Marks, wanted.count + words, 4)) return steps;
  const set = regionAt<I32Array>(Region.Marks, 4 * wanted.count);
  zeroI32s(set, words);
  for (let i = 0; i < wanted.count; i++) {
    addBit(set, wanted.ids[i]);
    if (hasFlag(wanted.ids[i], Flag.Static)) steps.wantsStatics = true;
  }
  steps.wanted = set;
  return steps;
}

export function isWanted(steps: Steps, id: i32): bool {
  const wanted = steps.wanted;
  return wanted === null || bitOf(wanted, id) !== 0;
}

/** `out` gets the step of any body. */
export function findStep(out: Vec2, steps: Steps, id: i32): void {
  if (hasFlag(id, Flag.Static)) setVec2(out, 0, 0);
  else setVec2(out, steps.dxs[id], steps.dys[id]);
}
