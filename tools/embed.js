// An esbuild plugin that turns the wasm into the module that `src/backend/ambient.d.ts` declares.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import lzma from "lzma";

/** The header, and the stream's first byte, which is always 0. */
const SKIPPED_BYTES = 14;

export const embedWasm = {
  name: "embed-wasm",
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, ({ path }) => {
      const wasm = readFileSync(path);
      const packed = Buffer.from(lzma.compress(wasm, 9).slice(SKIPPED_BYTES)).toString("base64");
      const unpacker = readFileSync(join(dirname(path), "unpack.wasm"), "base64");
      return { contents: JSON.stringify({ packed, unpacker, size: wasm.length }), loader: "json" };
    });
  },
};
