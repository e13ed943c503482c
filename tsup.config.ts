import { defineConfig } from "tsup";
import { bundledLibraries } from "./tools/bundled-libraries";
import { sharedMainEntry } from "./tools/main-entry";
import { lowerKernels } from "./tools/plugin";
import { workerSource } from "./tools/worker-source";

// `tsup --env.BUILD debug` makes the build with assertions, which only the tests use. `--dts-only` makes
// the declarations. package.json has a task for each, which clears its old output.
export default defineConfig(({ env }) => {
  const isDebug = env?.BUILD === "debug";
  return {
    entry: { index: "src/index.ts", draw: "src/draw/index.ts", tiled: "src/tiled/index.ts", ldtk: "src/ldtk/index.ts" },
    outDir: isDebug ? "build/debug" : "dist",
    format: isDebug ? ["esm"] : ["esm", "cjs"],
    target: "es2022",
    platform: "neutral",
    splitting: false,
    sourcemap: true,
    loader: { ".wasm": "base64" },
    esbuildPlugins: [lowerKernels(isDebug), workerSource, sharedMainEntry, bundledLibraries],
    esbuildOptions(options) {
      options.alias = {
        "kernels.wasm": `./build/${isDebug ? "debug" : "release"}.wasm`,
        // Its index also loads the predicates that we don't use, and those allocate tables on import.
        "robust-predicates": "./node_modules/robust-predicates/esm/orient2d.js",
      };
    },
  };
});
