// Runs a measurement in a fresh process, so that no contender warms or pollutes another's JIT and heap.

import { fork } from "node:child_process";
import { fileURLToPath } from "node:url";

const SELF = fileURLToPath(import.meta.url);

/** Calls `name` of the module at `path` (relative to this folder) with `args`. */
export function isolated<T>(path: string, name: string, ...args: unknown[]): Promise<T> {
  const execArgv = ["--import", "tsx", "--expose-gc", "--max-old-space-size=8192"];
  const child = fork(SELF, [JSON.stringify([path, name, args])], { execArgv, serialization: "advanced" });
  return new Promise((resolve, reject) => {
    let result: unknown;
    child.on("message", (message) => {
      result = message;
      child.disconnect();
    });
    child.on("exit", (code, signal) => {
      if (code === 0) resolve(result as T);
      else reject(new Error(`${name}(${args.join(", ")}) ended with ${signal ?? code}`));
    });
  });
}

if (process.argv[1] === SELF) {
  const [path, name, args] = JSON.parse(process.argv[2]);
  process.on("disconnect", () => process.exit(0));
  process.send?.(await (await import(path))[name](...args));
}
