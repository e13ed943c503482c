/** Under `npm run test:long`, soaks run at full length, and the TS back end takes every view of a scene. */
export const IS_LONG = import.meta.env.MODE.startsWith("long");

/** The seed of the property tests, and how many cases each takes. Others explore further than the quick default. */
export const [SEED, RUNS] = [Number(process.env.SEED ?? 2026), Number(process.env.RUNS ?? 100)];
