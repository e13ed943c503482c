import { Bench } from "tinybench";

/**
 * The median milliseconds of `task`. `prepare` runs before each call, and is not timed.
 * With `ownMs`, the task's own report of its time counts instead of the clock.
 */
export function medianMs(task: () => void, prepare?: () => void, budgetMs: number = 900, ownMs?: () => number): number {
  const bench = new Bench({
    time: budgetMs,
    iterations: 5,
    warmupTime: budgetMs / 3,
    warmupIterations: 2,
    throws: true,
  });
  const run = (): { overriddenDuration: number } | undefined => {
    task();
    return ownMs && { overriddenDuration: ownMs() };
  };
  bench.add("task", run, { beforeEach: prepare, async: false });
  const [{ result }] = bench.runSync();
  if (result.state !== "completed") throw new Error(`the benchmark ended as ${result.state}`);
  return result.latency.p50;
}

/** Takes two measurements in turn, so that noise hits both alike, and keeps the round with the median ratio. */
export function alternately(first: () => number, second: () => number): [number, number] {
  const rounds = Array.from({ length: 7 }, (): [number, number] => [first(), second()]);
  return rounds.sort((a, b) => a[0] / a[1] - b[0] / b[1])[3];
}

/** The value that `share` of the values lie below. */
export function quantile(values: readonly number[], share: number): number {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length * share)];
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}
