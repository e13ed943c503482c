// The script of a worker. It runs the tasks of one world, and sleeps between them.

import { nodeModule } from "../node";
import { CLOSED, Control, Outcome, spinWhile, takeTasks, type WorkerStart } from "./control";

type RunTask = (thread: number, left: number) => boolean;

const port = nodeModule("node:worker_threads")?.parentPort ?? (globalThis as unknown as MessagePort);

function refuse(): never {
  throw new Error("A task broke an assertion, or began a job of its own.");
}

function work({ module, memory, control, thread }: WorkerStart): void {
  const imports = { env: { memory, abort: refuse }, threads: { countThreads: refuse, runTasks: refuse } };
  const runTask = new WebAssembly.Instance(module, imports).exports.runTask as RunTask;
  let knownPages = 0;

  function run(left: number): boolean {
    try {
      const pages = Atomics.load(control, Control.Pages);
      // V8 may not have told a spinning thread that memory has grown. This makes it look.
      if (pages !== knownPages) memory.grow(0);
      knownPages = pages;
      return runTask(thread, left);
    } catch (error) {
      Atomics.store(control, Control.Outcome, Outcome.Lost);
      throw error;
    }
  }

  Atomics.store(control, Control.AtWork + thread, 1);
  port.postMessage("ready");
  while (Atomics.load(control, Control.Unclaimed) !== CLOSED) {
    takeTasks(control, run);
    if (spinWhile(control, Control.Unclaimed, 0)) Atomics.wait(control, Control.Unclaimed, 0);
  }
}

// An error ends the worker, and its world hears of that by an event.
port.onmessage = ({ data }: MessageEvent<WorkerStart>): void => work(data);
