import { Bench } from "tinybench";

/** The median milliseconds of `task`. `prepare` runs before each call, and is not timed. */
export function medianMs(task: () => void, prepare?: () => void, budgetMs: number = 900): number {
  const bench = new Bench({
    time: budgetMs,
    iterations: 5,
    warmupTime: budgetMs / 3,
    warmupIterations: 2,
    throws: true,
  });
  bench.add("task", () => void task(), { beforeEach: prepare, async: false });
  const [{ result }] = bench.runSync();
  if (result.state !== "completed") throw new Error(`the benchmark ended as ${result.state}`);
  return result.latency.p50;
}

/** Takes one turn, and returns its figure. */
export type Timer = () => number;

const TURN_MS = 50;

/** Each turn gives the median milliseconds of `task`, times `scale`. A slow task is called only once in a turn. */
export function timerOf(task: () => unknown, scale: number = 1): Timer {
  let isWarm = false;
  return () => {
    const bench = (budgetMs: number): number => medianOver(budgetMs, () => elapsedMs(task));
    if (!isWarm) bench(2 * TURN_MS);
    isWarm = true;
    return scale * bench(TURN_MS);
  };
}

export function elapsedMs(task: () => unknown): number {
  const start = performance.now();
  task();
  return performance.now() - start;
}

/** Measures for this long, and at least once. */
export function medianOver(budgetMs: number, measure: () => number): number {
  const values: number[] = [];
  const end = performance.now() + budgetMs;
  do values.push(measure());
  while (performance.now() < end);
  return median(values);
}

/** The value that `share` of the values lie below. */
export function quantile(values: readonly number[], share: number): number {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length * share)];
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** The two quartiles. */
export function middleHalf(values: readonly number[]): [number, number] {
  return [quantile(values, 0.25), quantile(values, 0.75)];
}

/** A figure, and the middle half of the turns that it comes from. */
export interface Sample {
  readonly value: number;
  readonly spread?: readonly [number, number];
}

export function sampleOf(turns: readonly number[]): Sample {
  return { value: median(turns), spread: middleHalf(turns) };
}
