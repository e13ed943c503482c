// The stack of temporaries. A function releases what it allocates, unless its own name starts with `alloc`.
// A temporary holds garbage until it is written.

import { DEBUG, fillBytes, loadWord, storeWord } from "./memory";
import { Address } from "./memory-map";

/** In wasm this belongs to one instance, so each thread can have a stack of its own. */
let top: i32 = Address.Stack;
/** Only the debug build reads this. */
let base: i32 = Address.Stack;
/** In the debug build, a guard follows each block: a known word, and the address of the guard before. */
let lastGuard: i32 = 0;

const GUARD_WORD: i32 = 0x5afe5afe;
/** Reads as NaN, or as -1. */
const POISON: i32 = 0xff;

export const STACK_BYTES: i32 = Address.Regions - Address.Stack;

export function stackTop(): i32 {
  return top;
}

export function isOnStack(address: i32): bool {
  return address >= base && address < base + STACK_BYTES;
}

/** Starts with an empty stack at an address. */
export function openStack(address: i32): void {
  top = address;
  if (DEBUG) base = address;
  if (DEBUG) lastGuard = 0;
}

/** A record of `bytes`, for a struct that arrays follow. It is aligned for a vector. */
export function allocRecord<T>(bytes: i32): T {
  const address = top;
  top = address + ((bytes + 15) & ~15);
  if (DEBUG) guard(address);
  return changetype<T>(address);
}

export function alloc<T>(): T {
  return allocRecord<T>(offsetof<T>());
}

/** Releases a temporary, and all that were allocated after it. */
export function release<T>(temporary: T): void {
  if (DEBUG) checkAndPoison(changetype<i32>(temporary));
  top = changetype<i32>(temporary);
}

function guard(block: i32): void {
  assert(top + 16 <= base + STACK_BYTES, "the stack has room");
  fillBytes(block, POISON, top - block);
  storeWord(top, GUARD_WORD);
  storeWord(top + 4, lastGuard);
  lastGuard = top;
  top += 16;
}

function checkAndPoison(address: i32): void {
  assert(address >= base && address < top, "what is released is on the stack");
  for (; lastGuard >= address; lastGuard = loadWord(lastGuard + 4)) {
    assert(loadWord(lastGuard) === GUARD_WORD, "nothing was written past a temporary");
  }
  fillBytes(address, POISON, top - address);
}
