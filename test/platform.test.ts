import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { runInNewContext } from "node:vm";
import * as graze from "graze2d";
import { expect, test } from "vitest";
import { runModule } from "./support/node";

const DECLARATIONS = readdirSync("dist")
  .filter((name) => name.endsWith(".d.ts"))
  .map((name) => readFileSync(`dist/${name}`, "utf8"))
  .join("\n");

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

test("the CJS build has the same exports, and takes the ESM build's shapes", () => {
  const required = createRequire(import.meta.url)("graze2d");
  expect(Object.keys(required).sort()).toEqual(Object.keys(graze).sort());
  expect(required.overlaps(graze.circle(1), {}, graze.rect(0, 0, 1, 1), {})).toBe(true);
  expect(graze.distance(required.region([[0, 0, 4, 4, 4, 0, 0, 4]]), {}, graze.point(), { x: 7 }).distance).toBe(3);
});

test("a Float32Array from another realm gets the same allowance for rounding", () => {
  const Foreign = runInNewContext("Float32Array");
  // Rounding to f32 puts the second vertex inside the edge.
  const vertices = [0, 0, 2, 2 / 3, 3, 1, 0, 1, 0, 0.5, 1, 0.5, 0, 2].map((value) => value + 10000.5);
  const countOf = (list) => graze.batch.polygons(list, [0, 4, 7]).count;
  expect(() => countOf(vertices.map(Math.fround))).toThrow(/not convex/);
  expect(countOf(new Foreign(vertices))).toBe(1);
});

test("the declarations mention no internals", () => {
  const declarations = DECLARATIONS.replace(/\/\*\*[\s\S]*?\*\//g, "");
  expect(declarations).toContain("declare class World");
  expect(declarations).not.toMatch(/WebAssembly|\b(i32|f64|Heap|WorldState|Geometry)\b/);
});

test("the simulation takes flags, and explains bad ones", () => {
  const simulate = (...flags) =>
    spawnSync(process.execPath, ["--import", "tsx", "examples/simulate.ts", ...flags], { encoding: "utf8" });
  expect(simulate("--scene", "boxes", "--count", "500", "--frames", "3", "--threads", "3").stdout).toMatch(
    /boxes: 500 bodies[\s\S]*wasm +3 threads[\s\S]*ts +1 thread [\s\S]*agree/,
  );
  expect(simulate("--count", "many")).toMatchObject({ status: 1, stderr: expect.stringContaining("--count must be") });
});

test("the rooms example passes snapshots through a worker pool", () => {
  const { stdout } = spawnSync(process.execPath, ["--import", "tsx", "examples/rooms/main.ts", "3", "2"], {
    encoding: "utf8",
  });
  const [first, second] = [...stdout.matchAll(/3 rooms on \d+ threads, (\d+) meetings/g)].map(([, count]) =>
    Number(count),
  );
  expect([first > 100, second > first]).toEqual([true, true]);
});

test("the exports are the documented ones, each with a doc comment", () => {
  const reference = readFileSync("docs/api.md", "utf8");
  for (const name of [...Object.keys(graze), ...Object.getOwnPropertyNames(graze.World.prototype).slice(1)]) {
    expect(reference).toMatch(new RegExp(`[\`.]${name}\\b`));
  }
  expect(DECLARATIONS.match(/(?<!\*\/\n)^(declare (class|function|const(?! opaque))|interface|type) \w+/gm)).toBeNull();
});
