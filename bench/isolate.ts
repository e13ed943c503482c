// Runs a measurement in a fresh process, so that no contender warms or pollutes another's JIT and heap.

import { fork } from "node:child_process";
import { fileURLToPath } from "node:url";

const SELF = fileURLToPath(import.meta.url);
const TIME_LIMIT_S = 60;

/** Calls `name` of the module at `path` (relative to this folder) with `args`. */
export function isolated<T>(path: string, name: string, ...args: unknown[]): Promise<T> {
  const execArgv = ["--import", "tsx", "--expose-gc", "--max-old-space-size=8192"];
  const child = fork(SELF, [JSON.stringify([path, name, args])], {
    execArgv,
    serialization: "advanced",
    timeout: TIME_LIMIT_S * 1000,
    killSignal: "SIGKILL",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  return new Promise((resolve, reject) => {
    let result: unknown;
    let complaints = "";
    child.stderr?.on("data", (text) => {
      complaints += text;
    });
    child.on("message", (message) => {
      result = message;
      child.disconnect();
    });
    child.on("exit", (code, signal) => {
      if (code === 0) resolve(result as T);
      else
        reject(
          new Error(
            signal === "SIGKILL"
              ? `not done in ${TIME_LIMIT_S} s`
              : (/^\w*Error.{0,160}/m.exec(complaints)?.[0] ?? `ended with ${signal ?? code}`),
          ),
        );
    });
  });
}

if (process.argv[1] === SELF) {
  const [path, name, args] = JSON.parse(process.argv[2]);
  process.on("disconnect", () => process.exit(0));
  process.send?.(await (await import(path))[name](...args));
}
