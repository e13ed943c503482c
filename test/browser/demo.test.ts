// Plays each demo by keys and by touch. Screenshots go to build/screenshots.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { IS_LONG } from "../support/mode";
import { fingersOn } from "./fingers";
import { serve } from "./vite-site";

const open = serve("examples/demo");

const SCREENS = {
  desktop: { viewport: { width: 1000, height: 740 } },
  phone: { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
  "phone-sideways": { viewport: { width: 740, height: 360 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
  "small-phone-sideways": { viewport: { width: 568, height: 320 }, hasTouch: true, isMobile: true },
  "short-window": { viewport: { width: 1280, height: 420 } },
};
const SIGNS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Space: "Space" };

const statusOf = (page) => page.locator("#status").innerText();
const until = (page, pattern) => expect.poll(() => statusOf(page), { timeout: 90_000, interval: 20 }).toMatch(pattern);
const screenshot = (page, name) => page.screenshot({ path: `build/screenshots/${name}.png` });

/** Each gives `down` and `up` for a key. */
const HANDS = {
  keys: async (page) => page.keyboard,
  async touch(page) {
    const { down, up } = await fingersOn(page);
    return { down: async (key) => down(key, await page.getByRole("button", { name: SIGNS[key] }).boundingBox()), up };
  },
};

/** A demo whose frames pass only when asked for, so that it plays alike on any machine. */
async function stepped(name, hands, prepare) {
  const page = await open(`#${name}`, SCREENS[hands === "touch" ? "phone" : "desktop"], async (page) => {
    await page.addInitScript(() => {
      let [now, next] = [0];
      window.requestAnimationFrame = (callback) => {
        next = callback;
      };
      window.runUntil = (pattern, frames) => {
        const status = document.getElementById("status");
        for (let i = 0; i < frames && (i === 0 || !pattern.test(status.textContent)); i++) {
          now += 17;
          next(now);
        }
        return status.textContent;
      };
    });
    await prepare?.(page);
  });
  const run = (pattern, frames) => page.evaluate((args) => window.runUntil(...args), [pattern, frames]);
  await expect.poll(() => run(/./, 1), { timeout: 30_000 }).toContain("·");
  const hand = await HANDS[hands](page);
  const hold = async (keys, pattern, frames = 1200) => {
    for (const key of keys) await hand.down(key);
    expect(await run(pattern, frames)).toMatch(pattern);
    for (const key of keys) await hand.up(key);
  };
  return { page, hold, skip: (frames) => run(/^$/, frames) };
}

describe.each(Object.keys(HANDS))("by %s", (hands) => {
  test("the tank hits a moving rival, shoves it, slides along a wall and pushes off it", async () => {
    const { page, hold } = await stepped("tanks", hands);
    await hold(["Space"], /^1 shot · 0 hits/);
    await hold([], /^1 shot · 1 hit /, 40);
    await hold(["ArrowUp"], /pushing 1 tank/);
    await hold(["ArrowDown"], /sliding/);
    await hold(["ArrowRight", "ArrowDown"], /pushing off/);
    await hold(["ArrowUp", "ArrowLeft", "Space"], /^6 shots/);
    await screenshot(page, `tanks-${hands}`);
  });

  test("each of 30 taps fires one shell, as does a tap between two frames", async () => {
    const { page, skip } = await stepped("tanks", hands);
    const hand = await HANDS[hands](page);
    for (let tap = 0; tap < 30; tap++) {
      await hand.down("Space");
      await skip(tap % 6);
      await hand.up("Space");
      await skip(tap % 4);
    }
    expect(await skip(1)).toMatch(/^30 shots/);
  });

  test("the hero takes a coin from a ledge, rides a lift, and pushes a crate up a slope", async () => {
    const { page, hold } = await stepped("platformer", hands);
    await hold([], /^0 coins · on the ground/);
    await hold(["ArrowUp"], /in the air/);
    await hold([], /on a ledge/);
    await hold(["ArrowUp"], /^1 coin · in the air/);
    await hold(["ArrowDown"], /on the ground/);
    await hold(["ArrowLeft"], /on a lift/);
    await hold(["ArrowDown"], /on the ground/);
    await hold(["ArrowRight"], /on a slope, pushing 1 crate/);
    await screenshot(page, `platformer-${hands}`);
  });
});

test.each(["ArrowLeft", "ArrowRight"])("jumps from the top ledge, with %s, stay in the level", async (key) => {
  const body = readFileSync("examples/demo/public/level.tmx", "utf8").replace(
    /"Start" [^>]*/,
    '"Start" x="800" y="90"',
  );
  const { hold, skip } = await stepped("platformer", "keys", (page) =>
    page.route("**/level.tmx", (route) => route.fulfill({ body })),
  );
  await hold([], /on a ledge/);
  for (let jump = 0; jump < 12; jump++) {
    await hold(["ArrowUp", key], /in the air/);
    await hold([key], /on (a|the) /, 120);
  }
  expect(await skip(1)).toMatch(/coins? · on /);
});

describe("the swarm", () => {
  const contactsIn = (status) => Number(/([\d,]+) contacts/.exec(status)[1].replaceAll(",", ""));
  const timesOf = (page) => expect.poll(() => page.locator("#times").innerText(), { timeout: 60_000 });
  /** How many pixels are drawn in a square of the canvas. */
  const drawnIn = (page, x, y, side) =>
    page
      .locator("canvas")
      .evaluate(
        (canvas, box) =>
          new Uint32Array(canvas.getContext("2d").getImageData(...box).data.buffer).filter(Boolean).length,
        [x, y, side, side],
      );

  test(`has as many contacts after ${IS_LONG ? 60 : 16} seconds as after four`, async () => {
    const { page, skip } = await stepped("swarm", "keys");
    await page.getByLabel("WebAssembly").check();
    const counts = [];
    for (const frames of [240, IS_LONG ? 3360 : 720]) {
      await skip(frames);
      await page.waitForTimeout(600);
      counts.push(contactsIn(await skip(1)));
    }
    expect(counts[0]).toBeGreaterThan(1000);
    expect(Math.abs(counts[1] / counts[0] - 1)).toBeLessThan(0.15);
  });

  test("by keys, shows both back ends' times, runs either alone, and grows to 200,000", async () => {
    const page = await open("#swarm", SCREENS.desktop);
    await timesOf(page).toMatch(/WebAssembly\s+[\d.]+ ms\s+■ TypeScript\s+[\d.]+ ms/);
    await page.waitForTimeout(4000);
    await screenshot(page, "swarm-keys");
    await page.getByLabel("Both").press("ArrowRight");
    await timesOf(page).toMatch(/WebAssembly\s+[\d.]+ ms\s+■ TypeScript\s+off/);
    await page.getByLabel("Bodies").press("End");
    await until(page, /^200,000 bodies · [\d,]{6,} contacts/);
    await page.waitForTimeout(4000);
    expect(await drawnIn(page, 20, 20, 500)).toBeGreaterThan(20_000);
    await screenshot(page, "swarm-200000");
  });

  test("by touch, follows a finger, and takes its controls", async () => {
    const page = await open("#swarm", SCREENS.phone);
    await until(page, /^10,000 bodies/);
    const canvas = await page.locator("canvas").boundingBox();
    const finger = await fingersOn(page);
    for (const x of [340, 710]) {
      await finger.down("index", { x: canvas.x + (x * canvas.width) / 960, y: canvas.y + canvas.height / 4 });
      // Only the target's mark fills a square of this size.
      await expect.poll(() => drawnIn(page, x - 4, 135 - 4, 9), { timeout: 20_000 }).toBe(81);
    }
    await finger.up("index");
    await page.getByLabel("TypeScript").tap();
    await timesOf(page).toMatch(/WebAssembly\s+off\s+■ TypeScript\s+[\d.]+ ms/);
    await page.getByLabel("Bodies").tap({ position: { x: 2, y: 8 } });
    await until(page, /^5,000 bodies/);
    await screenshot(page, "swarm-touch");
  });

  test("says so when wasm is unavailable", async () => {
    const page = await open("#swarm", SCREENS.phone, (page) => page.addInitScript(() => delete window.WebAssembly));
    await until(page, /contacts · WebAssembly is unavailable/);
    await timesOf(page).toMatch(/WebAssembly\s+unavailable\s+■ TypeScript\s+[\d.]+ ms/);
    await screenshot(page, "swarm-without-wasm");
  });
});

test.each(Object.keys(SCREENS))("on a %s, all text is in view and large enough to read", async (screen) => {
  const page = await open("", SCREENS[screen]);
  for (const [name, pattern] of Object.entries({ Tanks: /shots/, Swarm: /bodies/, Platformer: /coins/ })) {
    await page.getByRole("link", { name }).click();
    await until(page, pattern);
    const unreadable = await page.locator("a, canvas, p, label, button, #times span").evaluateAll(
      (elements, { width, height }) =>
        elements
          .filter((element) => {
            const { left, top, right, bottom } = element.getBoundingClientRect();
            const isInView = left >= 0 && top >= 0 && right <= width && bottom <= height;
            return !isInView || Number.parseFloat(getComputedStyle(element).fontSize) < 13;
          })
          .map(({ outerHTML }) => outerHTML),
      SCREENS[screen].viewport,
    );
    await screenshot(page, `${screen}-${name.toLowerCase()}`);
    expect(unreadable).toEqual([]);
  }
});

test("a map that fails to load is named, unless another demo has been chosen by then", async () => {
  const routes = [];
  const page = await open("#platformer", SCREENS.desktop, (page) =>
    page.route("**/level.tmx", (route) => routes.push(route)),
  );
  await expect.poll(() => routes.length, { timeout: 30_000 }).toBe(1);
  await page.getByRole("link", { name: "Tanks" }).click();
  await until(page, /^0 shots/);
  await routes[0].fulfill({ status: 404 });
  await page.waitForTimeout(300);
  await page.keyboard.press("Space");
  await until(page, /^1 shot/);

  await page.getByRole("link", { name: "Platformer" }).click();
  await expect.poll(() => routes.length).toBe(2);
  await routes[1].fulfill({ status: 404 });
  await until(page, /stopped: .*level\.tmx.*404/);
});

test("the browser keeps its shortcuts, and the status is no live region", async () => {
  const page = await open("#tanks", SCREENS.desktop);
  await until(page, /shots/);
  await page.evaluate(() => {
    window.taken = [];
    addEventListener(
      "keydown",
      ({ code, defaultPrevented }) => code === "ArrowLeft" && window.taken.push(defaultPrevented),
    );
  });
  for (const keys of ["ArrowLeft", "Alt+ArrowLeft", "Meta+ArrowLeft"]) await page.keyboard.press(keys);
  expect(await page.evaluate(() => window.taken)).toEqual([true, false, false]);
  expect(await page.locator("output, [aria-live], [role=status], [role=alert]").count()).toBe(0);
});
