// Arrays in linear memory, for wasm. An array is the address of its first element, and does not know its length.

import { checkedAddress } from "./debug";
import { DEBUG } from "./memory";

function elementAt(array: i32, index: i32, bytesEach: i32): i32 {
  if (DEBUG) return checkedAddress(array, index, bytesEach);
  return array + index * bytesEach;
}

@unmanaged
export class F64Array {
  @inline @operator("[]") read(index: i32): f64 {
    return load<f64>(elementAt(changetype<i32>(this), index, 8));
  }
  @inline @operator("[]=") write(index: i32, value: f64): void {
    store<f64>(elementAt(changetype<i32>(this), index, 8), value);
  }
  [key: number]: f64;
}

@unmanaged
export class F32Array {
  @inline @operator("[]") read(index: i32): f32 {
    return load<f32>(elementAt(changetype<i32>(this), index, 4));
  }
  @inline @operator("[]=") write(index: i32, value: f32): void {
    store<f32>(elementAt(changetype<i32>(this), index, 4), value);
  }
  [key: number]: f32;
}

@unmanaged
export class I32Array {
  @inline @operator("[]") read(index: i32): i32 {
    return load<i32>(elementAt(changetype<i32>(this), index, 4));
  }
  @inline @operator("[]=") write(index: i32, value: i32): void {
    store<i32>(elementAt(changetype<i32>(this), index, 4), value);
  }
  [key: number]: i32;
}

@unmanaged
export class U16Array {
  @inline @operator("[]") read(index: i32): i32 {
    return <i32>load<u16>(elementAt(changetype<i32>(this), index, 2));
  }
  @inline @operator("[]=") write(index: i32, value: i32): void {
    store<u16>(elementAt(changetype<i32>(this), index, 2), <u16>value);
  }
  [key: number]: i32;
}

/** Pointers to structs that lie elsewhere. */
@unmanaged
export class PointerArray<T> {
  @inline @operator("[]") read(index: i32): T {
    return changetype<T>(load<i32>(elementAt(changetype<i32>(this), index, 4)));
  }
  @inline @operator("[]=") write(index: i32, value: T): void {
    store<i32>(elementAt(changetype<i32>(this), index, 4), changetype<i32>(value));
  }
  [key: number]: T;
}

/** Structs that lie end to end. An element is the struct in place, not a copy. */
@unmanaged
export class StructArray<T> {
  @inline @operator("[]") read(index: i32): T {
    return changetype<T>(elementAt(changetype<i32>(this), index, <i32>offsetof<T>()));
  }
  readonly [key: number]: T;
}
