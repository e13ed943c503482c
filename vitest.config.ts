import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

// Tests import "graze2d", which resolves to the built package, as it does for users. The modes are:
//
//   long        the soaks at full length, and every view of a scene on both back ends
//   debug       the build with assertions, on the plain view of a scene, and on TS only where a test compares back ends
//   long-debug  both

/** They have configurations of their own. */
const OTHER_SUITES = ["test/browser/**", "test/package/**"];
/** They would not use the debug build. */
const ON_RELEASE_BUILD = ["docs/*", "examples/*", "backend/{fallback,wasm}*", "world/memory*", "threads/process*"];
const PLAIN_ON_WASM = /^(?!.*(on ts\b|(mirrored|rotated|scale|origin), on wasm))/;

const DEBUG = {
  exclude: [...OTHER_SUITES, ...ON_RELEASE_BUILD.map((files) => `test/${files}`)],
  alias: [
    { find: /^graze2d$/, replacement: resolve("build/debug/index.js") },
    { find: /^graze2d\/(draw|tiled|ldtk)$/, replacement: resolve("build/debug/$1.js") },
  ],
};

export default defineConfig(({ mode }) => ({
  test: {
    include: ["test/*/*.test.ts"],
    exclude: OTHER_SUITES,
    setupFiles: ["test/support/setup.ts"],
    // It only catches hangs. The debug build takes four times as long, and CI runs it beside the browsers.
    testTimeout: /long|debug/.test(mode) ? 600_000 : 120_000,
    maxWorkers: availableParallelism(),
    // A worker keeps the library from file to file, and so compiles and warms it only once.
    isolate: false,
    // Node loads the build itself, as it does for users.
    server: { deps: { external: [/\/(dist|build\/debug)\/\w+\.js$/] } },
    ...(mode.endsWith("debug") && DEBUG),
    ...(mode === "debug" && { testNamePattern: PLAIN_ON_WASM }),
  },
}));
