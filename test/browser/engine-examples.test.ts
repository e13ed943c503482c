// Runs the examples with Phaser, PixiJS and bitECS. Screenshots go to build/screenshots.

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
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

test("with bitECS, entities and bodies come and go together, also when an id has a new version", () => {
  const printed = execFileSync("node_modules/.bin/tsx", ["examples/engines/with-bitecs.ts"], { encoding: "utf8" });
  expect(printed).toBe("Frame 4: shot 4 hits enemy 3.\nFrame 12: shot 4 hits enemy 3.\nBodies left: 2.\n");
});
