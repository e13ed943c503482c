// The part of each call that threads don't share, and what Amdahl's law makes of it. The predictions leave out
// the limit of memory bandwidth, so they are upper bounds.

import { elapsedMs, sampleOf, type Timer } from "../measure/timing";
import { CALLS, frameOf, type Load, type MakeLoad, timerOfLoad } from "./bulk-loads";
import type { Row } from "./row";
import { turnsOnOneAndTwo } from "./threads";

const PREDICTED_CORES = [8, 16];

/** The milliseconds that have been spent in shared loops. */
let sharedMs = 0;

/** Every shared loop of the kernels goes through one import. */
function timeSharedLoops(): void {
  const { Instance } = WebAssembly;
  WebAssembly.Instance = new Proxy<typeof Instance>(Instance, {
    construct(_, [module, { threads, ...imports }]) {
      const runTasks = (count: number): void => {
        sharedMs += elapsedMs(() => threads.runTasks(count));
      };
      return new Instance(module, { ...imports, threads: { ...threads, runTasks } });
    },
  });
}

function sharedMsOf(run: () => unknown): number {
  sharedMs = 0;
  run();
  return sharedMs;
}

function serialMsOf(run: () => unknown): number {
  sharedMs = 0;
  return elapsedMs(run) - sharedMs;
}

function timersOf(one: Load, two: Load): Timer[] {
  return [timerOfLoad(one), timerOfLoad(two, serialMsOf), timerOfLoad(two, sharedMsOf)];
}

function rowsOf(name: string, turns: number[][]): Row[] {
  const [alone, serial] = [0, 1].map((side) => sampleOf(turns.map((turn) => turn[side])));
  return [
    { name: `${name}: the serial part`, unit: "ms", ...serial, against: { name: "all, on one thread", ...alone } },
    ...PREDICTED_CORES.map((cores) => ({
      name: `its speed-up on ${cores} cores: a prediction`,
      unit: "times",
      ...sampleOf(turns.map(([aloneMs, serialMs, loopsMs]) => aloneMs / (serialMs + (2 * loopsMs) / cores))),
    })),
  ];
}

async function serialShares(loads: Record<string, MakeLoad>): Promise<Row[]> {
  timeSharedLoops();
  const turns = await turnsOnOneAndTwo(Object.values(loads), timersOf);
  return Object.keys(loads).flatMap((name, load) => rowsOf(name, turns[load]));
}

export function sharesOfCalls(): Promise<Row[]> {
  return serialShares(CALLS);
}

export function shareOfLargeFrame(): Promise<Row[]> {
  return serialShares({ "a frame of 1,000,000 circles": frameOf("circles", 1_000_000) });
}
