// A folder of maps, and a server on loopback that serves it while the tests of a file run.

import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { CollisionError } from "graze2d";
import { afterAll, beforeAll, beforeEach, expect } from "vitest";

let folder;

/** The paths that the present test has asked for. */
export const requests = [];
/** From a path to where the server sends it. */
export const redirects = new Map();

const server = createServer(({ url }, response) => {
  requests.push(url);
  if (redirects.has(url)) return response.writeHead(302, { location: redirects.get(url) }).end();
  try {
    response.end(readFileSync(join(folder, decodeURIComponent(new URL(url, "http://127.0.0.1").pathname))));
  } catch {
    response.writeHead(404).end();
  }
});

// A long test must not outlast a connection that `fetch` keeps.
server.keepAliveTimeout = 0;

export const servedPath = (path) => `/${relative(folder, path)}`;
export const urlOf = (path) => `http://127.0.0.1:${server.address().port}${servedPath(path)}`;

/** A file of tests calls this once, before it uses the rest. */
export function serveMaps() {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "graze2d-maps-")));
  beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
  beforeEach(() => {
    requests.length = 0;
    redirects.clear();
  });
  afterAll(() => {
    server.close();
    server.closeAllConnections();
    rmSync(folder, { recursive: true });
  });
}

/** Writes files to a new folder, and returns that. Objects are written as JSON. */
export function folderOf(files) {
  const root = mkdtempSync(join(folder, "game-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return root;
}

/** Writes files to a new folder, and returns the path of the first. */
export const saved = (files) => join(folderOf(files), Object.keys(files)[0]);

export async function rejects(loading, message) {
  await expect(loading).rejects.toBeInstanceOf(CollisionError);
  await expect(loading).rejects.toMatchObject({ code: "BAD_MAP", message: expect.stringMatching(message) });
}
