// What the shipped JavaScript is like to bundle and to debug.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { runModule } from "../support/node";

const bundled = (contents, minify = true) =>
  buildSync({ stdin: { contents, resolveDir: "." }, bundle: true, minify, format: "esm", write: false }).outputFiles[0];

const MAIN_ENTRIES = ["graze2d", "graze2d/wasm"];

test.each(MAIN_ENTRIES)("a bundle that imports only circle from %s stays under 3 kB gzipped, and works", (entry) => {
  const bundle = bundled(
    `import { circle } from "${entry}"; try { circle(-1); } catch (error) { console.log(error.code); }`,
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

test.each(["js", "cjs"])("each entry's .%s file holds only its own back ends, map code and libraries", (ending) => {
  const contentsOf = (name) => {
    const { metafile, outputFiles } = buildSync({
      entryPoints: [`dist/${name}.${ending}`],
      bundle: true,
      format: "esm",
      write: false,
      metafile: true,
    });
    const files = Object.keys(metafile.inputs).map((path) => path.replace(/^node_modules\/((@[^/]+\/)?[^/]+).*/, "$1"));
    const marks = { wasm: "WebAssembly.Module(", ts: "function stepCrowd(", maps: "allowAbsolute" };
    return [
      ...Object.keys(marks).filter((part) => outputFiles[0].text.includes(marks[part])),
      ...new Set(files.filter((path) => path !== `dist/${name}.${ending}`).sort()),
    ];
  };
  expect(["index", "wasm", "draw", "tiled", "ldtk"].map(contentsOf)).toEqual([
    ["wasm", "ts"],
    ["wasm"],
    [],
    ["maps", "@rgrove/parse-xml", "pako"],
    ["maps"],
  ]);
});

test("the libraries that are bundled keep their licences", () => {
  const noticesIn = (name) =>
    readFileSync(`dist/${name}`, "utf8").match(/! (fzstd|jsonc-parser)(?=\s+(The )?MIT License)/g);
  expect(["tiled.js", "tiled.cjs", "ldtk.js", "ldtk.cjs"].map((name) => noticesIn(name).length)).toEqual([2, 2, 1, 1]);
});

const traceFrom = (entry, flags) =>
  runModule(
    `import { World } from "${entry}";
    try { new World().raycast(0, 0, NaN, 0); } catch (error) { console.log(error.stack); }`,
    flags,
  );

test.each(MAIN_ENTRIES)("a stack trace from %s names our functions, and with source maps their lines", (entry) => {
  expect(traceFrom(entry)).toMatch(/at checkCoordinate [\s\S]*at checkRay [\s\S]*at \w*World\.raycast /);
  const [, line] = /src\/query\/casts\.ts:(\d+)/.exec(traceFrom(entry, ["--enable-source-maps"]));
  expect(readFileSync("src/query/casts.ts", "utf8").split("\n")[line - 1]).toContain("checkCoordinate(");
});

test("the source map has the kernels as they were written", () => {
  const { sources, sourcesContent } = JSON.parse(readFileSync("dist/index.js.map", "utf8"));
  const name = "assembly/convex/sat.ts";
  expect(sourcesContent[sources.indexOf(`../${name}`)]).toBe(readFileSync(name, "utf8"));
});
