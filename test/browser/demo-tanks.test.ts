import { describe, expect, test } from "vitest";
import { PLAYED_ON, screenshot, stepped } from "./demo-play";

describe.each(PLAYED_ON)("on a %s", (screen) => {
  test("the tank hits a moving rival, shoves it, backs into a wall and pushes off it", async () => {
    const { page, hold } = await stepped("tanks", screen);
    await hold(["Space"], /^1 shot · 0 hits/);
    await hold([], /^1 shot · 1 hit /, 40);
    await hold(["ArrowUp"], /pushing 1 tank/);
    await hold(["ArrowDown"], /blocked/);
    await hold(["ArrowRight", "ArrowDown"], /pushing off/);
    await hold(["ArrowUp", "ArrowLeft", "Space"], /^6 shots/);
    await screenshot(page, `tanks-${screen}`);
  });

  test("the tank is blocked by a wall head-on, slides along one at a slant, and is blocked by a corner", async () => {
    const { hold, holdFor, restart } = await stepped("tanks", screen);
    expect(await holdFor(["ArrowDown"], 40)).toMatch(/blocked$/);
    await restart();
    await holdFor(["ArrowRight"], 6);
    await hold(["ArrowDown"], /sliding$/, 60);
    expect(await holdFor(["ArrowDown"], 20)).toMatch(/sliding$/);
    await hold(["ArrowDown"], /blocked$/);
  });

  test("each of 30 taps fires one shell, as does a tap between two frames", async () => {
    const { hand, skip } = await stepped("tanks", screen);
    for (let tap = 0; tap < 30; tap++) {
      await hand.down("Space");
      await skip(tap % 6);
      await hand.up("Space");
      await skip(tap % 4);
    }
    expect(await skip(1)).toMatch(/^30 shots/);
  });
});
