import { describe, expect, test } from "vitest";
import { COLORS } from "../../examples/demo/example";
import { buttonOf, PLAYED_ON, pixelsIn, screenshot, stepped, WHOLE_CANVAS } from "./demo-play";
import { fingersOn } from "./fingers";

const heroOf = (page) => pixelsIn(page, WHOLE_CANVAS, COLORS.hero);
const redAt = async (page, x, y) => (await pixelsIn(page, [x - 3, y - 3, 6, 6])).meanRed;
const slainIn = (caption) => Number(/(\d+) slain/.exec(caption)[1]);

/** Plays in a cave whose rock is these rectangles, each as x, y, width and height. The hero starts at (260, 270). */
function steppedAmong(rocks, screen = "desktop") {
  const path = rocks.map(([x, y, width, height]) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");
  const body = `<svg xmlns="http://www.w3.org/2000/svg" width="960" height="540"><path d="${path}"/></svg>`;
  return stepped("cave", screen, (page) =>
    page.route("**/cave.png", (route) => route.fulfill({ body, contentType: "image/svg+xml" })),
  );
}

describe.each(PLAYED_ON)("on a %s", (screen) => {
  test("a pillar throws a shadow, which moves with the torch", async () => {
    const { page, holdFor } = await stepped("cave", screen);
    // Both points are as far from the hero. The first is behind the pillar at (195, 325).
    expect(await redAt(page, 168, 348)).toBeLessThan(15);
    expect(await redAt(page, 140, 270)).toBeGreaterThan(80);
    await holdFor(["ArrowLeft"], 50);
    await holdFor(["ArrowDown"], 20);
    expect(await redAt(page, 168, 348)).toBeGreaterThan(80);
    expect(await redAt(page, 230, 328)).toBeLessThan(15);
  });

  test("the crawlers find the hero and bite, and one swing slays several", async () => {
    const { page, hold, holdFor, skip } = await stepped("cave", screen);
    await holdFor(["ArrowRight"], 1);
    await hold([], /0 slain.*health [67]\d/);
    const caption = await holdFor(["Space"], 8);
    await screenshot(page, `cave-${screen}`);
    expect(slainIn(caption)).toBeGreaterThan(8);
    expect(slainIn(await skip(30))).toBe(slainIn(caption));
  });
});

describe.each([...PLAYED_ON, "phone-sideways"])("on a %s", (screen) => {
  test("bombs open the rock that blocked the way to a gem, and a restart closes it", async () => {
    const { page, hold, holdFor, restart } = await stepped("cave", screen);
    await holdFor(["ArrowRight"], 16);
    await holdFor(["ArrowUp", "Space"], 90);
    const blocked = await heroOf(page);
    await holdFor(["ArrowUp", "Space"], 20);
    expect((await heroOf(page)).y).toBeCloseTo(blocked.y, 0);
    expect(blocked.y).toBeGreaterThan(140);
    await hold(["ArrowUp", "KeyB", "Space"], /^1 of 6 gems.* [1-9]% dug/, 300);
    expect((await heroOf(page)).y).toBeLessThan(90);
    await restart();
    await hold([], /^0 of 6 gems · 0 slain · 0% dug · health 100/, 1);
  });
});

test("one thumb walks diagonally", async () => {
  const { page, skip } = await stepped("cave", "phone");
  await (await fingersOn(page)).down("thumb", await buttonOf(page, "↘"));
  await skip(10);
  const { x, y } = await heroOf(page);
  expect([x, y].map(Math.round)).toEqual([277, 287]);
});

test("the sword does not cut through rock", async () => {
  // The guards of the gem at (300, 65) are shut in behind a thin wall, and the hero is in a shaft below it.
  const cell = [
    [260, 25, 80, 5],
    [260, 95, 80, 5],
    [260, 30, 5, 65],
    [335, 30, 5, 65],
  ];
  const shaft = [
    [240, 100, 5, 200],
    [310, 100, 5, 200],
    [245, 295, 65, 5],
    [240, 95, 20, 5],
  ];
  const { page, holdFor } = await steppedAmong([...cell, ...shaft]);
  await holdFor(["ArrowUp", "ArrowRight"], 110);
  expect((await heroOf(page)).y).toBeCloseTo(109, 0);
  expect(slainIn(await holdFor(["ArrowUp", "Space"], 120))).toBe(0);
});

test("rock splits into islands that still block, and the game goes on when all of it is gone", async () => {
  const { page, hold, holdFor } = await steppedAmong([[300, 200, 10, 140]]);
  await holdFor(["KeyB"], 1);
  await hold(["Space"], /6\d% dug/, 60);
  await holdFor(["ArrowRight", "Space"], 19);
  await holdFor(["ArrowUp", "Space"], 30);
  expect((await heroOf(page)).y).toBeCloseTo(232, -1);
  await hold(["KeyB", "Space"], /8\d% dug/, 60);
  await holdFor(["ArrowDown", "Space"], 1);
  await hold(["KeyB", "Space"], /100% dug/, 100);
  expect(await holdFor(["ArrowDown", "KeyB", "Space"], 100)).toMatch(/100% dug · health/);
});

test("with no rock at all, the hero stays in the arena despite bombs, and wins with the last gem", async () => {
  const { page, holdFor, skip } = await steppedAmong([]);
  async function walkTo(x, y) {
    const hero = await heroOf(page);
    const legs = [
      [x - hero.x, "ArrowLeft", "ArrowRight"],
      [y - hero.y, "ArrowUp", "ArrowDown"],
    ];
    for (const [way, less, more] of legs) await holdFor([way < 0 ? less : more, "Space"], Math.abs(way) / 2.4);
  }
  await walkTo(85, 465);
  await holdFor(["ArrowLeft", "ArrowDown", "KeyB", "Space"], 100);
  await holdFor(["Space"], 70);
  const cornered = await heroOf(page);
  expect([cornered.x, cornered.y].map(Math.round)).toEqual([9, 531]);
  for (const [x, y] of [
    [80, 75],
    [300, 65],
    [570, 270],
    [875, 70],
    [875, 470],
  ])
    await walkTo(x, y);
  expect(await skip(1)).toMatch(/^6 of 6 gems.*All gems found!/);
});

test("the hunt starts with the first key, and a hero who is worn down fights again only after a restart", async () => {
  const { hold, holdFor, restart } = await stepped("cave", "desktop");
  expect(await holdFor([], 300)).toMatch(/health 100$/);
  await holdFor(["ArrowRight"], 1);
  await hold([], /They got you!/);
  expect(await holdFor(["Space", "KeyB"], 60)).toMatch(/0 slain · 0% dug · They got you!/);
  await restart();
  await hold(["Space"], /[1-9] slain.*health/, 300);
});
