import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { type Options, readOptions, USAGE } from "./options";
import { plan } from "./plan";
import { markdown } from "./report/markdown";
import { publish } from "./report/publish";
import type { Results } from "./report/results";
import { sectionsOf } from "./report/sections";

async function run(options: Options): Promise<void> {
  const machine = `${cpus().length} cores of ${cpus()[0].model.trim()}, Node ${process.versions.node}`;
  const results: Results = { machine, games: [], frames: [], stages: [], rows: [], comparisons: [] };
  const tasks = plan(options, results);
  for (const [index, [label, task]] of tasks.entries()) {
    process.stderr.write(`[${index + 1}/${tasks.length}] ${label}${process.stderr.isTTY ? "\x1b[K\r" : "\n"}`);
    await task();
    if (options.json) writeFileSync(options.json, JSON.stringify(results, null, 2));
  }
  console.log(`\n${markdown(machine, sectionsOf(results))}`);
  if (options.publish) publish(results);
}

try {
  const options = readOptions();
  if (options.help) console.log(USAGE);
  else await run(options);
} catch (error) {
  console.error(`${(error as Error).message}\n${USAGE}`);
  process.exitCode = 1;
}
