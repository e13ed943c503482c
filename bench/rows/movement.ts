import { circle, World } from "../../dist/index.js";
import { medianMs } from "../measure/timing";
import { populate } from "../scenes/populate";
import { seededRandom } from "../scenes/random";
import { makeScene } from "../scenes/scenes";
import { compared, type Row, repeated } from "./row";

const CALLS = 5000;

/** Measures the microseconds of one call on a random body of the mixed scene, and an edit of that body. */
function betweenEdits(
  count: number,
  call: (world: World, id: number, x: number, y: number, angle: number) => void,
): () => number {
  const scene = makeScene("mixed", count);
  const world = new World();
  populate(world, scene);
  const random = seededRandom(1);
  const calls = (): void => {
    for (let i = 0; i < CALLS; i++) {
      const id = Math.floor(random(0, count));
      call(world, id, scene.x[id], scene.y[id], random(0, 2 * Math.PI));
      // Back to about where it was, or the small world would soon be tidier than the large one.
      world.setPose(id, scene.x[id] + random(-2, 2), scene.y[id] + random(-2, 2));
    }
  };
  return () => (medianMs(calls, undefined, 200) * 1000) / CALLS;
}

export function singleEdits(): Row[] {
  const calls: Record<string, Parameters<typeof betweenEdits>[1]> = {
    move: (world, id, _x, _y, angle) => world.move(id, 2 * Math.cos(angle), 2 * Math.sin(angle)),
    raycast: (world, id, x, y, angle) =>
      world.raycast(x, y, 100 * Math.cos(angle), 100 * Math.sin(angle), { ignore: id }),
  };
  return Object.entries(calls).map(([name, call]) =>
    compared(
      `an edit and a ${name}, among 100,000`,
      "µs",
      betweenEdits(100_000, call),
      "among 1,000",
      betweenEdits(1000, call),
    ),
  );
}

export function bulkMovement(): Row[] {
  const level = makeScene("level", 10_000);
  const world = new World();
  populate(world, level);
  const random = seededRandom(2);
  const bullet = circle(1);
  const ids = Array.from({ length: 100_000 }, () => world.add(bullet, { x: random(0, 1600), y: random(0, 1600) }));
  const column = (): Float64Array => Float64Array.from({ length: world.size }, () => random(-5, 5));
  const steps = { dx: column(), dy: column() };
  const hits = world.moveAll(steps, { ids });
  const frame = (): unknown => world.moveAll(steps, { ids, response: "bounce" }, hits);
  return [repeated("moveAll: 100,000 bullets bounce among 9,900 walls", "ms", () => medianMs(frame, undefined, 100))];
}
