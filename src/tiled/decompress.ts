// Decompresses tile data whose size is known, and stops as soon as there is more.

import { Decompress } from "fzstd";
import { Inflate } from "pako";

export const COMPRESSIONS = ["", "zlib", "gzip", "zstd"] as const;

type Sink = (piece: Uint8Array) => void;

const INFLATED_PIECE = 65536;
const ZSTD_MAGIC = 0xfd2fb528;
/** A window of 2^17 bytes holds the largest block. */
const LEAST_WINDOW_BITS = 17;

function inflate(bytes: Uint8Array, size: number, sink: Sink): void {
  const stream = new Inflate({ chunkSize: Math.min(size + 1, INFLATED_PIECE) });
  stream.onData = sink;
  if (!stream.push(bytes, true)) throw new Error(stream.msg === "buffer error" ? "it ends early" : stream.msg);
}

/**
 * The decoder allocates the window that a frame's header asks for, of up to 2 GiB, and moves it after every block.
 * No frame needs one larger than its content, so the header is held to that. See RFC 8878, section 3.1.1.1.
 */
function limitWindow(bytes: Uint8Array, size: number): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 9 || view.getUint32(0, true) !== ZSTD_MAGIC) throw new Error("it has no zstd header");
  const descriptor = bytes[4];
  const isSingleSegment = descriptor & 0x20;
  if (!isSingleSegment) {
    bytes[5] = Math.min(bytes[5], (Math.max(32 - Math.clz32(size), LEAST_WINDOW_BITS) - 10) << 3);
  } else if (descriptor >> 6 >= 2 && view.getUint32(5, true) > size) {
    // Here the window is the size of the content, given in 4 or 8 bytes.
    throw new Error("it holds more tiles than the layer has cells");
  }
}

/** Walks the headers of the frame's blocks. A further frame would bring a window of its own. */
function checkBlocks(bytes: Uint8Array, size: number): void {
  const descriptor = bytes[4];
  const [isSingleSegment, hasChecksum] = [(descriptor >> 5) & 1, (descriptor >> 2) & 1];
  let at = 6 - isSingleSegment + [0, 1, 2, 4][descriptor & 3] + [isSingleSegment, 2, 4, 8][descriptor >> 6];
  for (let count = 0, isLast = false; !isLast; count++) {
    if (at + 3 > bytes.length) throw new Error("it ends early");
    if (count > 64 + size / 256) throw new Error("it has too many blocks for its size");
    const header = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16);
    const repeatsOneByte = ((header >> 1) & 3) === 1;
    at += 3 + (repeatsOneByte ? 1 : header >> 3);
    isLast = (header & 1) === 1;
  }
  if (at + 4 * hasChecksum < bytes.length) throw new Error("it goes on after its first frame");
}

function unzstd(bytes: Uint8Array, size: number, sink: Sink): void {
  limitWindow(bytes, size);
  checkBlocks(bytes, size);
  new Decompress(sink).push(bytes, true);
}

/** At most `size` bytes. It throws a plain error with the reason, and may change `bytes`. */
export function decompress(bytes: Uint8Array, compression: (typeof COMPRESSIONS)[number], size: number): Uint8Array {
  if (compression === "") return bytes;
  const out = new Uint8Array(size);
  let length = 0;
  (compression === "zstd" ? unzstd : inflate)(bytes, size, (piece) => {
    if (length + piece.length > size) throw new Error("it holds more tiles than the layer has cells");
    out.set(piece, length);
    length += piece.length;
  });
  return out.subarray(0, length);
}
