import { compileKernels } from "./embedded";
import { type Kernel, type Machine, PAGE_BYTES, type Views, viewsOf } from "./machine";

let compiled: WebAssembly.Module | undefined;
/** A refusal to compile is kept: under a CSP, each new try would be reported again. A lack of memory may pass. */
let refusal: unknown;

function compile(): WebAssembly.Module {
  if (refusal) throw refusal;
  try {
    compiled ??= compileKernels();
    return compiled;
  } catch (failure) {
    if (!(failure instanceof RangeError)) refusal = failure;
    throw failure;
  }
}

export class WasmMachine implements Machine {
  readonly backend = "wasm";
  views: Views;
  private readonly exports: Kernel & { memory: WebAssembly.Memory };

  constructor() {
    this.exports = new WebAssembly.Instance(compile()).exports as WasmMachine["exports"];
    this.views = viewsOf(this.exports.memory.buffer);
  }

  kernel(): Kernel {
    return this.exports;
  }

  grow(bytes: number): void {
    this.exports.memory.grow(Math.ceil((bytes - this.views.u8.length) / PAGE_BYTES));
    this.views = viewsOf(this.exports.memory.buffer);
  }
}
