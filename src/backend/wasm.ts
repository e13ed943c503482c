import base64 from "../../build/graze2d.wasm";
import { type Kernel, type Machine, PAGE_BYTES, type Views, viewsOf } from "./machine";

/** Compiled on first use. A failure is kept too: under a CSP, each new try would be reported again. */
let compiled: { module: WebAssembly.Module } | { failure: unknown } | undefined;

function compile(): WebAssembly.Module {
  try {
    if (compiled === undefined) {
      const text = atob(base64);
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
      compiled = { module: new WebAssembly.Module(bytes) };
    }
  } catch (failure) {
    compiled = { failure };
  }
  if ("failure" in compiled) throw compiled.failure;
  return compiled.module;
}

export class WasmMachine implements Machine {
  readonly backend = "wasm";
  views: Views;
  private readonly exports: Kernel & { memory: WebAssembly.Memory };

  constructor() {
    const module = compile();
    this.exports = new WebAssembly.Instance(module).exports as WasmMachine["exports"];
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
