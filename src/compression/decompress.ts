// Decompresses tile data whose size is known, and stops as soon as there is more.

import { Inflate } from "pako";
import { unzstd } from "./zstd";

export const COMPRESSIONS = ["", "zlib", "gzip", "zstd"] as const;

const INFLATED_PIECE = 65536;

function checkFits(length: number, out: Uint8Array): number {
  if (length > out.length) throw new Error("it holds more tiles than the layer has cells");
  return length;
}

/** Returns the size of the content. */
function inflate(bytes: Uint8Array, out: Uint8Array): number {
  const stream = new Inflate({ chunkSize: Math.min(out.length + 1, INFLATED_PIECE) });
  let length = 0;
  stream.onData = (piece) => {
    const start = length;
    length = checkFits(start + piece.length, out);
    out.set(piece, start);
  };
  if (!stream.push(bytes, true)) throw new Error(stream.msg === "buffer error" ? "it ends early" : stream.msg);
  return length;
}

/** At most `size` bytes. It throws a plain error with the reason. */
export function decompress(bytes: Uint8Array, compression: (typeof COMPRESSIONS)[number], size: number): Uint8Array {
  if (compression === "") return bytes;
  const out = new Uint8Array(size);
  return out.subarray(0, compression === "zstd" ? checkFits(unzstd(bytes, out), out) : inflate(bytes, out));
}
