// What the shipped JavaScript is like to bundle and to debug.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { runModule } from "../support/node";

const bundled = (contents, minify = true) =>
  buildSync({ stdin: { contents, resolveDir: "." }, bundle: true, minify, format: "esm", write: false }).outputFiles[0];

test("a bundle that imports only circle stays under 3 kB gzipped, and works", () => {
  const bundle = bundled(
    'import { circle } from "graze2d"; try { circle(-1); } catch (error) { console.log(error.code); }',
  );
  expect(gzipSync(bundle.contents).length).toBeLessThan(3000);
  expect(runModule(bundle.text)).toBe("INVALID_SHAPE");
});

test("only a bundle that imports region holds its code", () => {
  const partsIn = (names) => {
    const { text } = bundled(`export { ${names} } from "graze2d";`, false);
    return ["evenodd", "WindingSweep", "BigInt("].map((part) => text.includes(part));
  };
  expect(partsIn("World, polygon")).toEqual([false, false, false]);
  expect(partsIn("region")).toEqual([true, true, true]);
});

test("only a bundle that imports subtract, measure or traceImage holds its code", () => {
  const partsIn = (names) => {
    const { text } = bundled(`export { ${names} } from "graze2d";`, false);
    return [/subtract:|islandsOf/, /measure:|measureRoundHull/, /traceImage:|Simplifier/].map((part) =>
      part.test(text),
    );
  };
  expect(partsIn("World, polygon, region")).toEqual([false, false, false]);
  expect(partsIn("subtract")).toEqual([true, false, false]);
  expect(partsIn("measure")).toEqual([false, true, false]);
  expect(partsIn("traceImage")).toEqual([false, false, true]);
});

test("the main entry loads no map code or library, and the loaders hold no copy of the main entry", () => {
  const filesOf = (entry) => {
    const { metafile } = buildSync({ entryPoints: [entry], bundle: true, format: "esm", write: false, metafile: true });
    return Object.keys(metafile.inputs).map((path) => path.replace(/^node_modules\/((@[^/]+\/)?[^/]+).*/, "$1"));
  };
  const textOf = (files) => files.map((path) => readFileSync(path, "utf8")).join();
  for (const ending of ["js", "cjs"]) {
    const [main, tiled, ldtk] = ["index", "tiled", "ldtk"].map((name) => filesOf(`dist/${name}.${ending}`));
    const librariesIn = (files) => [...new Set(files.filter((path) => !path.startsWith("dist/")))].sort();
    expect([main, tiled, ldtk].map(librariesIn)).toEqual([[], ["@rgrove/parse-xml", "pako"], []]);
    expect([main, [`dist/tiled.${ending}`]].map((files) => textOf(files).includes("firstgid"))).toEqual([false, true]);
    for (const files of [tiled, ldtk]) expect(files).toContain(`dist/index.${ending}`);
  }
});

test("the libraries that are bundled keep their licences", () => {
  const noticesIn = (name) =>
    readFileSync(`dist/${name}`, "utf8").match(/! (fzstd|jsonc-parser)(?=\s+(The )?MIT License)/g);
  expect(["tiled.js", "tiled.cjs", "ldtk.js", "ldtk.cjs"].map((name) => noticesIn(name).length)).toEqual([2, 2, 1, 1]);
});

const PRINT_TRACE = `
  import { World } from "graze2d";
  try { new World().raycast(0, 0, NaN, 0); } catch (error) { console.log(error.stack); }`;

test("a stack trace names our functions", () => {
  expect(runModule(PRINT_TRACE)).toMatch(/at checkCoordinate [\s\S]*at checkRay [\s\S]*at \w*World\.raycast /);
});

test("with source maps, it leads to the line in our sources", () => {
  const [, line] = /src\/query\/casts\.ts:(\d+)/.exec(runModule(PRINT_TRACE, ["--enable-source-maps"]));
  expect(readFileSync("src/query/casts.ts", "utf8").split("\n")[line - 1]).toContain("checkCoordinate(");
});

test("the source map has the kernels as they were written", () => {
  const { sources, sourcesContent } = JSON.parse(readFileSync("dist/index.js.map", "utf8"));
  const name = "assembly/convex/sat.ts";
  expect(sourcesContent[sources.indexOf(`../${name}`)]).toBe(readFileSync(name, "utf8"));
});
