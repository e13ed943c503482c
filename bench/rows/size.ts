import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import type { Row } from "./row";

/** Kilobytes of a module that has one export statement, once it is bundled, minified and gzipped. */
function bundledKb(contents: string): number {
  const resolveDir = fileURLToPath(new URL("..", import.meta.url));
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000;
}

export function size(): Row[] {
  const rapier = { name: "Rapier", value: bundledKb('export * from "@dimforge/rapier2d-simd-compat"') };
  return [
    {
      name: "the main entry, minified and gzipped",
      value: bundledKb('export * from "../dist/index.js"'),
      unit: "kB",
      against: rapier,
    },
    {
      name: "only `circle`, minified and gzipped",
      value: bundledKb('export { circle } from "../dist/index.js"'),
      unit: "kB",
    },
  ];
}
