// The esbuild plugin that makes another entry point import the main one, where it would bundle a second copy.

import type { Plugin } from "esbuild";

export const sharedMainEntry: Plugin = {
  name: "shared-main-entry",
  setup(build) {
    const path = build.initialOptions.format === "cjs" ? "./index.cjs" : "./index.js";
    build.onResolve({ filter: /^\.\.\/index$/ }, () => ({ path, external: true }));
  },
};
