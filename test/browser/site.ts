// Serves pages to Chromium and Firefox while the tests of a file run.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll } from "vitest";
import { findProgram, launchChromium } from "./browsers";

const SCRIPT = /^\/(dist|test\/support|test\/browser)\/[\w-]+\.js$/;

let page;

const server = createServer(async (request, response) => {
  if (request.url === "/result") server.emit("result", await json(request));
  if (SCRIPT.test(request.url)) {
    response.writeHead(200, { "content-type": "text/javascript" }).end(readFileSync(`.${request.url}`));
  } else if (request.url === "/page") {
    response.writeHead(200, { "content-type": "text/html", ...page.headers });
    response.end(`<!doctype html><script type="module" src="/test/browser/${page.script}"></script>`);
  } else {
    response.writeHead(200, { "content-type": "text/html" }).end();
  }
});
const urlOf = (path) => `http://127.0.0.1:${server.address().port}${path}`;
let chromium;

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  chromium = await launchChromium();
});

afterAll(async () => {
  await chromium?.close();
  server.close();
});

/** Each opens a page, and returns the call that closes it. */
const OPENERS = {
  async Chromium(url) {
    const page = await chromium.newPage();
    await page.goto(url, { waitUntil: "commit" });
    return () => page.close();
  },
  Firefox(url) {
    const profile = mkdtempSync(join(tmpdir(), "graze2d-firefox-"));
    // Sends the browser's own background requests to the test's server, so that none leaves the machine.
    const settings = {
      type: 1,
      http: "127.0.0.1",
      http_port: server.address().port,
      ssl: "127.0.0.1",
      ssl_port: server.address().port,
      failover_direct: false,
      allow_bypass: false,
    };
    const lines = Object.entries(settings).map(
      ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`,
    );
    writeFileSync(join(profile, "user.js"), lines.join("\n"));
    const firefox = spawn(
      findProgram("FIREFOX", "firefox-esr", "firefox"),
      ["--headless", "--no-remote", "--profile", profile, url],
      { stdio: "ignore" },
    );
    return async () => {
      firefox.kill();
      await once(firefox, "exit");
      rmSync(profile, { recursive: true, force: true, maxRetries: 9 });
    };
  },
};

export const BROWSERS = Object.keys(OPENERS);

/** What a script of this folder posts to /result, on a page with these headers. It finds `task` in `location.hash`. */
export async function resultOf(browser, script, headers, task = "") {
  page = { script, headers };
  const result = once(server, "result", { signal: AbortSignal.timeout(170_000) });
  const close = await OPENERS[browser](urlOf(`/page#${task}`));
  try {
    return (await result)[0];
  } finally {
    await close();
  }
}

/** An empty page in Chromium. */
export async function emptyPage(options) {
  const empty = await chromium.newPage(options);
  await empty.goto(urlOf("/empty"));
  return empty;
}
