// The workers of one memory, as the calling thread sees them.

import { CLOSED, Control, Outcome, reportFailure, spinWhile, takeTasks } from "./control";
import { spawnWorker } from "./spawn";

/** `ready` waits no longer than this for a worker that says nothing. It may still join later. */
const START_MS = 10_000;
/** A worker is lost if no task ends for this long, plus a few times what the caller's own tasks took. */
const PATIENCE_MS = 3000;
const PATIENCE_PER_OWN_MS = 4;
const NAP_MS = 20;

export class WorkerPool {
  private readonly control: Int32Array;
  private readonly enders: (() => void)[] = [];
  /** The workers that have neither joined nor failed. */
  private readonly starting: Set<number> = new Set();
  private readyPromise: Promise<void> | undefined;
  private onAllStarted: (() => void) | undefined;
  /** The main thread of a page may only spin. */
  private maySleep = true;

  /** `size` counts the caller, which is thread 0. It starts as many workers as it can. */
  constructor(
    module: WebAssembly.Module,
    memory: WebAssembly.Memory,
    readonly size: number,
  ) {
    const control = new Int32Array(new SharedArrayBuffer(4 * (Control.AtWork + size)));
    this.control = control;
    try {
      for (let thread = 1; thread < size; thread++) {
        const onGone = (): void => {
          Atomics.store(control, Control.AtWork + thread, 0);
          this.noteStarted(thread);
        };
        this.enders.push(spawnWorker({ module, memory, control, thread }, () => this.noteStarted(thread), onGone));
        this.starting.add(thread);
      }
    } catch {
      // Those that did start are enough.
    }
  }

  get isClosed(): boolean {
    return this.enders.length === 0;
  }

  /** How many are at work, with the caller. Workers join by themselves, even if the caller never yields. */
  get threadCount(): number {
    let count = 1;
    for (let thread = 1; thread <= this.enders.length; thread++)
      count += Atomics.load(this.control, Control.AtWork + thread);
    return count;
  }

  /** Its timer is all that keeps Node alive, and is set only for those who ask. */
  get ready(): Promise<void> {
    this.readyPromise ??= new Promise((resolve) => {
      if (this.starting.size === 0) return resolve();
      const timer = setTimeout(resolve, START_MS);
      this.onAllStarted = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    return this.readyPromise;
  }

  private noteStarted(thread: number): void {
    this.starting.delete(thread);
    if (this.starting.size === 0) this.onAllStarted?.();
  }

  /** The caller takes tasks too, so a job never waits for a worker to wake. */
  runJob(taskCount: number, pages: number, runTask: (left: number) => boolean): Outcome {
    const { control } = this;
    const start = performance.now();
    control[Control.Outcome] = Outcome.Done;
    control[Control.Pages] = pages;
    control[Control.Pending] = taskCount;
    Atomics.store(control, Control.Unclaimed, taskCount);
    Atomics.notify(control, Control.Unclaimed, taskCount - 1);
    takeTasks(control, runTask);
    return this.awaitWorkers(PATIENCE_MS + PATIENCE_PER_OWN_MS * (performance.now() - start));
  }

  /** Ends the job in hand, if an exception has left one. */
  abandonJob(): Outcome {
    reportFailure(this.control);
    takeTasks(this.control, () => false);
    return this.awaitWorkers(PATIENCE_MS);
  }

  private awaitWorkers(patienceMs: number): Outcome {
    const { control } = this;
    let waitedMs = 0;
    let pending = Atomics.load(control, Control.Pending);
    while (pending > 0 && Atomics.load(control, Control.Outcome) !== Outcome.Lost) {
      const start = performance.now();
      if (spinWhile(control, Control.Pending, pending)) this.nap(pending);
      const stillPending = Atomics.load(control, Control.Pending);
      // Time in which the whole process stood still, as in a debugger, is not the workers' fault.
      waitedMs = stillPending < pending ? 0 : waitedMs + Math.min(performance.now() - start, 2 * NAP_MS);
      pending = stillPending;
      if (waitedMs > patienceMs) Atomics.store(control, Control.Outcome, Outcome.Lost);
    }
    return Atomics.load(control, Control.Outcome);
  }

  /** It frees a core for a worker that has none. */
  private nap(pending: number): void {
    try {
      if (this.maySleep) Atomics.wait(this.control, Control.Pending, pending, NAP_MS);
    } catch {
      this.maySleep = false;
    }
  }

  close(): void {
    Atomics.store(this.control, Control.Unclaimed, CLOSED);
    Atomics.notify(this.control, Control.Unclaimed);
    for (const end of this.enders.splice(0)) end();
    for (const thread of this.starting) this.noteStarted(thread);
  }
}
