// The inner loops of the sorts, for wasm.

import { I32Array, StructArray } from "../core/arrays";
import { Pair } from "../core/indices";
import { addressOf, lowHalves } from "../core/simd";

/** A pair as one number, with a in its high half. */
function loadPair(address: i32): u64 {
  return rotl<u64>(load<u64>(address), 32);
}

function storePair(address: i32, pair: u64): void {
  store<u64>(address, rotl<u64>(pair, 32));
}

/**
 * Sorts pairs that are nearly in order. `out` may be `pairs`. The greatest so far is held back, so that a pair which is
 * one place out costs no branch.
 */
export function insertionSort(out: StructArray<Pair>, pairs: StructArray<Pair>, count: i32): void {
  if (count === 0) return;
  const start = addressOf(out);
  let greatest = loadPair(addressOf(pairs));
  let second: u64 = 0;
  for (let i = 1; i < count; i++) {
    const pair = loadPair(addressOf(pairs[i]));
    const lesser = select<u64>(pair, greatest, pair < greatest);
    greatest ^= pair ^ lesser;
    let at = addressOf(out[i - 1]);
    if (lesser >= second) {
      second = lesser;
    } else {
      do {
        store<u64>(at, load<u64>(at - 8));
        at -= 8;
      } while (at > start && loadPair(at - 8) > lesser);
    }
    storePair(at, lesser);
  }
  storePair(addressOf(out[count - 1]), greatest);
}

/** Replaces each count by `first` plus the counts before it, and returns `first` plus all. They are whole vectors. */
export function prefixSum(counts: I32Array, length: i32, first: i32): i32 {
  const end = addressOf(counts) + length * 4;
  let total = i32x4.splat(first);
  for (let at = addressOf(counts); at < end; at += 16) {
    const ones = v128.load(at);
    const twos = i32x4.add(ones, i64x2.shl(ones, 32));
    const fours = i32x4.add(twos, lowHalves(i32x4.splat(0), v128.shuffle<i32>(twos, twos, 1, 1, 1, 1)));
    v128.store(at, i32x4.add(i32x4.sub(fours, ones), total));
    total = i32x4.add(total, v128.shuffle<i32>(fours, fours, 3, 3, 3, 3));
  }
  return i32x4.extract_lane(total, 0);
}
