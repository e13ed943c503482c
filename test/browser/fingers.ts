import { expect } from "vitest";

/** Real touches, several at once, each by a name of its own. */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  const touches = new Map();
  let count = 0;
  await page.evaluate(() =>
    addEventListener("pointermove", ({ clientX, clientY }) => Object.assign(window, { movedTo: [clientX, clientY] })),
  );
  // The browser holds a move back until its next frame.
  const distanceFrom = (point) =>
    page.evaluate(({ x, y }) => Math.hypot(x - window.movedTo?.[0], y - window.movedTo?.[1]), point);
  return {
    async down(name, { x, y, width = 0, height = 0 }) {
      const point = { id: touches.get(name)?.id ?? count++, x: x + width / 2, y: y + height / 2 };
      const type = touches.has(name) ? "touchMove" : "touchStart";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [...touches.set(name, point).values()] });
      if (type === "touchMove") await expect.poll(() => distanceFrom(point), { timeout: 30_000 }).toBeLessThan(1);
    },
    async up(name) {
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [touches.get(name)] });
      touches.delete(name);
    },
  };
}
