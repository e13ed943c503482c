import { packed, size, unpacker } from "../../build/graze2d.wasm";
import { PAGE_BYTES } from "./machine";

interface Unpacker {
  readonly memory: WebAssembly.Memory;
  unpack(from: number, to: number, end: number): void;
}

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
  memory.grow(Math.ceil((2 * size) / PAGE_BYTES) + 1);
  new Uint8Array(memory.buffer).set(bytesOf(packed), PAGE_BYTES + size);
  unpack(PAGE_BYTES + size, PAGE_BYTES, PAGE_BYTES + size);
  return new WebAssembly.Module(new Uint8Array(memory.buffer, PAGE_BYTES, size));
}
