// What a contributor relies on: the manual's walk-through, the rules on layers, and the debug build.

import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runModule } from "../support/node";
import { copyOfSources } from "./copy";

test("the query that architecture.md adds builds, and passes its test", () => {
  const { pathOf, npm } = copyOfSources();
  const blocks = [
    ...readFileSync("docs/architecture.md", "utf8").matchAll(/```ts\n\/\/ ([\w/.]+)(, in the class)?\n([\s\S]*?)```/g),
  ];
  for (const [, name, isInClass, code] of blocks) {
    if (isInClass)
      writeFileSync(pathOf(name), readFileSync(pathOf(name), "utf8").replace(/}\n\nimport|}\n(?=import)/, `${code}$&`));
    else appendFileSync(pathOf(name), code);
  }
  expect(npm("exec", "tsc")).toMatchObject({ status: 0 });
  expect(npm("run", "test:debug")).toMatchObject({ status: 0, output: expect.stringMatching(/Tests +2 passed/) });
});

test("the lint refuses an import from a higher layer, past the ABI, or in a cycle", () => {
  const { pathOf, npm } = copyOfSources();
  const faults = {
    "assembly/geometry/measure.ts": 'export { world } from "../world/world";',
    "src/store/table.ts": 'export type { Hit } from "../query/hit";',
    "src/query/filter.ts": 'export { FAR } from "../../assembly/core/math";',
    "src/draw/svg.ts": 'export type { Geometry } from "../shapes/geometry";',
  };
  for (const [name, line] of Object.entries(faults)) appendFileSync(pathOf(name), `${line}\n`);
  appendFileSync(
    pathOf("assembly/query/hit.ts"),
    'import { castRay } from "./raycast";\nexport const cast = castRay;\n',
  );
  const { output } = npm(
    "exec",
    "--",
    "biome",
    "lint",
    "--vcs-enabled=false",
    "--max-diagnostics=none",
    "assembly",
    "src",
  );
  const refused = (rule) =>
    [...output.matchAll(new RegExp(`^(\\S+?):\\d+:\\d+ lint/\\w+/${rule}`, "gm"))].map(([, name]) => name);
  expect(refused("noRestrictedImports").sort()).toEqual(Object.keys(faults).sort());
  expect(refused("noImportCycles")).toContain("assembly/query/hit.ts");
});

test("the build refuses each use of a struct that it can't lower, and says where", () => {
  const { pathOf, npm } = copyOfSources();
  const faults = [
    [
      "assembly/geometry/primitives.ts",
      "@unmanaged\nclass Odd { twice(): f64 { return 2; } }",
      "a struct has only plain",
    ],
    ["assembly/geometry/hull.ts", "@unmanaged\nclass Odd { name: string; }", "a field can't have the type string"],
    ["assembly/geometry/manifold.ts", "export const odd = new Manifold();", "a struct is an address"],
    [
      "assembly/geometry/chord.ts",
      "export function odd({ enter }: Chord): f64 { return enter; }",
      "a struct is an address",
    ],
    ["assembly/geometry/sat.ts", "export const odd = changetype<SatPair>(8);", "only core/ handles addresses"],
    ["src/query/hit.ts", "export const odd = (hit: HitRecord) => hit.x;", "say whose memory holds the struct"],
  ];
  for (const [name, code] of faults) appendFileSync(pathOf(name), `${code}\n`);
  const { status, output } = npm("exec", "--", "tsup", "--env.BUILD", "debug");
  expect(status).toBe(1);
  for (const [name, , reason] of faults) expect(output).toMatch(new RegExp(`${name}:\\d+: ${reason}`));
});

test("the debug build catches a query that writes to the world or past an array, on both back ends", () => {
  const { pathOf, npm } = copyOfSources();
  const path = pathOf("assembly/query/point.ts");
  const faults = `
    if (x === 1) positionOf(0).x = 5;
    if (x === 2) pushI32s(4)[99] = 0;
    if (x === 3) {
      const first = pushI32s(4);
      pushI32s(4);
      first[4] = 0;
      pop(first);
    }`;
  const imports = 'import { pushI32s } from "../core/arrays";\nimport { positionOf } from "../world/columns";\n';
  writeFileSync(
    path,
    imports + readFileSync(path, "utf8").replace("const noise = pointNoise(x, y, 0);", `$&${faults}`),
  );
  expect(npm("run", "build:debug")).toMatchObject({ status: 0 });
  const printed = runModule(`
    import { circle, World } from ${JSON.stringify(pathOf("build/debug/index.js"))};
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
