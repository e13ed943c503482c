/** One step of a run, which adds to its results. */
export type Task = [label: string, run: () => Promise<unknown>];
