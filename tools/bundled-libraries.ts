// The esbuild plugin that bundles two of the loaders' libraries, each with its licence.
//
// jsonc-parser is bundled because its main file can't be bundled by users. fzstd is bundled to mend it: it trusts its
// input, so that a frame of 19 bytes keeps it busy for ever. Its public calls also hide how much they read and wrote.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Plugin } from "esbuild";

interface Library {
  readonly entry: string;
  readonly licence: string;
  /** Each inserts `code` after the one place where `after` stands. */
  readonly patches: readonly { readonly after: string; readonly code: string }[];
}

const LIBRARIES: Record<string, Library> = {
  "jsonc-parser": { entry: "lib/esm/impl/parser.js", licence: "LICENSE.md", patches: [] },
  fzstd: {
    entry: "esm/index.mjs",
    licence: "LICENSE",
    patches: [
      // A Huffman table has at most 255 weights. With states of no bits, nothing else ends their loop.
      { after: "fpos -= btr1;", code: "if (wc > 255) err(0);" },
      // A block's literals fit in what is left of the output.
      { after: "var spl = buf.length - lss;", code: "if (spl < 0) err(0);" },
      // So does a sequence. A code out of range gives NaN.
      { after: "((1 << obtr) - 1));", code: "if (!(spl + ll <= buf.length && oubt + ml <= spl)) err(0);" },
      // The last sequence ends where the bits do. fzstd has by then also read the states for one more.
      { after: "cbt = (spos -= obtr) >> 3;", code: "if (ns == 1 && spos + lbtr + mbtr + obtr != bt * 8) err(0);" },
      // A match starts within what has been written.
      { after: "var stin = oubt - off;", code: "if (!(off > 0 && st.e + stin >= 0)) err(4);" },
      // An offset of more than 25 bits can reach into a fifth byte.
      { after: "<< 24)) >>> (spos & 7)", code: "| ((dat[cbt + 4] << 1) << (31 - (spos & 7)))" },
      // src/compression/zstd.ts declares these.
      { after: "export { Decompress", code: ", rzfh as readFrameHeader, rzb as readBlock" },
    ],
  },
};

function sourceOf(name: string): string {
  const { entry, licence, patches } = LIBRARIES[name];
  const read = (file: string): string => readFileSync(resolve("node_modules", name, file), "utf8");
  let source = read(entry);
  for (const { after, code } of patches) {
    const pieces = source.split(after);
    if (pieces.length !== 2) throw new Error(`${name} has changed: "${after}" stands ${pieces.length - 1} times`);
    source = pieces.join(`${after} ${code}`);
  }
  return `${source}\n/*! ${name}\n${read(licence)}*/\n`;
}

export const bundledLibraries: Plugin = {
  name: "bundled-libraries",
  setup(build) {
    build.onResolve({ filter: new RegExp(`^(${Object.keys(LIBRARIES).join("|")})$`) }, ({ path }) => ({
      path: resolve("node_modules", path, LIBRARIES[path].entry),
      pluginData: { library: path },
    }));
    build.onLoad({ filter: /node_modules/ }, ({ pluginData }) =>
      pluginData?.library ? { contents: sourceOf(pluginData.library) } : undefined,
    );
  },
};
