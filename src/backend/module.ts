// Compiles the embedded wasm, for an ordinary memory or for one that threads share.

import { byteLength, limitsOffset, text } from "kernels.wasm";
import { DIGITS, FIRST_DIGIT } from "./spelling";

/** The limits of the binary's memory take five bytes: a flag, the least size and the greatest. */
const SHARED_LIMITS = [0x03];
/** No greatest size, since some engines reserve all of that at once. The least, one page, is padded to its place. */
const ORDINARY_LIMITS = [0x00, 0x81, 0x80, 0x80, 0x00];

const compiled: Map<boolean, WebAssembly.Module> = /* @__PURE__ */ new Map();
/** A refusal to compile is kept: under a CSP, each new try would be reported again. A lack of memory may pass. */
const refusals: Map<boolean, unknown> = /* @__PURE__ */ new Map();

function binaryFor(isShared: boolean): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(byteLength);
  // One character in eight leads a digit, at random, so this does not branch on that.
  for (let at = 0, end = text.length, i = 0, lead = 0; at < end; at++) {
    const digit = text.charCodeAt(at) - FIRST_DIGIT;
    const leadMask = digit >> 31;
    bytes[i] = lead + digit;
    lead = leadMask & (digit * -DIGITS);
    i += 1 + leadMask;
  }
  bytes.set(isShared ? SHARED_LIMITS : ORDINARY_LIMITS, limitsOffset);
  return bytes;
}

export function moduleFor(isShared: boolean): WebAssembly.Module {
  if (refusals.has(isShared)) throw refusals.get(isShared);
  try {
    const module = compiled.get(isShared) ?? new WebAssembly.Module(binaryFor(isShared));
    compiled.set(isShared, module);
    return module;
  } catch (failure) {
    if (!(failure instanceof RangeError)) refusals.set(isShared, failure);
    throw failure;
  }
}
