// Loading maps with a real page's fetch: at file:, as in Electron, and through redirects.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { folderOf, redirects, requests, servedPath, serveMaps, urlOf } from "../support/map-files";
import { shapedTile, tiledMap, tileLayer, tileset, toXml } from "../support/tiled";
import { launchChromium } from "./browsers";

serveMaps();

const SCRIPT = `
  import { World } from "graze2d";
  import { addTiled, loadTiled } from "graze2d/tiled";
  globalThis.floorOf = (location, options) =>
    loadTiled(location, options).then((map) => {
      const world = new World();
      addTiled(world, map);
      return Math.round(world.raycast(8, -9, 0, 99).y);
    }, (error) => error.message);`;

const folder = folderOf({
  "index.html": '<!doctype html><link rel="icon" href="data:,"><script src="game.js"></script>',
  "maps/cave.tmx": toXml(
    tiledMap([tileLayer("Rock", [[1]])], { tilesets: [{ firstgid: 1, source: "../art/rock #1.tsj" }] }),
  ),
  "art/rock #1.tsj": tileset({ tiles: [shapedTile(0, { y: 4, width: 16, height: 12 })] }),
});

let browser;
beforeAll(async () => {
  const { outputFiles } = buildSync({ stdin: { contents: SCRIPT, resolveDir: "." }, bundle: true, write: false });
  writeFileSync(join(folder, "game.js"), outputFiles[0].text);
  // Electron lets its pages fetch files by default.
  browser = await launchChromium(["--allow-file-access-from-files"]);
});
afterAll(() => browser?.close());

async function loaderAt(url) {
  const page = await browser.newPage();
  await page.goto(String(url));
  return (...args) => page.evaluate((args) => globalThis.floorOf(...args), args);
}

test.each([
  ["file:", pathToFileURL],
  ["http:", urlOf],
])("a page at %s loads a map beside it, within a root", async (_, locate) => {
  const floorOf = await loaderAt(locate(join(folder, "index.html")));
  expect([await floorOf("maps/cave.tmx"), await floorOf("maps/cave.tmx", { root: "." })]).toEqual([4, 4]);
  expect(await floorOf("maps/cave.tmx", { root: "maps" })).toMatch(/rock%20%231\.tsj: .*outside the root/);
  expect(await floorOf("maps/missing.tmx")).toMatch(/missing\.tmx: the file can't be read/);
});

test("a page follows a redirect to its new base, but none when there is a root", async () => {
  const floorOf = await loaderAt(urlOf(join(folder, "index.html")));
  redirects.set(servedPath(join(folder, "latest")), "maps/cave.tmx");
  expect(await floorOf("latest", { root: "." })).toMatch(/it is redirected, and a page can't check that/);
  expect(requests.filter((url) => url.endsWith("cave.tmx"))).toEqual([]);
  expect(await floorOf("latest")).toBe(4);
});
