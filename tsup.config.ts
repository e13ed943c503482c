import { defineConfig } from "tsup";

export default defineConfig({
  entry: ["src/index.ts"],
  format: ["esm", "cjs"],
  target: "es2022",
  platform: "neutral",
  dts: true,
  clean: true,
  loader: { ".wasm": "base64" },
  // Folds the layout constants into the TS kernels, and keeps names for stack traces.
  minifySyntax: true,
  esbuildOptions(options) {
    // The TS back end is assembly/ with each file of platform/ replaced by its scalar twin.
    options.resolveExtensions = [".scalar.ts", ".ts", ".js"];
  },
});
