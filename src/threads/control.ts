// The words through which a world's threads agree on a job, and the loop in which each of them takes its tasks.

/** Indices into a shared Int32Array. Those that change often have cache lines of their own. */
export const enum Control {
  /** The tasks that no thread has started, or `CLOSED`. Idle workers wait on it. */
  Unclaimed = 0,
  /** The tasks that are not finished. The caller waits on it. */
  Pending = 16,
  /** An `Outcome`. */
  Outcome = 32,
  /** The size of the memory, in pages. */
  Pages = 33,
  /** By thread: 1 while that worker is at work. */
  AtWork = 48,
}

export const CLOSED: number = -1;

export const enum Outcome {
  Done,
  /** A task failed, and the rest are skipped. */
  Failed,
  /** A worker crashed or stopped answering, so nothing is known of what it will yet write. */
  Lost,
}

/** What a worker is sent, once. */
export interface WorkerStart {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  control: Int32Array;
  thread: number;
}

/** The next job of a call mostly comes within this many milliseconds, and waking up would take about as long. */
const SPIN_MS = 0.2;

/** Watches a word for a moment without sleeping. Returns whether it still has the value. */
export function spinWhile(control: Int32Array, word: Control, value: number): boolean {
  for (const end = performance.now() + SPIN_MS; performance.now() < end; ) {
    for (let i = 0; i < 200; i++) if (Atomics.load(control, word) !== value) return false;
  }
  return true;
}

export function reportFailure(control: Int32Array): void {
  Atomics.compareExchange(control, Control.Outcome, Outcome.Done, Outcome.Failed);
}

/** Takes tasks until none is left to start. `run` is given how many were left, and returns whether it succeeded. */
export function takeTasks(control: Int32Array, run: (left: number) => boolean): void {
  for (let left = Atomics.load(control, Control.Unclaimed); left > 0; left = Atomics.load(control, Control.Unclaimed)) {
    if (Atomics.compareExchange(control, Control.Unclaimed, left, left - 1) !== left) continue;
    let isDone = false;
    try {
      isDone = Atomics.load(control, Control.Outcome) === Outcome.Done && run(left);
    } finally {
      if (!isDone) reportFailure(control);
      if (Atomics.sub(control, Control.Pending, 1) === 1) Atomics.notify(control, Control.Pending);
    }
  }
}
