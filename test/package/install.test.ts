// Installs the package outside the checkout, as users do, and uses it every way they might.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "graze2d-install-"));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
const tool = (name) => resolve("node_modules/.bin", name);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const USE = `
const world = new World({ threads: 2 });
world.add(circle(2));
world.add(circle(2), { x: 3 });
world.threadsReady.then(() => {
  console.log(world.backend, world.threads, world.detect().depth[0], toSVG(world).slice(0, 4));
});
`;
const IMPORTS = `import { World, circle } from "graze2d";\nimport { toSVG } from "graze2d/draw";\n${USE}`;
const FILES = {
  "package.json": "{}",
  "main.mjs": IMPORTS,
  "main.cjs": `const { World, circle } = require("graze2d");\nconst { toSVG } = require("graze2d/draw");\n${USE}`,
  "typed.mts": IMPORTS,
  "typed.cts": IMPORTS,
  "index.html": '<script type="module" src="./main.mjs"></script>',
  "tsconfig.json": JSON.stringify({
    compilerOptions: {
      strict: true,
      noEmit: true,
      module: "node16",
      lib: ["ES2022"],
      types: ["node"],
      typeRoots: [resolve("node_modules/@types")],
    },
  }),
};

const SOURCES = {
  "npm pack": () => join(folder, run(".", "npm", "pack", "--silent", "--pack-destination", folder).split("\n").at(-1)),
  // This takes the last commit, not the working tree.
  "a git URL": () => `git+${pathToFileURL(resolve("."))}`,
};

describe.each(Object.keys(SOURCES))("installed from %s", (source) => {
  const project = join(folder, source.replaceAll(" ", "-"));

  beforeAll(() => {
    mkdirSync(project);
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(project, name), text);
    run(project, "npm", "install", "--no-audit", SOURCES[source]());
  });

  test.each(["main.mjs", "main.cjs"])("%s runs", (file) =>
    expect(run(project, process.execPath, file)).toBe("wasm 2 1 <svg"),
  );

  test("it type-checks without DOM types", () => expect(run(project, tool("tsc"))).toBe(""));

  test("Vite bundles it with no configuration", () => {
    run(project, tool("vite"), "build");
    const [bundle] = readdirSync(join(project, "dist/assets"));
    writeFileSync(
      join(project, "bundled.mjs"),
      `globalThis.document = { createElement: () => ({ relList: { supports: () => true } }) };\nawait import("./dist/assets/${bundle}");`,
    );
    writeFileSync(join(project, "dist/package.json"), '{ "type": "module" }');
    expect(run(project, process.execPath, "bundled.mjs")).toBe("wasm 2 1 <svg");
  });
});
