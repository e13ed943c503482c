// An esbuild plugin that turns the wasm into the module that `src/backend/ambient.d.ts` declares.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pack } from "./pack/index.js";

/** Each output format asks for it. */
let contents;

/** The packer and the unpacker each have a copy of the model. If those drift apart, the build must fail. */
function checkUnpacks(wasm, packed, unpacker) {
  const { memory, unpack } = new WebAssembly.Instance(new WebAssembly.Module(unpacker)).exports;
  const to = 2 ** 21;
  const end = to + wasm.length;
  memory.grow(64);
  new Uint8Array(memory.buffer).set(packed, end);
  unpack(end, to, end);
  if (!wasm.equals(new Uint8Array(memory.buffer, to, wasm.length))) throw new Error("The wasm does not unpack intact.");
}

function moduleOf(path) {
  const wasm = readFileSync(path);
  const unpacker = readFileSync(join(dirname(path), "unpack.wasm"));
  const packed = pack(wasm);
  checkUnpacks(wasm, packed, unpacker);
  return JSON.stringify({
    packed: packed.toString("base64"),
    unpacker: unpacker.toString("base64"),
    size: wasm.length,
  });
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
