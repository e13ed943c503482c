// Runs measurements in fresh processes, so that no contender warms or pollutes another's JIT and heap.

import { type ChildProcess, fork } from "node:child_process";
import { fileURLToPath } from "node:url";

const SELF = fileURLToPath(import.meta.url);
/** In seconds. A contender drops out of a race at the first. A single call may have a commit to build, or many rows. */
const TURN_LIMIT = 60;
const SINGLE_CALL_LIMIT = 600;

/** A process that keeps its state between calls, so that contenders can take turns. */
export class Isolate {
  private readonly child: ChildProcess;
  /** Rejects with the reason when the process ends. */
  private readonly ended: Promise<never>;

  /** `path` is that of a module, relative to bench/. */
  constructor(
    path: string,
    private readonly limit: number = TURN_LIMIT,
  ) {
    this.child = fork(SELF, [path], {
      execArgv: ["--import", "tsx", "--expose-gc", "--max-old-space-size=8192"],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    let complaints = "";
    this.child.stderr?.on("data", (text) => {
      complaints += text;
    });
    this.ended = new Promise((_, reject) => {
      this.child.on("error", reject);
      this.child.on("exit", (code, signal) => {
        const complaint = /^\w*Error.{0,160}/m.exec(complaints)?.[0] ?? `ended with ${signal ?? code}`;
        reject(new Error(this.child.killed ? `not done in ${limit} s` : complaint));
      });
    });
    this.ended.catch(() => {});
  }

  /** Calls one of the module's exports. */
  async call<T>(name: string, ...args: unknown[]): Promise<T> {
    const timer = setTimeout(() => this.child.kill("SIGKILL"), this.limit * 1000);
    const answer = new Promise<T>((resolve) => this.child.once("message", ([result]: [T]) => resolve(result)));
    this.child.send([name, args]);
    return Promise.race([answer, this.ended]).finally(() => clearTimeout(timer));
  }

  async end(): Promise<void> {
    this.child.kill("SIGKILL");
    await this.ended.catch(() => {});
  }
}

/** Makes one call in a process of its own. */
export async function isolated<T>(path: string, name: string, ...args: unknown[]): Promise<T> {
  const isolate = new Isolate(path, SINGLE_CALL_LIMIT);
  return isolate.call<T>(name, ...args).finally(() => isolate.end());
}

if (process.argv[1] === SELF) {
  process.on("disconnect", () => process.exit(0));
  process.on("message", async ([name, args]: [string, unknown[]]) => {
    process.send?.([await (await import(`../${process.argv[2]}`))[name](...args)]);
  });
}
