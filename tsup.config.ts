import { defineConfig } from "tsup";

export default defineConfig({
  entry: { index: "src/index.ts", draw: "src/draw/index.ts" },
  format: ["esm", "cjs"],
  target: "es2022",
  platform: "neutral",
  dts: true,
  clean: true,
  splitting: false,
  sourcemap: true,
  loader: { ".wasm": "base64" },
  esbuildOptions(options) {
    // The TS back end is assembly/ with each file of platform/ replaced by its scalar twin.
    options.resolveExtensions = [".scalar.ts", ".ts", ".js"];
  },
});
