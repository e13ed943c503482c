import fc from "fast-check";

// SEED and RUNS explore further than the quick, fixed default.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 2026), numRuns: Number(process.env.RUNS ?? 100) });
