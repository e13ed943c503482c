import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

// Tests import "graze2d", which resolves to the built package, as it does for users.
// With `--mode debug` it is the build with assertions. Tests that start a process of their own would not use that.
const IN_OTHER_PROCESSES = ["docs", "platform", "hard-use", "threads-in-node"].map((name) => `test/${name}.test.ts`);

const DEBUG = {
  // The reference is held to the declarations, which this build lacks.
  exclude: [...IN_OTHER_PROCESSES, "test/reference.test.ts"],
  // With assertions the long scenes take minutes. Two run in one of their views each, and the soak is left out.
  testNamePattern: /^(?!.*(a crowd settles|circles chase|the soak script))|plain, on wasm|rooms on wasm/,
  alias: [
    { find: /^graze2d$/, replacement: resolve("build/debug/index.js") },
    { find: /^graze2d\/(draw|tiled|ldtk)$/, replacement: resolve("build/debug/$1.js") },
  ],
  // Node loads the build itself, as it does the package.
  server: { deps: { external: [/build\/debug/] } },
};

export default defineConfig(({ mode }) => ({
  test: {
    include: ["test/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 120_000,
    ...(mode === "debug" && DEBUG),
  },
}));
