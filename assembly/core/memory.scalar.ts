// Linear memory, for the TS back end. One set of kernels serves all worlds, so the facade binds a world's memory
// before it calls them.

export const DEBUG: bool = true;

export let f64Memory: Float64Array;
export let f32Memory: Float32Array;
export let i32Memory: Int32Array;
export let u16Memory: Uint16Array;
export let u8Memory: Uint8Array;

/** One memory, as each kind of number. */
export interface Views {
  readonly f64: Float64Array;
  readonly f32: Float32Array;
  readonly i32: Int32Array;
  readonly u16: Uint16Array;
  readonly u8: Uint8Array;
}

export function bindMemory(views: Views): void {
  f64Memory = views.f64;
  f32Memory = views.f32;
  i32Memory = views.i32;
  u16Memory = views.u16;
  u8Memory = views.u8;
}

export function loadWord(address: i32): i32 {
  return i32Memory[address >> 2];
}

export function loadBits(address: i32, bit: i32): i32 {
  const word = (address >> 2) + (bit >> 5);
  return (i32Memory[word] >>> (bit & 31)) | ((i32Memory[word + 1] << 1) << (~bit & 31));
}

export function storeWord(address: i32, value: i32): void {
  i32Memory[address >> 2] = value;
}

export function copyBytes(to: i32, from: i32, bytes: i32): void {
  u8Memory.copyWithin(to, from, from + bytes);
}

export function copyWords(to: i32, from: i32, bytes: i32): void {
  const words = i32Memory;
  for (let i = 0; i * 4 < bytes; i++) words[(to >> 2) + i] = words[(from >> 2) + i];
}

export function copyStruct<T>(to: i32, from: i32): void {
  const words = i32Memory;
  let at = 0;
  for (; at + 16 <= offsetof<T>(); at += 16) {
    const target = (to + at) >> 2;
    const source = (from + at) >> 2;
    words[target] = words[source];
    words[target + 1] = words[source + 1];
    words[target + 2] = words[source + 2];
    words[target + 3] = words[source + 3];
  }
  if (at < offsetof<T>()) copyWords(to + at, from + at, offsetof<T>() - at);
}

export function fillBytes(address: i32, value: i32, bytes: i32): void {
  u8Memory.fill(value, address, address + bytes);
}
