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
