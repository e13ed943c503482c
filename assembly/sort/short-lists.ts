// Sorting short lists in place.

import { F64Array, I32Array, PointerArray, StructArray } from "../core/arrays";
import { swap } from "../core/structs";
import { quotient } from "../math/math";

/** The first gap of a shell sort, from the sequence 1, 4, 13, ... */
function firstGap(count: i32): i32 {
  let gap = 1;
  while (gap * 3 < count) gap = gap * 3 + 1;
  return gap;
}

export function sortPointers<T>(items: PointerArray<T>, count: i32, comesBefore: (a: T, b: T) => bool): void {
  for (let gap = firstGap(count); gap > 0; gap = quotient(gap, 3)) {
    for (let i = gap; i < count; i++) {
      const item = items[i];
      let place = i;
      for (; place >= gap && comesBefore(item, items[place - gap]); place -= gap) items[place] = items[place - gap];
      items[place] = item;
    }
  }
}

export function sortIntegers(values: I32Array, count: i32): void {
  for (let gap = firstGap(count); gap > 0; gap = quotient(gap, 3)) {
    for (let i = gap; i < count; i++) {
      const value = values[i];
      let place = i;
      for (; place >= gap && value < values[place - gap]; place -= gap) values[place] = values[place - gap];
      values[place] = value;
    }
  }
}

export function sortStructs<T>(items: StructArray<T>, count: i32, comesBefore: (a: T, b: T) => bool): void {
  for (let gap = firstGap(count); gap > 0; gap = quotient(gap, 3)) {
    for (let i = gap; i < count; i++) {
      for (let place = i; place >= gap && comesBefore(items[place], items[place - gap]); place -= gap)
        swap<T>(items[place], items[place - gap]);
    }
  }
}

export function sortNumbers(values: F64Array, count: i32): void {
  for (let i = 1; i < count; i++) {
    const value = values[i];
    let place = i;
    for (; place > 0 && values[place - 1] > value; place--) values[place] = values[place - 1];
    values[place] = value;
  }
}

/** Sorts the values on the way. The median of none is 0. */
export function median(values: F64Array, count: i32): f64 {
  sortNumbers(values, count);
  return count > 0 ? values[count >> 1] : 0;
}
