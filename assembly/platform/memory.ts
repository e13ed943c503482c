// Linear memory and integer operations, for wasm. Addresses are bytes, and stay below 2^31.

export function f64At(address: i32): f64 {
  return load<f64>(address);
}

export function setF64(address: i32, value: f64): void {
  store<f64>(address, value);
}

export function f32At(address: i32): f64 {
  return <f64>load<f32>(address);
}

export function setF32(address: i32, value: f64): void {
  store<f32>(address, <f32>value);
}

export function i32At(address: i32): i32 {
  return load<i32>(address);
}

export function setI32(address: i32, value: i32): void {
  store<i32>(address, value);
}

export function u8At(address: i32): i32 {
  return <i32>load<u8>(address);
}

export function setU8(address: i32, value: i32): void {
  store<u8>(address, <u8>value);
}

export function copyBytes(to: i32, from: i32, bytes: i32): void {
  memory.copy(to, from, bytes);
}

export function zeroBytes(address: i32, bytes: i32): void {
  memory.fill(address, 0, bytes);
}

/** Truncates a value that fits in an i32. */
export function toI32(value: f64): i32 {
  return <i32>value;
}

export function toF64(value: i32): f64 {
  return <f64>value;
}

/** 1 for true and 0 for false, without a branch. */
export function toBit(condition: bool): i32 {
  return i32(condition);
}

export function wrappingProduct(a: i32, b: i32): i32 {
  return a * b;
}

export function leadingZeros(bits: i32): i32 {
  return clz<i32>(bits);
}

export function roundToF32(value: f64): f64 {
  return <f64>(<f32>value);
}

// Memory as arrays of elements, for hot loops that TS also runs. Here they compile to plain loads and stores.

class Cells<T> {
  @inline @operator("[]") at(index: i32): T {
    return load<T>(index << alignof<T>());
  }
  @inline @operator("[]=") put(index: i32, value: T): void {
    store<T>(index << alignof<T>(), value);
  }
  [key: number]: T;
}

class FloatCells {
  @inline @operator("[]") at(index: i32): f64 {
    return f32At(index << 2);
  }
  @inline @operator("[]=") put(index: i32, value: f64): void {
    setF32(index << 2, value);
  }
  [key: number]: f64;
}

export function f64Cells(): Cells<f64> {
  return changetype<Cells<f64>>(0);
}

export function f32Cells(): FloatCells {
  return changetype<FloatCells>(0);
}

export function i32Cells(): Cells<i32> {
  return changetype<Cells<i32>>(0);
}
