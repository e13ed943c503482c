import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig } from "tsup";
import { embedWasm } from "./tools/embed.js";
import { minifyBundle } from "./tools/minify.js";

/** For the main entry, minified and gzipped, wasm included. */
const MOST_BYTES = 75_000;

export default defineConfig({
  entry: { index: "src/index.ts", draw: "src/draw/index.ts" },
  format: ["esm", "cjs"],
  target: "es2022",
  platform: "neutral",
  dts: true,
  clean: true,
  splitting: false,
  esbuildPlugins: [embedWasm],
  plugins: [minifyBundle],
  // Folds the layout constants into the TS kernels.
  minifySyntax: true,
  esbuildOptions(options) {
    // The TS back end is assembly/ with each file of platform/ replaced by its scalar twin.
    options.resolveExtensions = [".scalar.ts", ".ts", ".js"];
  },
  async onSuccess() {
    const bytes = gzipSync(readFileSync("dist/index.js"), { level: 9 }).length;
    console.error(`dist/index.js: ${bytes} bytes minified and gzipped, of at most ${MOST_BYTES}`);
    if (bytes > MOST_BYTES) process.exit(1);
  },
});
