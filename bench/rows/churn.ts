// What events and a changing cast add to a frame.

import { circle, World } from "../../dist/index.js";
import { medianMs } from "../measure/timing";
import { populate } from "../scenes/populate";
import { seededRandom } from "../scenes/random";
import { makeScene } from "../scenes/scenes";
import { compared, type Row, repeated } from "./row";

const COUNT = 100_000;

function frameWith(name: string, events: boolean, edit: (world: World, x: Float64Array, y: Float64Array) => void): Row {
  const runs = [true, false].map((isChanged) => {
    const scene = makeScene("circles", COUNT);
    const world = new World({ events: events && isChanged });
    const handOverPoses = populate(world, scene);
    const frame = (): void => {
      if (isChanged) edit(world, scene.x, scene.y);
      handOverPoses();
      world.detect();
    };
    return () => medianMs(frame, () => scene.step(), 150);
  });
  return compared(name, "ms", runs[0], "a plain frame", runs[1]);
}

export function churn(): Row[] {
  const random = seededRandom(5);
  const replace = (world: World, x: Float64Array, y: Float64Array): void => {
    for (let i = 0; i < COUNT / 100; i++) {
      const id = Math.floor(random(0, COUNT));
      world.remove(id);
      world.add(circle(random(3, 6)), { id, x: x[id], y: y[id] });
    }
  };
  const shape = circle(4);
  const world = new World();
  const fill = (): void => {
    for (let i = 0; i < COUNT; i++) world.add(shape, { x: i, y: i });
  };
  const empty = (): void => {
    for (let id = world.size - 1; id >= 0; id--) world.remove(id);
  };
  return [
    frameWith("a frame of 100,000 circles, with events", true, () => {}),
    frameWith("a frame of 100,000 circles, 1% of them replaced", false, replace),
    repeated("add a body", "ns", () => (medianMs(fill, empty, 50) * 1e6) / COUNT),
    repeated("remove a body", "ns", () => (medianMs(empty, () => world.size || fill(), 10) * 1e6) / COUNT),
  ];
}
