// Races this build with an earlier commit's.

import type { Backend } from "../../dist/index.js";
import { isolated } from "../isolate";
import type { Task } from "../race";
import type { Comparison } from "../report/results";
import { median, middleHalf } from "../timing";
import { buildCommit, entryOf } from "./checkout";
import type { Subject, Turns } from "./turns";

/** How well the engine compiles a build, and where its memory lies, differ from one process to the next. */
const PROCESSES = 4;

async function compare(commit: string, subject: Subject, backend: Backend): Promise<Omit<Comparison, "name">> {
  const ours: number[] = [];
  const theirs: number[] = [];
  let sameResults = true;
  for (let i = 0; i < PROCESSES; i++) {
    // Each build is set up first in half of the processes.
    const own = i % 2;
    const entries = own === 0 ? [entryOf(), entryOf(commit)] : [entryOf(commit), entryOf()];
    const turns = await isolated<Turns>("./against/turns", "timeTurns", entries, subject, backend);
    ours.push(...turns.ms[own]);
    theirs.push(...turns.ms[1 - own]);
    sameResults &&= turns.sameResults;
  }
  const ratios = ours.map((ms, turn) => ms / theirs[turn]);
  const spread = middleHalf(ratios);
  return { commit, backend, ms: median(ours), earlierMs: median(theirs), ratio: median(ratios), spread, sameResults };
}

/** Each task but the first adds a row to `comparisons`. */
export function againstTasks(
  commit: string,
  subjects: Subject[],
  backends: Backend[],
  comparisons: Comparison[],
): Task[] {
  const races = subjects.flatMap((subject) => {
    const name = "operation" in subject ? subject.operation : `${subject.scene}, ${subject.count.toLocaleString("en")}`;
    return backends.map(
      (backend): Task => [
        `${name}: ${backend}`,
        async () => comparisons.push({ name, ...(await compare(commit, subject, backend)) }),
      ],
    );
  });
  return [[`building ${commit}`, async () => buildCommit(commit)], ...races];
}
