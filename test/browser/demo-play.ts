// Plays the demo page by keys and by touch. Screenshots go to build/screenshots.

import { expect } from "vitest";
import { SIGNS } from "../../examples/demo/keys";
import { fingersOn } from "./fingers";
import { serve } from "./vite-site";

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

export const SCREENS = {
  desktop: { viewport: { width: 1000, height: 740 } },
  phone: phone(390, 844),
  "phone-sideways": phone(750, 342),
  "small-phone": { ...phone(360, 640), deviceScaleFactor: 2 },
  "small-phone-sideways": phone(568, 320),
  "short-window": { viewport: { width: 1280, height: 420 } },
};
/** A game is played by keys on the first, and by touch on the second. */
export const PLAYED_ON = ["desktop", "phone"];

export const open = serve("examples/demo");

export const until = (page, pattern) =>
  expect.poll(() => page.locator("#status").innerText(), { timeout: 90_000, interval: 20 }).toMatch(pattern);
export const screenshot = (page, name) => page.screenshot({ path: `build/screenshots/${name}.png` });
export const buttonOf = (page, sign) => page.getByRole("button", { name: sign }).boundingBox();

/** Counts the pixels in a box of the canvas that are drawn, or that have a colour, and gives their middle and red. */
export const pixelsIn = (page, box, color) =>
  page.locator("canvas").evaluate(
    (canvas, [[left, top, width, height], color]) => {
      const pixels = new DataView(canvas.getContext("2d").getImageData(left, top, width, height).data.buffer);
      const wanted = color && Number.parseInt(`${color.slice(1)}ff`, 16);
      let [count, x, y, red] = [0, 0, 0, 0];
      for (let i = 0; i < width * height; i++) {
        const pixel = pixels.getUint32(4 * i);
        if (color ? pixel !== wanted : pixel === 0) continue;
        count++;
        x += (i % width) + 0.5;
        y += Math.floor(i / width) + 0.5;
        red += pixel >>> 24;
      }
      return { count, x: left + x / count, y: top + y / count, meanRed: red / count };
    },
    [box, color],
  );
export const WHOLE_CANVAS = [0, 0, 960, 540];

/** Gives `down` and `up` for a key. With touch, each key has a finger of its own. */
async function handOn(page, screen) {
  if (!SCREENS[screen].hasTouch) return page.keyboard;
  const { down, up } = await fingersOn(page);
  return { down: async (key) => down(key, await buttonOf(page, SIGNS[key] ?? "Restart")), up };
}

/** Runs in the page. Frames pass only when asked for, and chance is seeded, so a demo plays alike on any machine. */
function takeOverTime() {
  let [now, seed, next] = [0, 1];
  window.requestAnimationFrame = (callback) => {
    next = callback;
  };
  window.randomCalls = 0;
  Math.random = () => {
    window.randomCalls++;
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  window.runUntil = (pattern, frames) => {
    const status = document.getElementById("status");
    for (let i = 0; i < frames && (i === 0 || !pattern.test(status.textContent)); i++) {
      now += 17;
      next(now);
    }
    return status.textContent;
  };
}

/** Opens a demo, and runs its first frame. */
export async function stepped(name, screen, prepare) {
  const page = await open(`#${name}`, SCREENS[screen], async (page) => {
    await page.addInitScript(takeOverTime);
    await prepare?.(page);
  });
  const hand = await handOn(page, screen);
  const run = (pattern, frames) => page.evaluate((args) => window.runUntil(...args), [pattern, frames]);
  const skip = (frames) => run(/^$/, frames);
  const started = () => expect.poll(() => skip(1), { timeout: 30_000 }).toContain("·");
  /** Holds keys for some frames, or until the caption matches. Gives the caption. */
  const holdFor = async (keys, frames, pattern = /^$/) => {
    for (const key of keys) await hand.down(key);
    const caption = await run(pattern, frames);
    for (const key of keys) await hand.up(key);
    return caption;
  };
  const hold = async (keys, pattern, frames = 1200) => expect(await holdFor(keys, frames, pattern)).toMatch(pattern);
  const restart = async () => {
    await holdFor(["KeyR"], 0);
    await started();
  };
  await started();
  return { page, hand, hold, holdFor, skip, restart };
}
