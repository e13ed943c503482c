// Stands in for Node's `Worker`, to see what workers do and to make one of them fail in the middle of a job.

import threads from "node:worker_threads";
import { onTestFinished, vi } from "vitest";

const { getBuiltinModule } = process;
const [STARTED, FAILED, UNTIL_FAULT, GO_ON, ASLEEP] = [0, 1, 2, 3, 4];

/** What a worker does in place of a task. `memory` is the world's, and `words` are those that the test sees. */
export const FAULTS = {
  "throws before a task": "throw new Error('boom')",
  "throws after a task": "runTask(thread, left); throw new Error('boom')",
  exits: "process.exit(1)",
  "hangs, and later writes all over the memory": `
    Atomics.wait(words, ${GO_ON}, 0);
    new Uint8Array(memory.buffer).fill(255);
    process.exit(1)`,
};

const preludeFor = (fault) => `{
  const words = require("node:worker_threads").workerData;
  const { wait } = Atomics;
  Atomics.wait = (...args) => [Atomics.add(words, ${ASLEEP}, 1), wait(...args), Atomics.sub(words, ${ASLEEP}, 1)][1];
  const { Instance } = WebAssembly;
  WebAssembly.Instance = function (module, imports) {
    const { memory } = imports.env;
    const { runTask } = new Instance(module, imports).exports;
    return { exports: { runTask(thread, left) {
      Atomics.add(words, ${STARTED}, 1);
      if (Atomics.sub(words, ${UNTIL_FAULT}, 1) === 1) { ${fault} }
      const isDone = runTask(thread, left);
      if (!isDone) Atomics.add(words, ${FAILED}, 1);
      return isDone;
    } } };
  };
}`;

/** Until the test ends, worlds get workers of this class. */
export function useWorkerClass(Worker) {
  const spy = vi
    .spyOn(process, "getBuiltinModule")
    .mockImplementation((name) => (name === "node:worker_threads" ? { Worker } : getBuiltinModule(name)));
  onTestFinished(() => spy.mockRestore());
}

/** With a `fault`, the workers ignore `terminate()`, as a browser's can for seconds. */
export function watchWorkers(fault = "") {
  const words = new Int32Array(new SharedArrayBuffer(20));
  const exits = [];
  useWorkerClass(
    class extends threads.Worker {
      constructor(source, options) {
        super(preludeFor(fault) + source, { ...options, workerData: words });
        onTestFinished(() => void super.terminate());
        exits.push(new Promise((resolve) => this.once("exit", resolve)));
      }

      terminate() {
        return fault ? undefined : super.terminate();
      }
    },
  );
  return {
    /** A promise for each worker that was started. */
    exits,
    tasks: () => Atomics.load(words, STARTED),
    failedTasks: () => Atomics.load(words, FAILED),
    asleep: () => Atomics.load(words, ASLEEP),
    failIn: (tasks) => Atomics.store(words, UNTIL_FAULT, tasks),
    hasFailed: () => Atomics.load(words, UNTIL_FAULT) <= 0,
    wakeHung() {
      Atomics.store(words, GO_ON, 1);
      Atomics.notify(words, GO_ON);
    },
  };
}
