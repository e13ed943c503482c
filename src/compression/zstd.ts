// Decodes a zstd frame straight into the layer's buffer, which is then the only window. See RFC 8878.

import { readBlock, readFrameHeader } from "fzstd";
import { xxh64 } from "./xxh64";

// The build exports these from fzstd: see tools/bundled-libraries.ts.
declare module "fzstd" {
  export interface Frame {
    /** Bytes read, and bytes written. */
    b: number;
    y: number;
    /** The window that matches copy from, and how many of its bytes lie before the present block. */
    w: Uint8Array;
    e: number;
    /** The most that a block may hold. */
    m: number;
    /** 1 once the last block is read. */
    l: number;
    /** From the header: the size of the content or 0, the id of a dictionary or 0, and 1 if a checksum follows. */
    u: number;
    d: number;
    c: number;
  }
  /** A number for a skippable frame. */
  export function readFrameHeader(bytes: Uint8Array, window: Uint8Array): Frame | number;
  /** Undefined if the block is cut off. */
  export function readBlock(bytes: Uint8Array, frame: Frame, out: Uint8Array): Uint8Array | undefined;
}

const CHECKSUM_SIZE = 4;
const LARGEST_BLOCK = 2 ** 17;
/** An encoder that is flushed may write a block with nothing in it. Each takes time, and fills no cell. */
const SPARE_BLOCKS = 64;

/** Runs a step of fzstd, whose own errors mean nothing to the author of a map. */
function explained<T>(reason: string, step: () => T): T {
  try {
    return step();
  } catch (cause) {
    throw new Error(reason, { cause });
  }
}

/** Returns the size of the content. If that is more than `out` holds, it has stopped early. */
export function unzstd(bytes: Uint8Array, out: Uint8Array): number {
  // Given no window, fzstd allocates one. Given `out`, it turns all of that into a string to compare it with 1.
  const frame = explained("it has no valid zstd header", () => readFrameHeader(bytes, new Uint8Array(0)));
  if (typeof frame === "number") throw new Error("it starts with a skippable frame");
  if (frame.d !== 0) throw new Error("it needs a dictionary");
  if (frame.u > out.length) return frame.u;

  frame.w = out;
  frame.m = LARGEST_BLOCK;
  const nextBlock = (): unknown => readBlock(bytes, frame, out);
  for (let count = 0; !frame.l; count++) {
    if (count > frame.y + SPARE_BLOCKS) throw new Error("it has more blocks than bytes");
    frame.e = frame.y;
    const isWhole = explained("it is damaged, or holds more tiles than the layer has cells", nextBlock);
    if (!isWhole) throw new Error("it ends early");
    if (frame.y > out.length) return frame.y;
  }

  const end = frame.b + CHECKSUM_SIZE * frame.c;
  if (end !== bytes.length) throw new Error(end > bytes.length ? "it ends early" : "it goes on after its first frame");
  if (frame.u !== 0 && frame.u !== frame.y) throw new Error("its size is not the one in its header");
  if (frame.c) {
    const checksum = new DataView(bytes.buffer, bytes.byteOffset).getUint32(frame.b, true);
    if (checksum !== Number(xxh64(out.subarray(0, frame.y)) & 0xffffffffn)) throw new Error("its checksum is wrong");
  }
  return frame.y;
}
