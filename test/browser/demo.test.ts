// What all the demos share: the layout, the pads, and loading.

import { describe, expect, test } from "vitest";
import { buttonOf, open, PLAYED_ON, pixelsIn, SCREENS, screenshot, stepped, until, WHOLE_CANVAS } from "./demo-play";
import { fingersOn } from "./fingers";

const CAPTIONS = { Tanks: /shots/, Swarm: /bodies/, Platformer: /coins/, Cave: /gems/ };

/** Runs in the page. Lists the elements that are out of view, are too small to read, or overlap a later one. */
function misplaced(elements, { width, height }) {
  const boxes = elements.map((element) => {
    const text = document.createRange();
    text.selectNodeContents(element);
    // Text may spill out of its paragraph.
    return (element.matches("p") ? text : element).getBoundingClientRect();
  });
  return elements
    .filter((element, i) => {
      const { left, top, right, bottom } = boxes[i];
      const isInView = left >= 0 && top >= 0 && right <= width && bottom <= height;
      const overlaps = boxes
        .slice(i + 1)
        .some((box) => box.left < right - 1 && left < box.right - 1 && box.top < bottom - 1 && top < box.bottom - 1);
      return !isInView || overlaps || Number.parseFloat(getComputedStyle(element).fontSize) < 13;
    })
    .map(({ outerHTML }) => outerHTML);
}

test.each(Object.keys(SCREENS))("on a %s, each demo has its title, and all is in view and legible", async (screen) => {
  const page = await open("", SCREENS[screen]);
  for (const [name, pattern] of Object.entries(CAPTIONS)) {
    await page.getByRole("link", { name }).click();
    await until(page, pattern);
    expect(await page.title()).toBe(`${name} · graze2d`);
    await screenshot(page, `${screen}-${name.toLowerCase()}`);
    const elements = page.locator("a, canvas, p, label, button, #times span");
    expect(await elements.evaluateAll(misplaced, SCREENS[screen].viewport)).toEqual([]);
  }
});

test.each([
  ["tanks", "phone"],
  ["platformer", "phone-sideways"],
  ["cave", "phone"],
])("in %s, on a %s, a thumb that slides from Left to Right turns", async (name, screen) => {
  /** The canvas after ten frames of Left and twenty of Right. */
  async function pictureAfter(isLifted) {
    const { page, skip } = await stepped(name, screen);
    const finger = await fingersOn(page);
    await finger.down("thumb", await buttonOf(page, "←"));
    await skip(10);
    if (isLifted) await finger.up("thumb");
    await finger.down("thumb", await buttonOf(page, "→"));
    await skip(20);
    expect(await page.locator("button.held").allInnerTexts()).toEqual([expect.stringContaining("→")]);
    await finger.up("thumb");
    expect(await page.locator("button.held").count()).toBe(0);
    return pixelsIn(page, WHOLE_CANVAS);
  }
  expect(await pictureAfter(false)).toEqual(await pictureAfter(true));
});

test("a key stays down until the last finger or key that holds it lets go", async () => {
  const { page, skip } = await stepped("tanks", "phone");
  const finger = await fingersOn(page);
  for (const name of ["index", "middle"]) await finger.down(name, await buttonOf(page, "Back"));
  await page.keyboard.press("ArrowDown");
  await finger.up("index");
  expect(await skip(40)).toMatch(/blocked$/);
  await finger.up("middle");
  expect(await skip(1)).toMatch(/free$/);
});

/** Runs in the page. Counts the bright green pixels of a PNG, which only a hero has. */
async function countGreen(base64) {
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  return data.filter((green, i) => i % 4 === 1 && green > data[i - 1] + 50 && green > data[i + 1] + 50).length;
}

test("an upright phone scrolls the canvas, and keeps the hero in view", async () => {
  const { page, holdFor } = await stepped("platformer", "phone");
  const canvas = page.locator("canvas");
  expect((await canvas.boundingBox()).height).toBeGreaterThan(400);
  for (let leg = 0; leg < 3; leg++) {
    expect(await page.evaluate(countGreen, (await canvas.screenshot()).toString("base64"))).toBeGreaterThan(20);
    await holdFor(["ArrowRight"], 110);
  }
});

describe.each([
  ["Platformer", "level.tmx"],
  ["Cave", "cave.png"],
])("when the %s's %s fails to load", (name, file) => {
  test.each(PLAYED_ON)("on a %s, it is named, the canvas is cleared, and another click tries again", async (screen) => {
    const page = await open("#tanks", SCREENS[screen]);
    const choose = () => page.getByRole("link", { name })[SCREENS[screen].hasTouch ? "tap" : "click"]();
    await until(page, CAPTIONS.Tanks);
    await page.route(`**/${file}`, (route) => route.fulfill({ status: 404 }), { times: 1 });
    await choose();
    await until(page, new RegExp(`stopped: .*${file}`));
    expect((await pixelsIn(page, WHOLE_CANVAS)).count).toBe(0);
    await choose();
    await until(page, CAPTIONS[name]);
  });

  test("a demo that has been chosen by then plays on", async () => {
    const routes = [];
    const page = await open("#tanks", SCREENS.desktop, (page) =>
      page.route(`**/${file}`, (route) => routes.push(route)),
    );
    await page.getByRole("link", { name }).click();
    await expect.poll(() => routes.length, { timeout: 30_000 }).toBe(1);
    await page.getByRole("link", { name: "Tanks" }).click();
    await until(page, /^0 shots/);
    await Promise.all([page.waitForEvent("console"), routes[0].fulfill({ status: 404 })]);
    await page.keyboard.press("Space");
    await until(page, /^1 shot/);
  });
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
