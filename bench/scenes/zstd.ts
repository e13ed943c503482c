// Writes zstd with the reference encoder and an independent checksum, for benchmarks and tests.

import { Zstd } from "@hpcc-js/wasm-zstd";
import xxhash from "xxhash-wasm";

export const zstd: Zstd = await Zstd.load();
const { h64Raw } = await xxhash();

/** As `zstd --check` writes it. Tiled writes no checksum. */
export function withChecksum(frame: Uint8Array, content: Uint8Array): Uint8Array {
  const checked = Buffer.concat([frame, Buffer.alloc(4)]);
  checked[4] |= 4;
  checked.writeUInt32LE(Number(h64Raw(content) & 0xffffffffn), frame.length);
  return checked;
}
