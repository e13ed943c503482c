import { expect, test } from "vitest";
import { COLORS } from "../../examples/demo/example";
import { IS_LONG } from "../support/mode";
import { open, pixelsIn, SCREENS, screenshot, stepped, until, WHOLE_CANVAS } from "./demo-play";
import { fingersOn } from "./fingers";

const contactsIn = (status) => Number(/([\d,]+) contacts/.exec(status)[1].replaceAll(",", ""));
const timesOf = (page) => expect.poll(() => page.locator("#times").innerText(), { timeout: 60_000 });
const drawnIn = async (page, x, y, side) => (await pixelsIn(page, [x, y, side, side])).count;

test(`has as many contacts after ${IS_LONG ? 60 : 16} seconds as after four`, async () => {
  const { page, skip } = await stepped("swarm", "desktop");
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

/** Each takes the slider to its maximum in stages, awaits `pause` after each stage, and then lets go. */
const SLIDES = {
  async keys(page, pause) {
    await page.getByLabel("Bodies").focus();
    for (let repeat = 0; repeat < 12; repeat++) await page.keyboard.down("PageUp").then(pause);
    await page.keyboard.up("PageUp");
  },
  async touch(page, pause) {
    const { x, y, width, height } = await page.getByLabel("Bodies").boundingBox();
    const finger = await fingersOn(page);
    for (let stage = 0; stage <= 6; stage++)
      await finger.down("index", { x: x + 10 + (stage * width) / 6, y, height }).then(pause);
    await finger.up("index");
  },
};

test.each(["desktop", "phone-sideways"])(
  "on a %s, the slider shows its number, and builds the horde only when let go",
  async (screen) => {
    const { page, skip } = await stepped("swarm", screen);
    await page.getByLabel("WebAssembly").check();
    // Only building a horde takes random numbers.
    const randomCalls = () => page.evaluate(() => window.randomCalls);
    const before = await randomCalls();
    const shown = new Set();
    await SLIDES[SCREENS[screen].hasTouch ? "touch" : "keys"](page, async () => {
      await skip(1);
      expect(await randomCalls()).toBe(before);
      shown.add(await page.locator("#count").innerText());
    });
    expect(shown.size).toBeGreaterThan(4);
    expect([...shown].at(-1)).toBe("Bodies: 200,000");
    await expect.poll(() => skip(1), { timeout: 60_000 }).toMatch(/^200,000 bodies/);
  },
);

test("on a phone held sideways, the arena fills the screen, and the target stays at its edge", async () => {
  const { page, skip } = await stepped("swarm", "phone-sideways");
  const canvas = await page.locator("canvas").boundingBox();
  expect(canvas.height).toBeGreaterThan(0.9 * 342);
  const finger = await fingersOn(page);
  await finger.down("index", canvas);
  for (const [to, edge] of [
    [
      { x: 20, y: canvas.y + canvas.height / 2 },
      { x: 0, y: 270 },
    ],
    [
      { x: canvas.x + canvas.width / 2, y: 340 },
      { x: 480, y: 540 },
    ],
    [
      { x: 749, y: 0 },
      { x: 960, y: 0 },
    ],
  ]) {
    await finger.down("index", to);
    await skip(1);
    const mark = await pixelsIn(page, WHOLE_CANVAS, COLORS.prize);
    expect(Math.hypot(mark.x - edge.x, mark.y - edge.y)).toBeLessThan(7);
  }
});
