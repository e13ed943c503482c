import embedded from "../../build/release.wasm";
import { type Kernel, type Machine, PAGE_BYTES, type Views, viewsOf } from "./machine";

let compiled: WebAssembly.Module | undefined;
/** A refusal to compile is kept: under a CSP, each new try would be reported again. A lack of memory may pass. */
let refusal: unknown;

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function compile(): WebAssembly.Module {
  if (refusal) throw refusal;
  try {
    compiled ??= new WebAssembly.Module(bytesOf(embedded));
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
