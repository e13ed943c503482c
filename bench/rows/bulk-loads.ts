// Work for the calls that threads share.

import type { World } from "../../dist/index.js";
import { GAMES, type GameName } from "../games/games";
import { gameWorld, grazePlayer } from "../games/players/graze";
import { elapsedMs, medianOver, type Timer } from "../measure/timing";
import type { Library } from "../scenes/library";
import { populate } from "../scenes/populate";
import { seededRandom } from "../scenes/random";
import { makeScene, type Scene, type SceneName } from "../scenes/scenes";

export interface Load {
  readonly world: World;
  /** Runs before each `run`, and is not timed. */
  prepare?(): void;
  run(): unknown;
}

export type MakeLoad = (library: Library, threads: number) => Load;

/** Many short turns, since a shared machine changes what a second core is worth from one second to the next. */
export const LOAD_TURNS = 25;
const TURN_MS = 30;
const WARM_UP_MS = 400;

/** A turn starts with an untimed frame, since the other side's turn has pushed this world out of the cache. */
export function timerOfLoad(load: Omit<Load, "world">, measure: (run: () => unknown) => number = elapsedMs): Timer {
  const frame = (): number => {
    load.prepare?.();
    return measure(load.run);
  };
  medianOver(WARM_UP_MS, frame);
  return () => {
    frame();
    return medianOver(TURN_MS, frame);
  };
}

function inScene(
  name: SceneName,
  count: number,
  make: (world: World, scene: Scene, setPoses: () => void) => Omit<Load, "world">,
): MakeLoad {
  return (library, threads) => {
    const scene = makeScene(name, count);
    const world = new library.World({ threads });
    return { world, ...make(world, scene, populate(world, scene, library)) };
  };
}

export function frameOf(name: SceneName, count: number): MakeLoad {
  return inScene(name, count, (world, scene, setPoses) => ({
    prepare: () => scene.step(),
    run: () => [setPoses(), world.detect()],
  }));
}

export function frameOfGame(name: GameName): MakeLoad {
  return (library, threads) => {
    const game = GAMES[name]();
    const world = gameWorld(game, library, { threads });
    const stages = Object.values(grazePlayer(game, world).stages);
    return { world, prepare: () => game.rule === "part" && game.scene.step(), run: () => stages.map((run) => run()) };
  };
}

/** A call among 100,000 bodies that have just moved. */
function afterMoving(name: SceneName, make: (world: World, scene: Scene) => () => unknown): MakeLoad {
  return inScene(name, 100_000, (world, scene, setPoses) => ({
    prepare: () => [scene.step(), setPoses()],
    run: make(world, scene),
  }));
}

function randomColumn(length: number, size: number, seed: number): Float64Array {
  const random = seededRandom(seed);
  return Float64Array.from({ length }, () => random(-size, size));
}

export const CALLS: Record<string, MakeLoad> = {
  "`setPoses` of 100,000 polygons": inScene("polygons", 100_000, (_world, scene, setPoses) => ({
    prepare: () => scene.step(),
    run: setPoses,
  })),
  "`detect()` of 100,000 polygons": afterMoving("polygons", (world) => () => world.detect()),
  "`detectSwept` of 100,000 circles": afterMoving("circles", (world) => {
    const steps = { dx: randomColumn(world.size, 2, 1), dy: randomColumn(world.size, 2, 2) };
    const out = world.detectSwept(steps);
    return () => world.detectSwept(steps, undefined, out);
  }),
  "`separate` of 100,000 circles": afterMoving("circles", (world) => () => world.separate()),
  "`moveAll` in ricochet": frameOfGame("ricochet"),
  "`neighbors` of 100,000 circles": afterMoving("circles", (world) => {
    const out = world.neighbors(25);
    return () => world.neighbors(25, undefined, out);
  }),
  "`raycastMany` of 20,000 rays among 100,000 mixed bodies": afterMoving("mixed", (world, { x, y }) => {
    const rays = randomColumn(4 * 20_000, 100, 3);
    for (let i = 0; i < 20_000; i++) rays.set([x[i] + 9, y[i] + 9], 4 * i);
    const out = world.raycastMany(rays);
    return () => world.raycastMany(rays, undefined, out);
  }),
};
