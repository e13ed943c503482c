// Linear memory, for wasm. Addresses are bytes, and stay below 2^31.

/** Write only `if (DEBUG) statement`. The release build leaves the statement out. */
export const DEBUG: bool = !ASC_NO_ASSERT;

export function loadWord(address: i32): i32 {
  return load<i32>(address);
}

export function storeWord(address: i32, value: i32): void {
  store<i32>(address, value);
}

export function copyBytes(to: i32, from: i32, bytes: i32): void {
  memory.copy(to, from, bytes);
}

export function fillBytes(address: i32, value: i32, bytes: i32): void {
  memory.fill(address, <u8>value, bytes);
}
