// What a contributor relies on: the manual's walk-through, the rules on layers, and the debug build.

import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { runModule } from "../support/node";
import { copyOfSources } from "./copy";

test("the lint refuses an import from a higher layer, or past the ABI or the public API", () => {
  const { append, npm } = copyOfSources();
  const faults = [
    ["assembly/geometry/measure.ts", 'export { world } from "../world/world";', "imports-only-lower-layers"],
    ["assembly/mover/path.ts", 'export * from "../pushing/pusher";', "imports-only-lower-layers"],
    ["src/store/blocks.ts", 'export type { Hit } from "../query/hit";', "imports-only-lower-layers"],
    ["bench/scenes/random.ts", 'export * from "../measure/timing";', "imports-only-lower-layers"],
    ["src/query/filter.ts", 'export { FAR } from "../../assembly/math/math";', "facade-imports-only-the-abi"],
    ["src/draw/svg.ts", 'export type { Geometry } from "../shapes/geometry";', "drawing-uses-only-public-types"],
    ["src/ldtk/pick.ts", 'export * from "../tiled/affine";', "loaders-use-only-the-public-api"],
    ["test/support/mode.ts", 'export * from "../../src/errors";', "uses-only-the-built-package"],
  ];
  for (const [name, line] of faults) append(name, `${line}\n`);
  const { status, output } = npm("run", "lint:layers");
  const refused = [...output.matchAll(/error ([\w-]+): (\S+)/g)].map(([, rule, name]) => `${name} ${rule}`);
  expect(status).not.toBe(0);
  expect(refused.sort()).toEqual(faults.map(([name, , rule]) => `${name} ${rule}`).sort());
});

test("the lint refuses a folder that is not listed, or has more than 20 files besides scalar twins", () => {
  const { append, npm } = copyOfSources();
  for (const name of ["assembly/misc/odd.ts", "test/fixes/odd.test.ts", "test/draw/twin.scalar.ts"]) append(name, "");
  for (let i = 0; i < 20; i++) for (const folder of ["draw", "world"]) append(`test/${folder}/${i}.test.ts`, "");
  append("test/world/last.test.ts", "");
  const { status, output } = npm("run", "lint:layers");
  expect(status).not.toBe(0);
  expect(output.match(/\w+\/\w+ (is not a listed folder|has more than 20 files)/g).sort()).toEqual([
    "assembly/misc is not a listed folder",
    "test/fixes is not a listed folder",
    "test/world has more than 20 files",
  ]);
});

test("the lint refuses an import cycle", () => {
  const { append, npm } = copyOfSources();
  append("assembly/query/hit.ts", 'import { castRay } from "./raycast";\nexport const cast = castRay;\n');
  const { output } = npm("exec", "--", "biome", "lint", "--vcs-enabled=false", "--max-diagnostics=none", "assembly");
  expect(output).toMatch(/^assembly\/query\/hit\.ts:\d+:\d+ lint\/\w+\/noImportCycles/m);
});

test("the build refuses each use of a struct that it can't lower, and says where", () => {
  const { append, npm } = copyOfSources();
  const faults = [
    [
      "assembly/geometry/primitives.ts",
      "@unmanaged\nclass Odd { twice(): f64 { return 2; } }",
      "a struct has only plain",
    ],
    ["assembly/geometry/hull.ts", "@unmanaged\nclass Odd { name: string; }", "a field can't have the type string"],
    ["assembly/convex/manifold.ts", "export const odd = new Manifold();", "a struct is an address"],
    [
      "assembly/geometry/chord.ts",
      "export function odd({ enter }: Chord): f64 { return enter; }",
      "a struct is an address",
    ],
    ["assembly/convex/sat.ts", "export const odd = changetype<SatPair>(8);", "only core/ handles addresses"],
    ["src/query/hit.ts", "export const odd = (hit: HitRecord) => hit.x;", "say whose memory holds the struct"],
  ];
  for (const [name, code] of faults) append(name, `${code}\n`);
  const { status, output } = npm("exec", "--", "tsup", "--env.BUILD", "debug");
  expect(status).toBe(1);
  for (const [name, , reason] of faults) expect(output).toMatch(new RegExp(`${name}:\\d+: ${reason}`));
});

/** Each goes wrong at one x. */
const FAULTS_OF_A_POINT_QUERY = `
  if (x === 1) positionOf(0).x = 5;
  if (x === 2) allocI32s(4)[99] = 0;
  if (x === 3) {
    const first = allocI32s(4);
    allocI32s(4);
    first[4] = 0;
    release(first);
  }`;

describe("a debug build of changed sources", () => {
  let copy;

  beforeAll(() => {
    copy = copyOfSources();
    const manual = readFileSync("docs/architecture.md", "utf8");
    for (const [, name, isInClass, code] of manual.matchAll(/```ts\n\/\/ ([\w/.]+)(, in the class)?\n([\s\S]*?)```/g)) {
      if (isInClass) copy.replace(name, /}\n\nimport|}\n(?=import)/, `${code}$&`);
      else copy.append(name, code);
    }
    const path = "assembly/query/point.ts";
    copy.append(path, 'import { allocI32s } from "../core/arrays";\nimport { positionOf } from "../world/columns";\n');
    copy.replace(path, "const noise = pointNoise(x, y, 0);", `$&${FAULTS_OF_A_POINT_QUERY}`);
    // Optimising would take most of the time.
    copy.replace("asconfig.json", '"optimizeLevel": 2', '"optimizeLevel": 0');
    expect(copy.npm("run", "build:debug")).toMatchObject({ status: 0 });
  });

  test("has the query that architecture.md adds, which passes its test", () => {
    expect(copy.npm("exec", "tsc")).toMatchObject({ status: 0 });
    expect(copy.npm("exec", "--", "vitest", "run", "--mode", "long-debug")).toMatchObject({
      status: 0,
      output: expect.stringMatching(/Tests +2 passed/),
    });
  });

  test("catches a query that writes to the world or past an array, on both back ends", () => {
    const printed = runModule(`
      import { circle, World } from ${JSON.stringify(copy.pathOf("build/debug/index.js"))};
      for (const backend of ["wasm", "ts"]) {
        const world = new World({ backend });
        world.add(circle(9));
        for (const x of [0, 1, 2, 3]) try { console.log(world.queryPoint(x, 0).join()); } catch (error) { console.log(error.message); }
      }`);
    const messages = [
      "reading the world wrote nothing to it",
      "an element lies within its region",
      "nothing was written past a temporary",
    ];
    const expected = ["0", ...messages.map((message) => `Assertion failed: ${message}`)];
    expect(printed.split("\n")).toEqual([...expected, ...expected]);
  });
});
