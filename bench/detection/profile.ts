// Where a frame's time goes.

import { World } from "../../dist/index.js";
import { median } from "../measure/timing";
import { useVariant } from "../measure/variants";
import { populate } from "../scenes/populate";
import { makeScene, type SceneName } from "../scenes/scenes";

/** The middle ones are the kernels' `Stage`s. */
const STAGES = ["setPoses", "bounds", "grids", "search", "statics", "sort", "narrow", "copy out"];

/** The median milliseconds of each stage. */
export function profile(name: SceneName, count: number): Record<string, number> {
  const times: number[][] = STAGES.map(() => []);
  let last = 0;
  const lap = (stage: number): void => {
    const now = performance.now();
    times[stage].push(now - last);
    last = now;
  };
  useVariant("staged", (stage) => lap(stage + 1));
  const scene = makeScene(name, count);
  const world = new World({ backend: "wasm" });
  const handOverPoses = populate(world, scene);
  for (const end = performance.now() + 1500; performance.now() < end; ) {
    scene.step();
    last = performance.now();
    handOverPoses();
    lap(0);
    world.detect();
    lap(STAGES.length - 1);
  }
  return Object.fromEntries(STAGES.map((stage, i) => [stage, median(times[i])]));
}
