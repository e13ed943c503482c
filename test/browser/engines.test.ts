import { describe, expect, test } from "vitest";
import { GOLDEN_HASH } from "../support/golden";
import { BROWSERS, emptyPage, resultOf } from "./site";

describe.each(BROWSERS)("in %s", (browser) => {
  const [wasm, ts] = ["wasm", "ts"].map((backend) => ({ backend, hash: GOLDEN_HASH }));

  test.each([
    ["both back ends give the golden hash", "script-src 'self' 'wasm-unsafe-eval'", [wasm, wasm, ts]],
    ["a CSP that forbids wasm gives it on TS", "script-src 'self'", [ts, "BACKEND_UNAVAILABLE", ts]],
  ])("%s", async (_, policy, expected) => {
    expect(await resultOf(browser, "page.js", { "content-security-policy": policy })).toEqual(expected);
  });
});

test("300 live worlds work in Chromium", async () => {
  const page = await emptyPage();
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
  const page = await emptyPage({ viewport: { width: 840, height: 180 } });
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
