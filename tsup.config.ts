import { defineConfig, type Options } from "tsup";
import { bundledLibraries } from "./tools/bundled-libraries";
import { embeddedWasm } from "./tools/embedded-wasm";
import { lowerKernels } from "./tools/plugin";
import { workerSource } from "./tools/worker-source";

// `tsup --env.BUILD debug` makes the build with assertions, which only the tests use. `--dts-only` makes
// the declarations. package.json has a task for each, which clears its old output.
export default defineConfig(({ env, dts }) => {
  const isDebug = env?.BUILD === "debug";
  const full: Options = {
    entry: { index: "src/index.ts", draw: "src/draw/index.ts", tiled: "src/tiled/index.ts", ldtk: "src/ldtk/index.ts" },
    define: { HAS_TS_BACKEND: "true" },
    outDir: isDebug ? "build/debug" : "dist",
    format: isDebug ? ["esm"] : ["esm", "cjs"],
    target: "es2022",
    platform: "neutral",
    // No entry imports another, so that the subpaths work with either main entry.
    splitting: false,
    sourcemap: true,
    esbuildPlugins: [lowerKernels(isDebug), embeddedWasm, workerSource, bundledLibraries],
    esbuildOptions(options) {
      options.alias = {
        "kernels.wasm": `./build/${isDebug ? "debug" : "release"}.wasm`,
        // Its index also loads the predicates that we don't use, and those allocate tables on import.
        "robust-predicates": "./node_modules/robust-predicates/esm/orient2d.js",
      };
    },
  };
  // `graze2d/wasm` shares the main entry's declarations, so that a `World` is one type in both.
  const wasmOnly: Options = { ...full, entry: { wasm: "src/index.ts" }, define: { HAS_TS_BACKEND: "false" } };
  return isDebug || dts ? full : [full, wasmOnly];
});
