// Times one workload on several builds, in a process of its own. They take short turns, so noise hits them alike.

import { pathToFileURL } from "node:url";
import type { Backend } from "../../dist/index.js";
import { median } from "../measure/timing";
import type { Library } from "../scenes/library";
import type { SceneName } from "../scenes/scenes";
import { frames, OPERATIONS, type OperationName, type Workload } from "./workloads";

export type Subject = { readonly operation: OperationName } | { readonly scene: SceneName; readonly count: number };

export interface Turns {
  /** For each build, the median milliseconds of each of its turns. */
  readonly ms: number[][];
  readonly sameResults: boolean;
}

const WARM_UP_MS = 1000;
const TURN_MS = 25;
const TURNS = 20;

/** Returns the median milliseconds, and the sum of the digests. */
function takeTurn(workload: Workload, runs: number): [ms: number, digest: number] {
  const times: number[] = [];
  let digest = 0;
  for (let i = 0; i < runs; i++) {
    workload.prepare?.();
    const start = performance.now();
    digest += workload.run();
    times.push(performance.now() - start);
  }
  return [median(times), digest];
}

/** `entries` are the paths of the builds' main entries. Every build makes the same calls. */
export async function timeTurns(entries: string[], subject: Subject, backend: Backend): Promise<Turns> {
  const setup = "operation" in subject ? OPERATIONS[subject.operation] : frames(subject.scene, subject.count);
  const libraries: Library[] = await Promise.all(entries.map((entry) => import(pathToFileURL(entry).href)));
  const workloads: Workload[] = libraries.map((library) => setup(library, backend));
  let runs = 1;
  for (const end = performance.now() + WARM_UP_MS; performance.now() < end; ) {
    const slowest = Math.max(...workloads.map((workload) => takeTurn(workload, runs)[0]));
    runs = Math.max(Math.round(TURN_MS / slowest), 3);
  }

  const ms: number[][] = entries.map(() => []);
  const digests = entries.map(() => 0);
  for (let turn = 0; turn < TURNS; turn++) {
    const order = [...workloads.keys()];
    for (const build of turn % 2 === 0 ? order : order.reverse()) {
      const [time, digest] = takeTurn(workloads[build], runs);
      ms[build].push(time);
      digests[build] += digest;
    }
  }
  return { ms, sameResults: new Set(digests).size === 1 };
}
