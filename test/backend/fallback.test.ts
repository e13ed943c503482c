// Where there is no wasm.

import { expect, test } from "vitest";
import { GOLDEN_HASH } from "../support/golden.js";
import { intGrid, ldtkLevel, ldtkProject } from "../support/ldtk";
import { runModule } from "../support/node";
import { shapedTile, tiledMap, tileLayer, tileset, toXml } from "../support/tiled";

const SAMPLE = `
  import { World, batch, box, capsule, collide, distance, ellipse } from "graze2d";
  const world = new World();
  for (let i = 0; i < 9; i++) world.add(i % 2 ? box(4, 2) : ellipse(3, 1), { x: i, angle: i });
  const pair = [capsule(0, 0, 3, 1, 1), { angle: 1 }, ellipse(3, 1)];
  let refusal;
  try { new World({ backend: "wasm" }); } catch (error) { refusal = error.code; }
  const results = [[...world.detect()], collide(...pair, { x: 1 }), distance(...pair, { x: 9 }), [...batch.circles([0, 0, 1, 1, 1, 1])]];
  console.log(JSON.stringify({ backend: world.backend, refusal, results }));
`;

test("the TS back end takes over under --jitless, with the same answers", () => {
  const normal = JSON.parse(runModule(SAMPLE));
  expect(normal).toEqual({ backend: "wasm", results: expect.any(Array) });
  expect(JSON.parse(runModule(SAMPLE, ["--jitless"]))).toEqual({
    backend: "ts",
    refusal: "BACKEND_UNAVAILABLE",
    results: normal.results,
  });
});

/** Of what Node has, all that Hermes 0.12 lacks and that a library might use. */
const NOT_IN_HERMES = {
  globalThis: `AggregateError Atomics FinalizationRegistry Intl SharedArrayBuffer TextDecoder TextEncoder URL WeakRef
    WebAssembly atob btoa performance queueMicrotask structuredClone`,
  "Array.prototype": "at toReversed toSorted toSpliced with",
  "Object.getPrototypeOf(Uint8Array.prototype)": "at toReversed toSorted with",
  "String.prototype": "at isWellFormed toWellFormed",
  Promise: "allSettled any",
};

test("the simulation, the loaders and draw need nothing that Hermes lacks", () => {
  const deletions = Object.entries(NOT_IN_HERMES).flatMap(([owner, names]) =>
    names.split(/\s+/).map((name) => `delete ${owner}.${name};`),
  );
  const files = {
    "cave.tmx": toXml(tiledMap([tileLayer("Rock", [[0, 1]])], { tilesets: [{ firstgid: 1, source: "rock.tsx" }] })),
    "rock.tsx": toXml(tileset({ type: "tileset", tiles: [shapedTile(0, { y: 4, width: 16, height: 12 })] })),
    "game.ldtk": ldtkProject([ldtkLevel("Hall", [intGrid([[0, 1]])])]),
  };
  const printed = runModule(`
    import { createRequire } from "node:module";
    import { goldenHash } from "./test/support/golden.js";
    const require = createRequire(process.cwd() + "/");
    ${deletions.join("\n")}
    const entries = ["", "/draw", "/tiled", "/ldtk"].map((name) => require("graze2d" + name));
    const g = Object.assign({}, ...entries);
    const world = new g.World();
    const read = (path) => (${JSON.stringify(files)})[path];
    g.addTiled(world, await g.loadTiled("cave.tmx", { read }), { y: 100 });
    g.addLdtk(world, await g.loadLdtk("game.ldtk", { read }), { y: 200 });
    const floors = world.raycastAll(24, 50, 0, 500).map(({ y }) => Math.round(y));
    console.log(world.backend, goldenHash(g, "auto").hash, floors.join(), g.toSVG(world).slice(0, 4));`);
  expect(printed).toBe(`ts ${GOLDEN_HASH} 104,200 <svg`);
});
