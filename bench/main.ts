import { readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { resolveCommit } from "./against/checkout";
import { againstTasks } from "./against/race";
import { OPERATION_NAMES } from "./against/workloads";
import { CONTENDER_NAMES } from "./contenders/index";
import { isolated } from "./isolate";
import { raceTasks, type Task } from "./race";
import { chart, markdown, type Results } from "./report";
import type { Row } from "./rows/row";
import { SCENE_NAMES } from "./scenes";
import { buildVariant } from "./variants";

/** The functions that measure each group of operations, by their file in rows/. */
const ROWS = {
  batches: ["batches"],
  "against-rapier": ["casts", "startUp"],
  movement: ["singleEdits", "bulkMovement"],
  levels: ["outlines", "tileMaps"],
  "cliffs-contacts": ["outlinePairs", "sensors", "resultRows"],
  "cliffs-world": ["emptyTileMaps", "rareLayers", "parkedBodies", "longDiagonals", "highIds"],
  "cliffs-facade": ["shapesInTurn", "drawnViews", "worldsWithoutMemories"],
  churn: ["churn"],
  memory: ["memory"],
  size: ["size"],
};
const ROW_NAMES = Object.keys(ROWS) as (keyof typeof ROWS)[];
const SIZES = [100, 10_000, 100_000, 1_000_000];
const BACKENDS = ["wasm", "ts"] as const;

const USAGE = `Usage: npm run bench -- [options]      With no filter, runs everything. Lists take commas.
  --scene      ${SCENE_NAMES.join(",")}
  --size       ${SIZES.join(",")} or any other
  --contender  ${CONTENDER_NAMES.join(",")}
  --rows       ${ROW_NAMES.join(",")}
  --profile    where a frame's time goes, stage by stage
  --against REF  race this build with a commit's, and nothing else. It takes --scene, --size, --contender wasm,ts and:
  --operation  ${OPERATION_NAMES.join(",")}
  --json FILE  also write the results as JSON
  --publish    rewrite the results and the chart in docs/`;

function chosen<T extends string>(list: string | undefined, all: readonly T[]): T[] {
  const names = (list?.split(",") ?? [...all]) as T[];
  const unknown = names.find((name) => !all.includes(name));
  if (unknown !== undefined) throw new Error(`There is no "${unknown}".`);
  return names;
}

function publish(results: Results): void {
  const page = new URL("../docs/benchmarks.md", import.meta.url);
  const [method] = readFileSync(page, "utf8").split("## Results");
  writeFileSync(page, `${method}## Results\n\n${markdown(results)}`);
  writeFileSync(new URL("../docs/benchmarks.svg", import.meta.url), chart(results));
}

function plan(results: Results): { tasks: Task[]; json?: string; publishes?: boolean } {
  const list = { type: "string" } as const;
  const flag = { type: "boolean" } as const;
  const { values } = parseArgs({
    options: {
      scene: list,
      size: list,
      contender: list,
      rows: list,
      against: list,
      operation: list,
      json: list,
      profile: flag,
      publish: flag,
      help: flag,
    },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const isFiltered = [values.scene, values.size, values.contender].some((value) => value !== undefined);
  const runsAll = !isFiltered && values.rows === undefined && !values.profile;
  const scenes = chosen(values.scene, SCENE_NAMES);
  const contenders = chosen(values.contender, CONTENDER_NAMES);
  const sizes = values.size?.split(",").map(Number);
  if (sizes?.some((size) => !Number.isInteger(size) || size < 1))
    throw new Error(`--size takes positive integers, got "${values.size}".`);

  if (values.against !== undefined) {
    if (values.rows !== undefined || values.profile || values.publish)
      throw new Error("--against does not go with --rows, --profile or --publish.");
    const namesFrames = values.scene !== undefined || sizes !== undefined;
    const frames = (sizes ?? [100_000]).flatMap((count) => scenes.map((scene) => ({ scene, count })));
    const operations = chosen(values.operation, OPERATION_NAMES).map((operation) => ({ operation }));
    const subjects = [
      ...(namesFrames || values.operation === undefined ? frames : []),
      ...(!namesFrames || values.operation !== undefined ? operations : []),
    ];
    const backends = chosen(values.contender, BACKENDS);
    return {
      tasks: againstTasks(resolveCommit(values.against), subjects, backends, results.comparisons),
      json: values.json,
    };
  }
  if (values.operation !== undefined) throw new Error("--operation goes with --against.");

  const tasks: Task[] = [];
  if (runsAll || (isFiltered && !values.profile)) {
    if (contenders.includes("scalar")) tasks.push(["building without SIMD", () => buildVariant("scalar")]);
    for (const count of sizes ?? SIZES) {
      for (const scene of scenes) tasks.push(...raceTasks(scene, count, contenders, results.frames));
    }
  }
  if (runsAll || values.profile) {
    tasks.push(["building with stages", () => buildVariant("staged")]);
    for (const count of sizes ?? [100_000]) {
      for (const scene of runsAll ? scenes.slice(0, 4) : scenes) {
        tasks.push([
          `stages of ${scene}`,
          async () => results.stages.push({ scene, count, ms: await isolated("./profile", "profile", scene, count) }),
        ]);
      }
    }
  }
  for (const file of runsAll || values.rows ? chosen(values.rows, ROW_NAMES) : []) {
    for (const name of ROWS[file])
      tasks.push([name, async () => results.rows.push(...(await isolated<Row[]>(`./rows/${file}`, name)))]);
  }
  return { tasks, json: values.json, publishes: values.publish };
}

const results: Results = {
  machine: `${cpus().length} cores of ${cpus()[0].model.trim()}, Node ${process.versions.node}`,
  frames: [],
  stages: [],
  rows: [],
  comparisons: [],
};
try {
  const { tasks, json, publishes } = plan(results);
  for (const [index, [label, run]] of tasks.entries()) {
    process.stderr.write(`[${index + 1}/${tasks.length}] ${label}${process.stderr.isTTY ? "\x1b[K\r" : "\n"}`);
    await run();
    if (json) writeFileSync(json, JSON.stringify(results, null, 2));
  }
  console.log(`\n${markdown(results)}`);
  if (publishes) publish(results);
} catch (error) {
  console.error(`${(error as Error).message}\n${USAGE}`);
  process.exitCode = 1;
}
