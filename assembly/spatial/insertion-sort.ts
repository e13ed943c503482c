import { StructArray } from "../core/arrays";
import { addressOf } from "../core/simd";
import { Pair } from "../geometry/primitives";

/** A pair as one number, with a in its high half. */
function keyAt(address: i32): u64 {
  return rotl<u64>(load<u64>(address), 32);
}

function setKey(address: i32, key: u64): void {
  store<u64>(address, rotl<u64>(key, 32));
}

/**
 * Sorts pairs that are nearly in order. `out` may be `pairs`. The greatest so far is held back, so that a pair which is
 * one place out costs no branch.
 */
export function insertionSort(out: StructArray<Pair>, pairs: StructArray<Pair>, count: i32): void {
  if (count === 0) return;
  const start = addressOf(out);
  let greatest = keyAt(addressOf(pairs));
  let second: u64 = 0;
  for (let i = 1; i < count; i++) {
    const key = keyAt(addressOf(pairs[i]));
    const lesser = select<u64>(key, greatest, key < greatest);
    greatest ^= key ^ lesser;
    let at = addressOf(out[i - 1]);
    if (lesser >= second) {
      second = lesser;
    } else {
      do {
        store<u64>(at, load<u64>(at - 8));
        at -= 8;
      } while (at > start && keyAt(at - 8) > lesser);
    }
    setKey(at, lesser);
  }
  setKey(addressOf(out[count - 1]), greatest);
}
