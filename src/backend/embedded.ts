import { packed, size, unpacker } from "../../build/graze2d.wasm";
import { PAGE_BYTES } from "./machine";

interface Unpacker {
  readonly memory: WebAssembly.Memory;
  unpack(from: number, to: number, end: number): void;
}

/** The unpacker's own tables come first in its memory. */
const WORK_BYTES = 18 * PAGE_BYTES;

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Throws where wasm can't be compiled or given memory. */
export function compileKernels(): WebAssembly.Module {
  const { memory, unpack } = new WebAssembly.Instance(new WebAssembly.Module(bytesOf(unpacker)))
    .exports as unknown as Unpacker;
  const end = WORK_BYTES + size;
  memory.grow(Math.ceil((end + size) / PAGE_BYTES));
  new Uint8Array(memory.buffer).set(bytesOf(packed), end);
  unpack(end, WORK_BYTES, end);
  return new WebAssembly.Module(new Uint8Array(memory.buffer, WORK_BYTES, size));
}
