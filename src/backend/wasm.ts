import { DEBUG, type Views } from "../../assembly/abi";
import { type Kernel, type Machine, PAGE_BYTES, viewsOf } from "./machine";
import { moduleFor } from "./module";

/** What assembly/parallel/threads.ts imports. */
export interface ThreadImports {
  countThreads(): number;
  runTasks(taskCount: number): void;
}

const ONE_THREAD: ThreadImports = { countThreads: () => 1, runTasks() {} };

/** `message` is the address of an AssemblyScript string: UTF-16, after its length in bytes. */
function failAssertion({ i32, u8 }: Views, message: number): never {
  const text = new TextDecoder("utf-16le").decode(u8.slice(message, message + i32[(message >> 2) - 1]));
  throw new Error(`Assertion failed: ${text}`);
}

export class WasmMachine implements Machine {
  readonly backend = "wasm";
  views: Views;
  private readonly exports: Kernel;
  private readonly memory: WebAssembly.Memory;

  /** Without `shared`, it makes an ordinary memory. */
  constructor(shared?: WebAssembly.Memory, threads: ThreadImports = ONE_THREAD) {
    const module = moduleFor(shared !== undefined);
    this.memory = shared ?? new WebAssembly.Memory({ initial: 1 });
    const env: WebAssembly.ModuleImports = { memory: this.memory };
    if (DEBUG) env.abort = (message: number) => failAssertion(this.views, message);
    this.exports = new WebAssembly.Instance(module, { env, threads: { ...threads } }).exports as unknown as Kernel;
    this.views = viewsOf(this.memory.buffer);
  }

  kernel(): Kernel {
    return this.exports;
  }

  grow(bytes: number): void {
    this.memory.grow(Math.ceil((bytes - this.views.u8.length) / PAGE_BYTES));
    this.views = viewsOf(this.memory.buffer);
  }
}
