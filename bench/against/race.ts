// Races this build with an earlier commit's.

import type { Backend } from "../../dist/index.js";
import { buildCommit, entryOf } from "../measure/checkout";
import { isolated } from "../measure/isolate";
import type { Task } from "../measure/task";
import { median, middleHalf } from "../measure/timing";
import type { Subject, Turns } from "./turns";

/** One workload on this build, and on an earlier commit's. */
export interface Comparison {
  readonly name: string;
  readonly backend: string;
  readonly commit: string;
  readonly ms: number;
  readonly earlierMs: number;
  /** Of our time to the earlier one in the same turn: the median, and the two quartiles. */
  readonly ratio: number;
  readonly spread: readonly [number, number];
  readonly sameResults: boolean;
}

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
    const turns = await isolated<Turns>("against/turns", "timeTurns", entries, subject, backend);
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
