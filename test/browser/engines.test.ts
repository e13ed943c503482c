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

const SCRIPTS = ["/dist/index.js", "/dist/draw.js", "/test/support/golden.js", "/test/browser/page.js"];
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

/** Draws one scene for each camera, `zoom` pixels to a unit, and returns the opacity of each one's pixels. */
const DRAW_SCENES = `async (cameras) => {
  const [{ World, box, circle, point, region }, { draw }] = await Promise.all([import("/dist/index.js"), import("/dist/draw.js")]);
  return cameras.map(({ origin, zoom, flip }) => {
    const world = new World();
    const at = (x, y) => ({ x: origin + x / zoom, y: origin + (flip * y) / zoom, scale: 1 / zoom });
    world.add(box(120, 10), { ...at(80, 130), static: true, oneWay: { x: 0, y: -flip } });
    world.add(circle(20), at(45, 110));
    world.add(point(), at(120, 100));
    world.add(region([[-30, -20, 30, 20, 30, -20, -30, 20]]), { ...at(100, 40), sensor: true });
    const canvas = Object.assign(document.createElement("canvas"), { width: 160, height: 160 });
    const context = document.body.appendChild(canvas).getContext("2d");
    context.setTransform(zoom, 0, 0, flip * zoom, -zoom * origin, -flip * zoom * origin);
    draw(context, world, { label: ({ id }) => (id === 1 ? "Ball" : undefined) });
    return Array.from(context.getImageData(0, 0, 160, 160).data.filter((_, i) => i % 4 === 3));
  });
}`;

test("a canvas gets the same pixels far from the origin, with y up, and at any zoom", async () => {
  const page = await chromium.newPage({ viewport: { width: 840, height: 180 } });
  await page.goto(urlOf("/empty"));
  const changes = [{}, { origin: 1e8 }, { flip: -1 }, { zoom: 1000 }, { zoom: 0.001 }];
  const cameras = changes.map((change) => ({ origin: 0, zoom: 1, flip: 1, ...change }));
  const [plain, ...others] = await page.evaluate(`(${DRAW_SCENES})(${JSON.stringify(cameras)})`);
  await page.screenshot({ path: "build/screenshots/draw.png" });
  const inkIn = (x, y, width, height) =>
    plain.filter((alpha, i) => alpha > 100 && Math.abs((i % 160) - x) <= width && Math.abs(i / 160 - y) <= height)
      .length;
  const [label, dot, arrow] = [inkIn(45, 106, 10, 5), inkIn(120, 100, 4, 4), inkIn(80, 119, 4, 3)];
  expect(Math.min(label, dot, arrow)).toBeGreaterThan(8);
  expect(others.map((pixels) => pixels.filter((alpha, i) => Math.abs(alpha - plain[i]) > 100).length)).toEqual([
    0, 0, 0, 0,
  ]);
});
