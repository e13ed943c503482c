// Reads a file or a URL, and stops at the limit on size.

import { nodeModule } from "../node";
import { MAX_FILE_SIZE } from "./limits";
import { isUrl } from "./paths";

function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_SIZE) throw new Error("it is larger than the limit of 64 MiB");
}

async function fetchBytes(url: string): Promise<ArrayBuffer> {
  const { ok, status, body } = await fetch(url);
  if (!ok) {
    await body?.cancel();
    throw new Error(`the server answered ${status}`);
  }
  let size = 0;
  const counted = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      output.enqueue(chunk);
      if (size > MAX_FILE_SIZE) output.terminate();
    },
  });
  const bytes = await new Response(body?.pipeThrough(counted)).arrayBuffer();
  checkSize(size);
  return bytes;
}

async function readBytes(path: string | URL): Promise<Uint8Array> {
  const files = nodeModule("node:fs/promises");
  if (!files) throw new Error("reading files needs Node 20.16 or later; elsewhere give a URL or the read option");
  const entry = await files.stat(path);
  if (!entry.isFile()) throw new Error("it is a folder or a device");
  checkSize(entry.size);
  return files.readFile(path);
}

/** Where there are no files, a path is a URL relative to the page. */
export function locate(path: string): string {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  return page === undefined || isUrl(path) || nodeModule("node:fs/promises") ? path : new URL(path, page).href;
}

export async function readText(path: string): Promise<string> {
  const isFileUrl = /^file:/i.test(path);
  const bytes = await (isUrl(path) && !isFileUrl ? fetchBytes(path) : readBytes(isFileUrl ? new URL(path) : path));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("it is not UTF-8 text", { cause });
  }
}
