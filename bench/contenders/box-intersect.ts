import { createRequire } from "node:module";
import type { Contender } from "./contender";
import { SatBodies, splitScene } from "./satjs";

type Visit = (i: number, j: number) => void;
const intersect: (first: number[][], second: number[][] | Visit, visit?: Visit) => void = createRequire(
  import.meta.url,
)("box-intersect");

export const boxIntersect: Contender = (scene) => {
  const bodies = new SatBodies(scene);
  const boxes = scene.actors.map((_, id) => Array.from(bodies.bounds.subarray(id * 4, id * 4 + 4)));
  const split = splitScene(scene);
  const [movers, indexed, searching] = [[...scene.movers], split?.indexed, split?.searching].map((ids = []) =>
    ids.map((id) => boxes[id]),
  );
  return {
    frame() {
      bodies.beginFrame();
      for (const id of scene.movers)
        for (let side = 0; side < 4; side++) boxes[id][side] = bodies.bounds[id * 4 + side];
      if (split) intersect(indexed, searching, (i, j) => bodies.test(split.indexed[i], split.searching[j]));
      if (!split?.indexedMove) intersect(movers, (i, j) => bodies.test(scene.movers[i], scene.movers[j]));
    },
    contacts: (visit) => bodies.found.visit(visit),
  };
};
