// The esbuild plugin that turns the wasm binary into text, which src/backend/module.ts reads back.
//
// Base64 spreads each byte over two characters, in three different ways, and so hides most repeats from gzip: it adds
// over a third to the download. Here a byte always has the same spelling, and adds 3%.

import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";
import { DIGITS, FIRST_DIGIT } from "../src/backend/spelling";

/** How the binary names its memory. The memory's limits follow. */
const MEMORY_IMPORT = "\x03env\x06memory\x02";

function spell(byte: number): string {
  const digit = String.fromCharCode(FIRST_DIGIT + (byte % DIGITS));
  return byte < DIGITS ? digit : String.fromCharCode(FIRST_DIGIT - Math.floor(byte / DIGITS)) + digit;
}

export const embeddedWasm: Plugin = {
  name: "embedded-wasm",
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, ({ path }) => {
      const binary = readFileSync(path);
      const fields = {
        text: Array.from(binary, spell).join(""),
        byteLength: binary.length,
        limitsOffset: binary.indexOf(MEMORY_IMPORT, 0, "latin1") + MEMORY_IMPORT.length,
      };
      return { contents: JSON.stringify(fields), loader: "json" };
    });
  },
};
