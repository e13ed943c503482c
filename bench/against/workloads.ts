// The work that two builds are raced on. It may use only what both of them export.

import type { Backend, World } from "../../dist/index.js";
import { freeRays, platformWorld } from "../scenes/levels";
import type { Library } from "../scenes/library";
import { populate } from "../scenes/populate";
import { seededRandom } from "../scenes/random";
import { makeScene, type SceneName } from "../scenes/scenes";

export interface Workload {
  /** Not timed. It runs before each `run`. */
  prepare?(): void;
  /** Returns a digest of its results, which must be the same for two builds that give the same answers. */
  run(): number;
}

type Setup = (library: Library, backend: Backend) => Workload;

const CALLS = 2000;

export function frames(name: SceneName, count: number): Setup {
  return (library, backend) => {
    const scene = makeScene(name, count);
    const world = new library.World({ backend });
    const handOverPoses = populate(world, scene, library);
    return {
      prepare: () => scene.step(),
      run() {
        handOverPoses();
        return world.detect().count;
      },
    };
  };
}

function mixedWorld(library: Library, backend: Backend): { world: World; rays: Float64Array } {
  const world = new library.World({ backend });
  populate(world, makeScene("mixed", 100_000), library);
  return { world, rays: freeRays(world, CALLS) };
}

/** A call for each of many rays of length 100, among 100,000 mixed bodies. */
function perRay(
  callOf: (world: World, library: Library) => (x: number, y: number, dx: number, dy: number) => number,
): Setup {
  return (library, backend) => {
    const { world, rays } = mixedWorld(library, backend);
    const call = callOf(world, library);
    return {
      run() {
        let sum = 0;
        for (let at = 0; at < rays.length; at += 4) sum += call(rays[at], rays[at + 1], rays[at + 2], rays[at + 3]);
        return sum;
      },
    };
  };
}

/** Bodies of radius 1 among the 9,900 walls of a level, which start from the same places each time. */
function amongWalls(library: Library, backend: Backend, count: number): { world: World; ids: number[]; reset(): void } {
  const world = new library.World({ backend });
  populate(world, makeScene("level", 10_000), library);
  const random = seededRandom(2);
  const ids = Array.from({ length: count }, () =>
    world.add(library.circle(1), { x: random(0, 1600), y: random(0, 1600) }),
  );
  const poses = { x: new Float64Array(world.size), y: new Float64Array(world.size) };
  world.getPoses(poses);
  return { world, ids, reset: () => world.setPoses(poses) };
}

function repeatedly(call: () => number): Workload {
  return {
    run() {
      let sum = 0;
      for (let i = 0; i < CALLS; i++) sum += call();
      return sum;
    },
  };
}

const HERO = { up: { x: 0, y: 1 }, snap: 4 };

/**
 * Calls in a world of only a capsule on a lift, where what the call itself costs shows most. `shift` goes to and fro.
 */
function loneHero(callOf: (world: World, hero: number, lift: number, shift: () => number) => () => number): Setup {
  return (library, backend) => {
    const world = new library.World({ backend });
    const lift = world.add(library.rect(-100, -8, 200, 8), { static: true });
    const hero = world.add(library.capsule(0, -6, 0, 6, 6), { y: 12 });
    let count = 0;
    return repeatedly(callOf(world, hero, lift, () => (count++ % 20 < 10 ? 2 : -2)));
  };
}

export const OPERATIONS = {
  raycast: perRay((world) => (x, y, dx, dy) => world.raycast(x, y, dx, dy)?.fraction ?? 1),
  raycastMany(library, backend) {
    const { world, rays } = mixedWorld(library, backend);
    const hits = world.raycastMany(rays);
    return { run: () => world.raycastMany(rays, undefined, hits).fraction[0] };
  },
  queryCircle: perRay((world) => (x, y) => world.queryCircle(x, y, 20).length),
  nearest: perRay((world) => (x, y) => world.nearest(x, y)?.distance ?? 0),
  sweep: perRay((world, { box }) => {
    const shape = box(6, 6);
    return (x, y, dx, dy) => world.sweep(shape, { x, y }, dx, dy)?.fraction ?? 1;
  }),
  move: perRay((world, { box }) => {
    const id = world.add(box(6, 6));
    const out = world.move(id, 0, 0);
    return (x, y, dx, dy) => {
      world.setPose(id, x, y);
      return world.move(id, dx / 20, dy / 20, undefined, out).x;
    };
  }),
  turn: perRay((world, { box }) => {
    const id = world.add(box(6, 6));
    return (x, y, dx) => {
      world.setPose(id, x, y, 0);
      return world.turn(id, dx / 100).x;
    };
  }),
  characters: (library, backend) => ({ run: platformWorld(library, 256, backend) }),
  hero: loneHero((world, hero, _lift, shift) => {
    const out = world.move(hero, 0, 0);
    return () => world.move(hero, shift(), -1, HERO, out).x;
  }),
  pusher: loneHero((world, hero) => {
    const out = world.move(hero, 0, 0);
    const options = { ...HERO, push: 1 };
    const crate = world.add(world.get(hero).shape);
    return () => {
      world.setPose(hero, 0, 12);
      world.setPose(crate, 12, 12);
      return world.move(hero, 2, -1, options, out).x;
    };
  }),
  lift: loneHero((world, _hero, lift, shift) => {
    const out = world.movePlatform(lift, {});
    const pose = { x: 0, y: 0 };
    return () => {
      pose.x = pose.y += shift();
      return world.movePlatform(lift, pose, HERO, out).carried.length;
    };
  }),
  piston: loneHero((world, hero, lift) => {
    const out = world.movePlatform(lift, {});
    const pose = { y: 0 };
    return () => {
      pose.y++;
      return world.movePlatform(lift, pose, undefined, out).pushed[0] - hero;
    };
  }),
  filteredRaycast: loneHero((world, hero) => {
    const filter = { mask: 1, ignore: hero };
    const out = world.raycast(0, 12, 0, -20);
    return () => world.raycast(0, 12, 0, -20, filter, out)?.fraction ?? 1;
  }),
  overlaps: (library) => {
    const [shape, a, b] = [library.box(4, 4), { x: 0, y: 0 }, { x: 3, y: 1 }];
    return repeatedly(() => Number(library.overlaps(shape, a, shape, b)));
  },
  addAndRemove: loneHero((world, hero) => {
    const { shape } = world.get(hero);
    const options = { x: 50, y: 50, layer: 2 };
    return () => {
      world.remove(world.add(shape, options));
      return world.size;
    };
  }),
  moveAll(library, backend) {
    const { world, ids, reset } = amongWalls(library, backend, 10_000);
    const random = seededRandom(3);
    const column = (): Float64Array => Float64Array.from({ length: world.size }, () => random(-5, 5));
    const steps = { dx: column(), dy: column() };
    const hits = world.moveAll(steps, { ids });
    return { prepare: reset, run: () => world.moveAll(steps, { ids, response: "bounce" }, hits).count };
  },
  separate(library, backend) {
    const world = new library.World({ backend });
    const prepare = populate(world, makeScene("circles", 20_000), library);
    return {
      prepare,
      run() {
        world.separate();
        return world.getPose(0).x;
      },
    };
  },
  separateAmongWalls(library, backend) {
    const { world, ids, reset } = amongWalls(library, backend, 10_000);
    return {
      prepare: reset,
      run() {
        world.separate();
        return world.getPose(ids[0]).x;
      },
    };
  },
} satisfies Record<string, Setup>;

export type OperationName = keyof typeof OPERATIONS;
export const OPERATION_NAMES = Object.keys(OPERATIONS) as OperationName[];
