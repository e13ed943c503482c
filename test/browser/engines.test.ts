import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { GOLDEN_HASH } from "../support/golden";
import { findProgram, launchChromium } from "./browsers";

const SCRIPTS = ["/dist/index.js", "/test/support/golden.js", "/test/browser/page.js"];
const POLICIES = { "/open": "script-src 'self' 'wasm-unsafe-eval'", "/strict": "script-src 'self'" };

const server = createServer(async (request, response) => {
  if (request.url === "/result") server.emit("result", await json(request));
  if (SCRIPTS.includes(request.url)) {
    response.writeHead(200, { "content-type": "text/javascript" }).end(readFileSync(`.${request.url}`));
  } else if (request.url in POLICIES) {
    response.writeHead(200, { "content-type": "text/html", "content-security-policy": POLICIES[request.url] });
    response.end('<!doctype html><script type="module" src="/test/browser/page.js"></script>');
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

describe.each(Object.keys(OPENERS))("in %s", (browser) => {
  const [wasm, ts] = ["wasm", "ts"].map((backend) => ({ backend, hash: GOLDEN_HASH }));

  test.each([
    ["both back ends give the golden hash", "/open", [wasm, wasm, ts]],
    ["a CSP that forbids wasm gives it on TS", "/strict", [ts, "BACKEND_UNAVAILABLE", ts]],
  ])("%s", async (_, path, expected) => {
    const result = once(server, "result", { signal: AbortSignal.timeout(150_000) });
    const close = await OPENERS[browser](urlOf(path));
    try {
      expect((await result)[0]).toEqual(expected);
    } finally {
      await close();
    }
  });
});

test("300 live worlds work in Chromium", async () => {
  const page = await chromium.newPage();
  await page.goto(urlOf("/empty"));
  const { depths, first } = await page.evaluate(`import("/dist/index.js").then(({ World, circle }) => {
    const worlds = Array.from({ length: 300 }, () => new World());
    worlds.forEach((world, i) => [0, 1].forEach((x) => world.add(circle(i + 1), { x })));
    for (const world of [worlds[0], worlds[299]]) world.restore(world.save());
    return { depths: worlds.map((world) => world.detect().depth[0]), first: worlds[1].backend };
  })`);
  expect([first, depths]).toEqual(["wasm", Array.from({ length: 300 }, (_, i) => 2 * i + 1)]);
});
