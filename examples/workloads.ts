// What `npm start` can simulate.

import { box, type Contacts, circle, type Touches, type World } from "graze2d";
import { populate } from "../bench/scenes/populate";
import { makeScene, type SceneName } from "../bench/scenes/scenes";

/** The game's own part of a frame, and then the library's, which is timed. */
export interface Simulation {
  prepare(): void;
  collide(): Contacts | Touches;
}

const SPACING = 20;
const SPEED = 1;

/** Enemies that chase the origin, among pillars. One `step` moves them all. */
export function horde(world: World, count: number): Simulation {
  const columns = Math.ceil(Math.sqrt(count));
  const placeOf = (column: number): number => SPACING * (column - columns / 2);
  const [x, y, dx, dy] = [0, 1, 2, 3].map(() => new Float64Array(count));
  const enemy = circle(6);
  for (let id = 0; id < count; id++)
    world.add(enemy, { x: placeOf(id % columns), y: placeOf(Math.floor(id / columns)) });
  const pillar = box(8, 30);
  for (let row = 0; row < columns; row += 6)
    for (let column = 0.5; column < columns; column += 6)
      world.add(pillar, { x: placeOf(column), y: placeOf(row), static: true });
  world.getPoses({ x, y });

  let touches: Touches | undefined;
  return {
    prepare() {
      for (let id = 0; id < count; id++) {
        const share = SPEED / Math.max(Math.sqrt(x[id] * x[id] + y[id] * y[id]), SPEED);
        dx[id] = -share * x[id];
        dy[id] = -share * y[id];
      }
    },
    collide() {
      touches = world.step({ dx, dy }, undefined, touches);
      world.getPoses({ x, y });
      return touches;
    },
  };
}

/** Bodies that the game moves itself, so that the library only finds their contacts. */
export function detection(world: World, count: number, name: SceneName): Simulation {
  const scene = makeScene(name, count);
  const handOverPoses = populate(world, scene);
  return {
    prepare: () => scene.step(),
    collide() {
      handOverPoses();
      return world.detect();
    },
  };
}
