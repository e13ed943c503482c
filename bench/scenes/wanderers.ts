// 10,000 bodies that wander among 300 walls, in the shapes and teams that once made a frame far slower.

import type { Backend, BodyOptions, Shape, Touches } from "../../dist/index.js";
import type { Library } from "./library";
import { seededRandom } from "./random";

const SIDE = 2048;
const BODIES = 10_000;
const WALL = 32;
const STEP = 1.5;
/** The crowd would otherwise leave the level. */
const FRAMES_PER_RUN = 20;

type MakeBodies = (library: Library) => (id: number, angle: number) => [Shape, BodyOptions?];

const all =
  (shape: Shape): ReturnType<MakeBodies> =>
  () => [shape];

export const WANDERERS = {
  circles: ({ circle }) => all(circle(4)),
  "compounds of one circle": ({ circle, compound }) => all(compound([circle(4)])),
  ellipses: ({ ellipse }) => all(ellipse(5, 3)),
  "L shapes": ({ polygon }) => all(polygon([-4, -4, 4, -4, 4, 0, 0, 0, 0, 4, -4, 4])),
  "compounds of a circle and a rect": ({ circle, compound, rect }) => all(compound([circle(3), rect(0, -1, 6, 2)])),
  hexagons: ({ ellipse }) => all(ellipse(4, 4, { sides: 6 })),
  "rotated boxes"({ box }) {
    const shape = box(7, 7);
    return (_, angle) => [shape, { angle }];
  },
  "circles and one long box"({ box, circle }) {
    const [shape, plank] = [circle(4), box(600, 8)];
    return (id) => (id > 0 ? [shape] : [plank, { x: SIDE / 2, y: SIDE / 2 }]);
  },
  "four teams that each ignore their own"({ circle }) {
    const shape = circle(4);
    return (id) => [shape, { layer: 2 << (id % 4), mask: ~(2 << (id % 4)) }];
  },
} satisfies Record<string, MakeBodies>;

export type WandererName = keyof typeof WANDERERS;
export const WANDERER_NAMES = Object.keys(WANDERERS) as WandererName[];

/** Returns a frame: `step`, or in a build without it `moveAll`, `separate` and `detect()`. It gives a count of pairs. */
export function wanderingFrame(name: WandererName, library: Library, backend: Backend = "wasm"): () => number {
  const world = new library.World({ backend });
  const random = seededRandom(1);
  const bodyOf: ReturnType<MakeBodies> = WANDERERS[name](library);
  const cells = SIDE / WALL;
  const walls = new Set(Array.from({ length: 300 }, () => Math.floor(random(0, cells ** 2))));
  const isInWall = (x: number, y: number): boolean => walls.has(Math.floor(y / WALL) * cells + Math.floor(x / WALL));
  const wanted = { dx: new Float64Array(BODIES), dy: new Float64Array(BODIES) };
  for (let id = 0; id < BODIES; ) {
    const [x, y, heading] = [random(8, SIDE - 8), random(8, SIDE - 8), random(0, 2 * Math.PI)];
    if ([-6, 6].some((dx) => isInWall(x + dx, y - 6) || isInWall(x + dx, y + 6))) continue;
    const [shape, options] = bodyOf(id, 5 * heading);
    world.add(shape, { x, y, ...options });
    [wanted.dx[id], wanted.dy[id++]] = [STEP * Math.cos(heading), STEP * Math.sin(heading)];
  }
  const square = library.rect(0, 0, WALL, WALL);
  for (const cell of walls)
    world.add(square, { x: (cell % cells) * WALL, y: Math.floor(cell / cells) * WALL, static: true });
  const start = { x: new Float64Array(BODIES), y: new Float64Array(BODIES) };
  world.getPoses(start);
  const steps = structuredClone(wanted);
  const hits = world.moveAll({ dx: new Float64Array(BODIES), dy: new Float64Array(BODIES) });
  let touches: Touches | undefined;
  let frame = 0;
  return () => {
    if (frame++ % FRAMES_PER_RUN === 0) world.setPoses(start);
    steps.dx.set(wanted.dx);
    steps.dy.set(wanted.dy);
    if (library.World.prototype.step !== undefined) {
      touches = world.step(steps, undefined, touches);
      return touches.count;
    }
    world.moveAll(steps, undefined, hits);
    world.separate();
    return world.detect().count;
  };
}
