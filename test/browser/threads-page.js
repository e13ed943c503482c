// The hash of the page's address says whether soaks are long. It then names a script of large-scenes.js and counts of
// threads, or else a fault.

import * as graze from "/dist/index.js";
import { CALLS, LargeScene, SCRIPTS } from "/test/support/large-scenes.js";

/** What the first worker does in place of its 20th task. */
const FAULTS = {
  throws: "throw new Error('boom')",
  hangs: "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)",
};

const preludeFor = (fault) => `{
  const { Instance } = WebAssembly;
  let tasks = 0;
  WebAssembly.Instance = function (module, imports) {
    const { runTask } = new Instance(module, imports).exports;
    return { exports: { runTask(thread, left) {
      if (thread === 1 && ++tasks === 20) ${fault};
      return runTask(thread, left);
    } } };
  };
}`;

/** Runs a world beside one on a single thread, until it has lost its workers, and for a frame after that. */
async function loseWorker(fault) {
  globalThis.Blob = new Proxy(Blob, {
    construct: (Blob, [parts, options]) => new Blob([preludeFor(fault), ...parts], options),
  });
  const [alone, shared] = [1, 3].map((threads) => new LargeScene(graze, 20_000, { threads }));
  const wrongCalls = () => CALLS.filter((call) => `${alone[call]()}` !== `${shared[call]()}`);
  await shared.world.threadsReady;
  const before = shared.world.threads;
  const wrong = [];
  for (let frame = 0; frame < 50 && shared.world.threads > 1; frame++) wrong.push(...wrongCalls());
  return { before, after: shared.world.threads, wrong: [...wrong, ...wrongCalls()] };
}

async function run([isLong, name, ...counts]) {
  if (name in FAULTS) return loseWorker(FAULTS[name]);
  const results = [];
  for (const threads of counts) results.push(await SCRIPTS[name](graze, Number(threads), isLong === "true"));
  return results;
}

const result = await run(location.hash.slice(1).split(",")).catch(String);
await fetch("/result", { method: "POST", body: JSON.stringify(result) });
