// The esbuild plugin that turns assembly/ into the TS back end.

import { basename, resolve } from "node:path";
import type { Plugin } from "esbuild";
import ts from "typescript";
import { lower } from "./lower";

function loadProgram(): ts.Program {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, resolve("."));
  return ts.createProgram(fileNames, options);
}

export function lowerKernels(isDebug: boolean): Plugin {
  const settings = { runtimePath: resolve("assembly/core/runtime.ts"), isDebug };
  let program: ts.Program | undefined;
  /** Each format and each entry asks for the same files. */
  const lowered = new Map<string, string>();

  function lowerFile(path: string): string {
    program ??= loadProgram();
    const text = lower(program.getSourceFile(path) as ts.SourceFile, program.getTypeChecker(), settings);
    const map = text.generateMap({ source: basename(path), includeContent: true, hires: "boundary" });
    return `${text}\n//# sourceMappingURL=${map.toUrl()}`;
  }

  return {
    name: "lower-kernels",
    setup(build) {
      // A file with a scalar twin is for wasm alone.
      build.initialOptions.resolveExtensions = [".scalar.ts", ".ts", ".js"];
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        if (!lowered.has(path)) lowered.set(path, lowerFile(path));
        return { contents: lowered.get(path), loader: "ts" };
      });
    },
  };
}
