// Installs the package outside the checkout, as users do, and uses it every way they might.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { createServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../browser/browsers";
import { intGrid, ldtkLevel, ldtkProject } from "../support/ldtk";
import { shapedTile, tiledMap, tileLayer, tileset, toXml } from "../support/tiled";

const folder = mkdtempSync(join(tmpdir(), "graze2d-install-"));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
const tool = (name) => resolve("node_modules/.bin", name);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** What a program takes from each entry, with `main` for its `World`. */
const namesFor = (main) => ({
  [main]: "World, circle",
  "graze2d/draw": "toSVG",
  "graze2d/tiled": "addTiled, loadTiled",
  "graze2d/ldtk": "addLdtk, loadLdtk",
});
/** `maps` is the way to the folder of the maps. */
const use = (maps) => `
const world = new World({ threads: 2 });
world.add(circle(2));
world.add(circle(2), { x: 3 });
Promise.all([loadTiled("${maps}cave.tmx"), loadLdtk("${maps}game.ldtk"), world.threadsReady]).then(([map, project]) => {
  addTiled(world, map, { y: 100 });
  addLdtk(world, project, { y: 200 });
  const floors = world.raycastAll(24, 50, 0, 500).map(({ y }) => Math.round(y));
  console.log(world.backend, world.threads, world.detect().depth[0], toSVG(world).slice(0, 4), floors.join());
});
`;
const PRINTED = "wasm 2 1 <svg 104,200";
/** Each main entry, by the name of the files that use it. */
const MAIN_ENTRIES = { index: "graze2d", wasm: "graze2d/wasm" };

function programsFor([name, main]) {
  const linesOf = (write) => Object.entries(namesFor(main)).map(write).join("\n");
  const imports = linesOf(([entry, names]) => `import { ${names} } from "${entry}";`);
  const requires = linesOf(([entry, names]) => `const { ${names} } = require("${entry}");`);
  return [
    [`${name}.mjs`, imports + use("public/")],
    [`${name}.cjs`, requires + use("public/")],
    [`typed-${name}.mts`, imports + use("public/")],
    [`typed-${name}.cts`, imports + use("public/")],
    [`${name}-page.js`, imports + use("")],
  ];
}

const data = deflateSync(Uint32Array.of(0, 1)).toString("base64");
const ROCK = tileLayer("Rock", [[0, 1]], { encoding: "base64", compression: "zlib", data });
const FILES = {
  "package.json": "{}",
  ...Object.fromEntries(Object.entries(MAIN_ENTRIES).flatMap(programsFor)),
  "index.html": `<link rel="icon" href="data:,">
    <script type="module">location.search === "?wasm" ? import("./wasm-page.js") : import("./index-page.js");</script>`,
  "public/cave.tmx": toXml(tiledMap([ROCK], { tilesets: [{ firstgid: 1, source: "rock.tsx" }] })),
  "public/rock.tsx": toXml(tileset({ type: "tileset", tiles: [shapedTile(0, { y: 4, width: 16, height: 12 })] })),
  "public/game.ldtk": JSON.stringify(ldtkProject([ldtkLevel("Hall", null, { externalRelPath: "Hall.ldtkl" })])),
  "public/Hall.ldtkl": JSON.stringify(ldtkLevel("Hall", [intGrid([[0, 1]])])),
  "tsconfig.json": JSON.stringify({
    exclude: ["public"],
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

/** The headers are only for the threads. */
const SERVER = {
  host: "127.0.0.1",
  port: 0,
  headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
};
const VITE_SERVERS = {
  "dev server": async (config) => (await createServer(config)).listen(),
  build(config) {
    run(config.root, tool("vite"), "build");
    return preview(config);
  },
};

test("the README installs the file that npm pack writes", () => {
  const { name, version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(readFileSync("README.md", "utf8")).toContain(`/${name}-${version}.tgz`);
});

describe.each(Object.keys(SOURCES))("installed from %s", (source) => {
  const project = join(folder, source.replaceAll(" ", "-"));

  beforeAll(() => {
    mkdirSync(join(project, "public"), { recursive: true });
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(project, name), text);
    run(project, "npm", "install", "--no-audit", SOURCES[source]());
  });

  test.each(["index.mjs", "index.cjs", "wasm.mjs", "wasm.cjs"])("%s runs", (file) => {
    expect(run(project, process.execPath, file)).toBe(PRINTED);
  });

  test("it type-checks without DOM types", () => expect(run(project, tool("tsc"))).toBe(""));

  test("it brings no engine with it", () => {
    const installed = readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."));
    expect(installed).toEqual(["@rgrove", "graze2d", "pako"]);
  });

  test.each(Object.keys(VITE_SERVERS))(
    "both entries run in a page of Vite's %s, with no configuration",
    async (kind) => {
      const server = await VITE_SERVERS[kind]({ root: project, logLevel: "error", server: SERVER, preview: SERVER });
      const browser = await launchChromium();
      onTestFinished(() => browser.close().then(() => server.close()));
      for (const name of Object.keys(MAIN_ENTRIES)) {
        const page = await browser.newPage();
        const printed = [];
        page.on("console", (message) => printed.push(message.text()));
        page.on("pageerror", (error) => printed.push(error.message));
        await page.goto(`${server.resolvedUrls.local[0]}?${name}`);
        await expect.poll(() => printed, { timeout: 60_000 }).toContain(PRINTED);
      }
    },
  );
});
