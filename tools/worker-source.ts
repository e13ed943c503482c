// The esbuild plugin that bundles the workers' script into a string, so that users have no second file to serve.

import { build, type Plugin } from "esbuild";

export const workerSource: Plugin = {
  name: "worker-source",
  setup(outer) {
    outer.onResolve({ filter: /^worker\.js$/ }, ({ path }) => ({ path, namespace: "worker-source" }));
    outer.onLoad({ filter: /.*/, namespace: "worker-source" }, async () => {
      const { outputFiles } = await build({
        entryPoints: ["src/threads/worker.ts"],
        bundle: true,
        format: "iife",
        target: "es2022",
        write: false,
      });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};
