// An esbuild plugin that turns the wasm into the module that `src/backend/ambient.d.ts` declares.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pack } from "./pack/index.js";

/** Each output format asks for it. */
let contents;

function moduleOf(path) {
  const wasm = readFileSync(path);
  const unpacker = readFileSync(join(dirname(path), "unpack.wasm"), "base64");
  return JSON.stringify({ packed: pack(wasm).toString("base64"), unpacker, size: wasm.length });
}

export const embedWasm = {
  name: "embed-wasm",
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, ({ path }) => {
      contents ??= moduleOf(path);
      return { contents, loader: "json" };
    });
  },
};
