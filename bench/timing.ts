import { Bench } from "tinybench";

/** The median milliseconds of `task`. `prepare` runs before each call, and is not timed. */
export function medianMs(task: () => void, prepare?: () => void, budgetMs: number = 1500): number {
  const bench = new Bench({
    time: budgetMs,
    iterations: 7,
    warmupTime: budgetMs / 3,
    warmupIterations: 3,
    throws: true,
  });
  bench.add("task", task, { beforeEach: prepare, async: false });
  const [{ result }] = bench.runSync();
  if (result.state !== "completed") throw new Error(`the benchmark ended as ${result.state}`);
  return result.latency.p50;
}
