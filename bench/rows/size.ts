// What a program that finds the contact of two circles costs to download and to start, with each library.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { sampleOf } from "../measure/timing";
import type { Row } from "./row";

interface Program {
  /** What it imports from each module, as a list between braces. */
  readonly imports: Record<string, string>;
  readonly body: string;
}

const graze = (file: string): Program => ({
  imports: { [`../dist/${file}`]: "World, circle" },
  body: "const world = new World(); world.add(circle(1)); world.add(circle(1)); world.detect();",
});

export const PROGRAMS: Record<string, Program> = {
  "`graze2d`": graze("index.js"),
  "`graze2d/wasm`": graze("wasm.js"),
  Rapier: {
    imports: { "@dimforge/rapier2d-simd-compat": "default as R" },
    body: `await R.init();
      const world = new R.World({ x: 0, y: 0 });
      for (let i = 0; i < 2; i++)
        world.createCollider(R.ColliderDesc.ball(1), world.createRigidBody(R.RigidBodyDesc.dynamic()));
      world.step();`,
  },
  "Flatbush + SAT.js": {
    imports: { flatbush: "default as Flatbush", sat: "default as SAT" },
    body: `const index = new Flatbush(1); index.add(-1, -1, 1, 1); index.finish(); index.search(-1, -1, 1, 1);
      SAT.testCircleCircle(new SAT.Circle(undefined, 1), new SAT.Circle(undefined, 1), new SAT.Response());`,
  },
};

const BENCH_FOLDER = fileURLToPath(new URL("..", import.meta.url));
const START_UP_TURNS = 31;

/** Kilobytes, once it is bundled, minified and gzipped. */
function bundledKb({ imports, body }: Program): number {
  const lines = Object.entries(imports).map(([path, names]) => `import { ${names} } from "${path}";`);
  const { outputFiles } = buildSync({
    stdin: { contents: lines.join("") + body, resolveDir: BENCH_FOLDER },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000;
}

/** From before its first import to its end, in a new Node process. */
function startUpMs({ imports, body }: Program): number {
  const lines = Object.entries(imports).map(
    ([path, names]) => `const { ${names.replace(" as", ":")} } = await import("${path}");`,
  );
  const script = `const start = performance.now(); ${lines.join("")} ${body} console.log(performance.now() - start);`;
  const flags = ["--input-type=module", "-e", script];
  return Number(execFileSync(process.execPath, flags, { cwd: BENCH_FOLDER, stdio: "pipe" }));
}

export function size(): Row[] {
  const circleOnly = { imports: { "../dist/index.js": "circle" }, body: "console.log(circle(1));" };
  return Object.entries({ ...PROGRAMS, "only `circle`": circleOnly }).map(([name, program]) => ({
    name: `download of ${name}`,
    value: bundledKb(program),
    unit: "kB",
  }));
}

export function startUp(): Row[] {
  const turns = Array.from({ length: START_UP_TURNS }, () => Object.values(PROGRAMS).map(startUpMs));
  return Object.keys(PROGRAMS).map((name, i) => ({
    name: `start-up of ${name}`,
    unit: "ms",
    ...sampleOf(turns.map((turn) => turn[i])),
  }));
}
