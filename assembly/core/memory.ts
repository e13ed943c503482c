// Linear memory, for wasm. Addresses are bytes, and stay below 2^31.

/** Write only `if (DEBUG) statement`. The release build leaves the statement out. */
export const DEBUG: bool = !ASC_NO_ASSERT;

export function loadWord(address: i32): i32 {
  return load<i32>(address);
}

/** The 32 bits from `bit` on, of the words at an address. It may read two words past the one that has `bit`. */
export function loadBits(address: i32, bit: i32): i32 {
  return <i32>(load<u64>(address + (bit >> 3)) >> <u64>(bit & 7));
}

export function storeWord(address: i32, value: i32): void {
  store<i32>(address, value);
}

export function copyBytes(to: i32, from: i32, bytes: i32): void {
  memory.copy(to, from, bytes);
}

/** Copies the words that hold some bytes. For a few, a loop is quicker than either back end's bulk copy. */
export function copyWords(to: i32, from: i32, bytes: i32): void {
  let at = 0;
  for (; at + 8 <= bytes; at += 8) store<u64>(to + at, load<u64>(from + at));
  for (; at < bytes; at += 4) store<i32>(to + at, load<i32>(from + at));
}

/** The compiler unrolls no loop, but it drops the branches that a struct's size rules out. */
export function copyStruct<T>(to: i32, from: i32): void {
  if (offsetof<T>() > 56 || (offsetof<T>() & 7) !== 0) {
    copyWords(to, from, offsetof<T>());
    return;
  }
  if (offsetof<T>() > 0) store<u64>(to, load<u64>(from, 0), 0);
  if (offsetof<T>() > 8) store<u64>(to, load<u64>(from, 8), 8);
  if (offsetof<T>() > 16) store<u64>(to, load<u64>(from, 16), 16);
  if (offsetof<T>() > 24) store<u64>(to, load<u64>(from, 24), 24);
  if (offsetof<T>() > 32) store<u64>(to, load<u64>(from, 32), 32);
  if (offsetof<T>() > 40) store<u64>(to, load<u64>(from, 40), 40);
  if (offsetof<T>() > 48) store<u64>(to, load<u64>(from, 48), 48);
}

export function fillBytes(address: i32, value: i32, bytes: i32): void {
  memory.fill(address, <u8>value, bytes);
}
