// Linear memory and integer operations, for the TS back end. One set of kernels serves all worlds,
// so the facade binds a world's memory before it calls them.

let f64s: Float64Array = new Float64Array(0);
let f32s: Float32Array = new Float32Array(0);
let i32s: Int32Array = new Int32Array(0);
let u8s: Uint8Array = new Uint8Array(0);

export function bindMemory(f64: Float64Array, f32: Float32Array, i32: Int32Array, u8: Uint8Array): void {
  f64s = f64;
  f32s = f32;
  i32s = i32;
  u8s = u8;
}

export function f64At(address: i32): f64 {
  return f64s[address >> 3];
}

export function setF64(address: i32, value: f64): void {
  f64s[address >> 3] = value;
}

export function f32At(address: i32): f64 {
  return f32s[address >> 2];
}

export function setF32(address: i32, value: f64): void {
  f32s[address >> 2] = value;
}

export function i32At(address: i32): i32 {
  return i32s[address >> 2];
}

export function setI32(address: i32, value: i32): void {
  i32s[address >> 2] = value;
}

export function u8At(address: i32): i32 {
  return u8s[address];
}

export function setU8(address: i32, value: i32): void {
  u8s[address] = value;
}

export function copyBytes(to: i32, from: i32, bytes: i32): void {
  u8s.copyWithin(to, from, from + bytes);
}

export function zeroBytes(address: i32, bytes: i32): void {
  u8s.fill(0, address, address + bytes);
}

export function toI32(value: f64): i32 {
  return value | 0;
}

export function toF64(value: i32): f64 {
  return value;
}

export function toBit(condition: bool): i32 {
  return +condition;
}

export function wrappingProduct(a: i32, b: i32): i32 {
  return Math.imul(a, b);
}

export function leadingZeros(bits: i32): i32 {
  return Math.clz32(bits);
}

export function roundToF32(value: f64): f64 {
  return Math.fround(value);
}

// A hot loop takes these into locals, which about halves its time: the engine checks a module's
// variable anew on every access.

export function f64Cells(): Float64Array {
  return f64s;
}

export function f32Cells(): Float32Array {
  return f32s;
}

export function i32Cells(): Int32Array {
  return i32s;
}
