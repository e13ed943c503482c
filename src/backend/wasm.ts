import embedded from "kernels.wasm";
import { DEBUG, type Views } from "../../assembly/abi";
import { type Kernel, type Machine, PAGE_BYTES, viewsOf } from "./machine";

let compiled: WebAssembly.Module | undefined;
/** A refusal to compile is kept: under a CSP, each new try would be reported again. A lack of memory may pass. */
let refusal: unknown;

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const { length } = text;
  const bytes = new Uint8Array(length);
  for (let i = 0; i < length; i++) bytes[i] = text.charCodeAt(i);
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

/** `message` is the address of an AssemblyScript string: UTF-16, after its length in bytes. */
function failAssertion({ i32, u8 }: Views, message: number): never {
  const text = new TextDecoder("utf-16le").decode(u8.subarray(message, message + i32[(message >> 2) - 1]));
  throw new Error(`Assertion failed: ${text}`);
}

export class WasmMachine implements Machine {
  readonly backend = "wasm";
  views: Views;
  private readonly exports: Kernel & { memory: WebAssembly.Memory };

  constructor() {
    const imports: WebAssembly.Imports = {};
    if (DEBUG) imports.env = { abort: (message: number) => failAssertion(this.views, message) };
    this.exports = new WebAssembly.Instance(compile(), imports).exports as WasmMachine["exports"];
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
