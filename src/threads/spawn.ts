// Starts one worker, in Node or in a browser, from the script that is embedded in the package.

import source from "worker.js";
import { nodeModule } from "../node";
import type { WorkerStart } from "./control";

/** Many-core machines gain little beyond this, since the serial part of a call then takes most of its time. */
const MOST_AUTO_THREADS = 16;

let scriptUrl: string | undefined;

/** Whether workers could share a memory here. Starting one may fail all the same. */
export function canShareMemory(): boolean {
  if (typeof SharedArrayBuffer !== "function") return false;
  return nodeModule("node:worker_threads") !== undefined || (globalThis.crossOriginIsolated && "Worker" in globalThis);
}

export function autoThreadCount(): number {
  const cores = nodeModule("node:os")?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;
  return Math.min(cores, MOST_AUTO_THREADS);
}

/** Returns the call that ends it. A refusal is either thrown, or comes later as `onGone`. */
export function spawnWorker(start: WorkerStart, onReady: () => void, onGone: () => void): () => void {
  const node = nodeModule("node:worker_threads");
  if (node) {
    // The process's own flags, such as --input-type, would change how the script is read.
    const worker = new node.Worker(source, { eval: true, execArgv: [] });
    worker.on("message", onReady);
    worker.on("error", onGone);
    worker.on("exit", onGone);
    // A listener that is added after this would undo it.
    worker.unref();
    return sendStart(worker, start);
  }
  scriptUrl ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(scriptUrl);
  worker.onmessage = onReady;
  worker.onerror = (event: Event): void => {
    event.preventDefault();
    onGone();
  };
  return sendStart(worker, start);
}

function sendStart(
  worker: { postMessage(start: WorkerStart): void; terminate(): unknown },
  start: WorkerStart,
): () => void {
  try {
    worker.postMessage(start);
  } catch (error) {
    worker.terminate();
    throw error;
  }
  return () => void worker.terminate();
}
