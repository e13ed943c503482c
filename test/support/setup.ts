import fc from "fast-check";
import { beforeEach } from "vitest";
import { IS_LONG, RUNS, SEED } from "./mode";

fc.configureGlobal({ seed: SEED, numRuns: RUNS });

// The TS back end would only repeat the cases of wasm, several times as slowly. So it takes the first quarter.
beforeEach(({ task }) => {
  const isShort = !IS_LONG && /\bon ts\b/.test(task.fullTestName);
  fc.configureGlobal({ seed: SEED, numRuns: isShort ? Math.ceil(RUNS / 4) : RUNS });
});
