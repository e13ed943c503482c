import Flatbush from "flatbush";
import type { Contender } from "./contender";
import { SatBodies, splitScene } from "./satjs";

/** Flatbush is static, so the index of moving bodies is built anew each frame. Walls get one that is kept. */
export const flatbush: Contender = (scene) => {
  const bodies = new SatBodies(scene);
  const { bounds } = bodies;

  function indexOf(ids: ArrayLike<number>): Flatbush {
    const index = new Flatbush(ids.length);
    for (let i = 0; i < ids.length; i++) {
      const at = ids[i] * 4;
      index.add(bounds[at], bounds[at + 1], bounds[at + 2], bounds[at + 3]);
    }
    index.finish();
    return index;
  }

  function search(index: Flatbush, indexed: ArrayLike<number>, searching: ArrayLike<number>): void {
    for (let i = 0; i < searching.length; i++) {
      const id = searching[i];
      for (const hit of index.search(bounds[id * 4], bounds[id * 4 + 1], bounds[id * 4 + 2], bounds[id * 4 + 3])) {
        if (indexed !== searching || hit > i) bodies.test(id, indexed[hit]);
      }
    }
  }

  const split = splitScene(scene);
  const walls = split && !split.indexedMove ? indexOf(split.indexed) : undefined;
  return {
    frame() {
      bodies.beginFrame();
      if (split) search(walls ?? indexOf(split.indexed), split.indexed, split.searching);
      if (!split?.indexedMove) search(indexOf(scene.movers), scene.movers, scene.movers);
    },
    contacts: (visit) => bodies.found.visit(visit),
  };
};
