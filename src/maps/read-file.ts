// Reads the file at a location: through the caller's `read`, from the disk, or by `fetch`.

import { type FileSystem, nodeModule } from "../node";
import { MAX_FILE_SIZE } from "./limits";
import { isLocal, isRooted, type Location, locationOf, urlFrom } from "./locations";
import { checkWithin } from "./root";

/** As many as `fetch` follows. */
const MOST_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface ReadRules {
  readonly root: Location | undefined;
  readonly read: ((path: string) => unknown) | undefined;
}

export interface ReadResult {
  readonly content: unknown;
  /** What the names in it are relative to: its location, or the one that it was redirected to. */
  readonly base: Location;
}

/**
 * The URL of the page or the worker whose `fetch` reads our files. Beside Node's modules, only a page at file: counts,
 * as in Electron. Any other is a test's imitation, such as jsdom, where a path still means a file.
 */
function pageUrl(): string | undefined {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  return nodeModule("node:fs/promises") && !page?.startsWith("file:") ? undefined : page;
}

/** What the caller's argument means when we read the files. In a page, a path is a URL relative to that page. */
export function locate(text: string): Location {
  const [location, page] = [locationOf(text), pageUrl()];
  const isDiskPath = isRooted(text) && nodeModule("node:fs/promises") !== undefined;
  if (location.kind === "url" || page === undefined || isDiskPath) return location;
  return { kind: "url", text: new URL(text, page).href };
}

function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_SIZE) throw new Error("it is larger than the limit of 64 MiB");
}

function textOf(bytes: ArrayBuffer | Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("it is not UTF-8 text", { cause });
  }
}

async function bytesOf(body: Response["body"]): Promise<ArrayBuffer> {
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

/** Node's `fetch` keeps the bytes of an answer that it can't parse in its error's cause, so only the code is passed on. */
function throwWithoutBytes(error: Error & { cause?: { code?: string } }): never {
  if (error.cause === undefined) throw error;
  throw new Error(error.cause?.code ? `${error.message} (${error.cause.code})` : error.message);
}

/** With a root, each redirect is checked before it is followed. */
async function fetchFile(location: Location, root: Location | undefined, redirects: number = 0): Promise<ReadResult> {
  const response = await fetch(location.text, { redirect: root ? "manual" : "follow" }).catch(throwWithoutBytes);
  const { ok, status, body } = response;
  if (ok) {
    const content = textOf(await bytesOf(body).catch(throwWithoutBytes));
    return { content, base: response.redirected ? urlFrom(location, response.url) : location };
  }
  await body?.cancel().catch(throwWithoutBytes);
  if (response.type === "opaqueredirect") throw new Error("it is redirected, and a page can't check that against root");
  const target = root && REDIRECTS.includes(status) && response.headers.get("location");
  if (!target) throw new Error(`the server answered ${status}`);
  if (redirects === MOST_REDIRECTS) throw new Error(`it is redirected more than ${MOST_REDIRECTS} times`);
  const next = urlFrom(location, target);
  await checkWithin(next, root);
  return fetchFile(next, root, redirects + 1);
}

async function readDisk({ kind, text }: Location, disk: FileSystem | undefined): Promise<string> {
  if (!disk) throw new Error("reading files needs Node 20.16 or later; elsewhere give a URL or the read option");
  const path = kind === "url" ? new URL(text) : text;
  const entry = await disk.stat(path);
  if (!entry.isFile()) throw new Error("it is a folder or a device");
  checkSize(entry.size);
  return textOf(await disk.readFile(path));
}

/** It throws a plain error with the reason. */
export async function readFile(location: Location, { root, read }: ReadRules): Promise<ReadResult> {
  const disk = !read && isLocal(location) ? nodeModule("node:fs/promises") : undefined;
  if (root) await checkWithin(location, root, disk);
  if (read) return { content: await read(location.text), base: location };
  const isFetched = location.kind === "url" && (!isLocal(location) || pageUrl() !== undefined);
  return isFetched ? fetchFile(location, root) : { content: await readDisk(location, disk), base: location };
}
