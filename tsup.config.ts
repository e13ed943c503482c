import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";
import { defineConfig } from "tsup";

/** For the main entry, minified and gzipped, wasm included. The goal is 75,000; until then this stops it growing. */
const MOST_BYTES = 96_000;

export default defineConfig({
  entry: { index: "src/index.ts", draw: "src/draw/index.ts" },
  format: ["esm", "cjs"],
  target: "es2022",
  platform: "neutral",
  dts: true,
  clean: true,
  splitting: false,
  loader: { ".wasm": "base64" },
  // Folds the layout constants into the TS kernels, and keeps names for stack traces.
  minifySyntax: true,
  esbuildOptions(options) {
    // The TS back end is assembly/ with each file of platform/ replaced by its scalar twin.
    options.resolveExtensions = [".scalar.ts", ".ts", ".js"];
  },
  async onSuccess() {
    const { code } = transformSync(readFileSync("dist/index.js", "utf8"), { minify: true, format: "esm" });
    const bytes = gzipSync(code, { level: 9 }).length;
    console.error(`dist/index.js: ${bytes} bytes minified and gzipped, of at most ${MOST_BYTES}`);
    if (bytes > MOST_BYTES) process.exit(1);
  },
});
