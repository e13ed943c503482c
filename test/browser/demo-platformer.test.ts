import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PLAYED_ON, screenshot, stepped } from "./demo-play";

/** Plays the level with some of its objects moved. `places` has the x and y of each, by its id in the map. */
function steppedWith(places, screen) {
  const body = readFileSync("examples/demo/public/level.tmx", "utf8").replace(
    /(<object id="(\d+)" (?:name|type)="\w+") x="\d+" y="\d+"/g,
    (whole, head, id) => (places[id] ? `${head} x="${places[id][0]}" y="${places[id][1]}"` : whole),
  );
  return stepped("platformer", screen, (page) => page.route("**/level.tmx", (route) => route.fulfill({ body })));
}
const [START, LEFT_CRATE, UPPER_CRATE] = [1, 4, 6];

describe.each(PLAYED_ON)("on a %s", (screen) => {
  test("the hero takes a coin from a ledge, rides a lift, and pushes a crate up a slope", async () => {
    const { page, hold } = await stepped("platformer", screen);
    await hold([], /^0 of 12 coins · on the ground/);
    await hold(["ArrowUp"], /in the air/);
    await hold([], /on a ledge/);
    await hold(["ArrowUp"], /^1 of 12 coins · in the air/);
    await hold(["ArrowDown"], /on the ground/);
    await hold(["ArrowLeft"], /on a lift/);
    await hold(["ArrowDown"], /on the ground/);
    await hold(["ArrowRight"], /on a slope, pushing 1 crate/);
    await screenshot(page, `platformer-${screen}`);
  });

  test("Right alone takes the hero and a crate over the hill and the kerb", async () => {
    const { hold } = await stepped("platformer", screen);
    await hold(["ArrowRight"], /on a slope, pushing 1 crate/);
    await hold(["ArrowRight"], /on a kerb, pushing/);
    await hold(["ArrowRight"], /on the ground, pushing/);
  });

  test("crates that are pushed to the right wall seal no coin in, and a restart brings it back", async () => {
    const { hold, holdFor, skip, restart } = await steppedWith(
      { [START]: [795, 460], [UPPER_CRATE]: [840, 452] },
      screen,
    );
    await hold(["ArrowRight"], /^0 of 12 coins.*pushing 2 crates/);
    expect(await holdFor(["ArrowRight"], 60)).toMatch(/^1 of 12 coins · on the ground$/);
    await restart();
    expect(await skip(1)).toMatch(/^0 of 12 coins/);
  });
});

test("a crate that falls on a coin collects it, and two that reach one together count it once", async () => {
  const { skip } = await steppedWith({ [LEFT_CRATE]: [827, 160], [UPPER_CRATE]: [855, 160] }, "desktop");
  expect(await skip(60)).toMatch(/^1 of 12 coins/);
});

test.each(["ArrowLeft", "ArrowRight"])("jumps from the top ledge, with %s, stay in the level", async (key) => {
  const { hold, skip } = await steppedWith({ [START]: [800, 90] }, "desktop");
  await hold([], /on a ledge/);
  for (let jump = 0; jump < 12; jump++) {
    await hold(["ArrowUp", key], /in the air/);
    await hold([key], /on (a|the) /, 120);
  }
  expect(await skip(1)).toMatch(/coins? · on /);
});
