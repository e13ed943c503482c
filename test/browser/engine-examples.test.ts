// Runs the examples with Phaser, PixiJS and bitECS. Screenshots go to build/screenshots.

import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { fingersOn } from "./fingers";
import { serve } from "./vite-site";

const open = serve("examples/engines");
const SCREEN = { viewport: { width: 560, height: 400 } };
const statusOf = (page) => expect.poll(() => page.locator("#status").innerText(), { timeout: 90_000 });

test("with Phaser, the ball slides along the walls and comes to rest on flipped slopes", async () => {
  const page = await open("phaser.html", SCREEN);
  await statusOf(page).toBe("It is at 96, 208.");
  // A ball of radius 12 that is pressed into a corner rests on the slope that cuts it off, where x + y = 96 + 12√2.
  for (const [key, place] of [
    ["ArrowUp", "96, 44"],
    ["ArrowLeft", "44, 69"],
    ["ArrowDown", "69, 276"],
  ]) {
    await page.keyboard.down(key);
    await statusOf(page).toBe(`It is at ${place}.`);
    await page.keyboard.up(key);
  }
  await page.screenshot({ path: "build/screenshots/phaser.png" });
});

test("with PixiJS, the balls bounce, and a click adds one, unless it is in a wall", async () => {
  const page = await open("pixi.html", SCREEN);
  await statusOf(page).toMatch(/^Balls: 20\. Bounces: \d\d/);
  for (const x of [10, 100]) await page.locator("canvas").click({ position: { x, y: 200 } });
  await statusOf(page).toMatch(/^Balls: 21\./);
  await page.screenshot({ path: "build/screenshots/pixi.png" });
});

describe.each([
  [390, 664],
  [750, 342],
  [568, 260],
])("on a phone of %i × %i", (width, height) => {
  const PHONE = { viewport: { width, height }, hasTouch: true, isMobile: true };

  test("the index is not shrunk, and a tap follows a link", async () => {
    const page = await open("", PHONE);
    expect(await page.evaluate(() => innerWidth)).toBe(width);
    await page.screenshot({ path: `build/screenshots/engines-${width}.png` });
    await page.getByRole("link", { name: "PixiJS" }).tap();
    await statusOf(page).toMatch(/^Balls/);
  });

  test.each(["phaser", "pixi"])("%s shows the whole room, and the ball follows a finger", async (engine) => {
    const page = await open(`${engine}.html`, PHONE);
    await statusOf(page).toContain("is at 96, 208.");
    const room = await page.locator("canvas").boundingBox();
    for (const { x, y, ...size } of [room, await page.locator("p").boundingBox()])
      expect(Math.min(x, y, width - x - size.width, height - y - size.height)).toBeGreaterThanOrEqual(0);
    expect(room.width / room.height).toBeCloseTo(3 / 2, 1);
    expect(Math.max(room.width / width, room.height / height)).toBeGreaterThan(0.9);

    const finger = await fingersOn(page);
    const touch = (x, y) =>
      finger.down("index", { x: room.x + (x * room.width) / 480, y: room.y + (y * room.height) / 320 });
    await touch(300, 250);
    await statusOf(page).toMatch(/is at (299|300|301), (249|250|251)\./);
    // The finger slides into the bottom wall, which holds the ball back.
    await touch(200, 310);
    await statusOf(page).toMatch(/is at (199|200|201), 276\./);
    await finger.up("index");
    await page.screenshot({ path: `build/screenshots/${engine}-${width}.png` });
  });
});

test("with bitECS, entities and bodies come and go together, also when an id has a new version", () => {
  const printed = execFileSync("node_modules/.bin/tsx", ["examples/engines/with-bitecs.ts"], { encoding: "utf8" });
  expect(printed).toBe("Frame 4: shot 4 hits enemy 3.\nFrame 12: shot 4 hits enemy 3.\nBodies left: 2.\n");
});
