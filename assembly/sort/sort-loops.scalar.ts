// The scalar twin of sort-loops.ts.

import { I32Array, StructArray } from "../core/arrays";
import { Pair } from "../core/indices";

export function insertionSort(out: StructArray<Pair>, pairs: StructArray<Pair>, count: i32): void {
  let lastA = -1;
  let lastB = -1;
  for (let i = 0; i < count; i++) {
    const a = pairs[i].a;
    const b = pairs[i].b;
    let place = i;
    if ((i32(a < lastA) | (i32(a === lastA) & i32(b < lastB))) === 0) {
      lastA = a;
      lastB = b;
    } else {
      do {
        out[place].a = out[place - 1].a;
        out[place].b = out[place - 1].b;
        place--;
      } while (place > 0 && (out[place - 1].a > a || (out[place - 1].a === a && out[place - 1].b > b)));
    }
    out[place].a = a;
    out[place].b = b;
  }
}

export function prefixSum(counts: I32Array, length: i32, first: i32): i32 {
  let total = first;
  for (let i = 0; i < length; i++) {
    const count = counts[i];
    counts[i] = total;
    total = i32(total + count);
  }
  return total;
}
