// Whatever presses on a body, it stays in a sealed room.

import fc from "fast-check";
import { chain, circle, compound, polygon, rect, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS } from "../support/checks";
import { IS_LONG } from "../support/mode";
import { boxFigure, centroidOf, depthOf, hullOf, posed } from "../support/oracle";
import { pick, randomBody, randoms, seededRandom } from "../support/shapes";

const square = (half) => [-half, -half, half, -half, half, half, -half, half];

/** Each adds walls round the square of ±`half`, as thick as it can be asked to. */
const ROOMS = {
  boxes(world, half, thick) {
    for (const side of [-half - thick, half]) {
      for (let i = 0; i < 4; i++) {
        const [from, length] = [(half + thick) * (i / 2 - 1), (half + thick) / 2];
        world.add(rect(from, side, length, thick), { static: true });
        world.add(rect(side, from, thick, length), { static: true });
      }
    }
  },
  chain: (world, half) => world.add(chain(square(half), { loop: true }), { static: true }),
  hole: (world, half, thick) => world.add(polygon(square(half + thick), { holes: [square(half)] }), { static: true }),
  tiles(world, half, thick) {
    const columns = 2 + Math.round((2 * half) / thick);
    const size = (2 * half) / (columns - 2);
    const isRim = (index) => index === 0 || index === columns - 1;
    const tiles = Array.from(
      { length: columns ** 2 },
      (_, i) => +(isRim(i % columns) || isRim(Math.floor(i / columns))),
    );
    world.addTiles({ columns, tileWidth: size, tileHeight: size, tiles }, { x: -half - size, y: -half - size });
  },
};

// biome-ignore format: a table
const CONCAVE = [
  [[0, 0], [10, 0], [10, 4], [4, 4], [4, 10], [0, 10]],
  [[-6, -6], [6, -6], [6, -2], [1.5, -2], [1.5, 6], [-1.5, 6], [-1.5, -2], [-6, -2]],
  [[0, -7], [2, -2], [7, 0], [2, 2], [0, 7], [-2, 2], [-7, 0], [-2, -2]],
];

/** A shape of any kind, with its middle and its convex hull, in its own frame. */
function randomMover(random) {
  const kind = pick(random, ["convex", "convex", "convex", "outline", "compound", "chain"]);
  if (kind === "outline") {
    const points = pick(random, CONCAVE);
    return { shape: polygon(points), middle: centroidOf(points), figure: { points, radius: 0 } };
  }
  if (kind === "compound") {
    const shape = compound([rect(-6, -1, 6, 2), rect(0, -1, 6, 2), circle(2)]);
    return { shape, middle: [0, 0], figure: boxFigure(-6, -2, 6, 2) };
  }
  if (kind === "chain") {
    // biome-ignore format: one row
    const points = [[-5, -4], [-2, 0], [2, 0], [5, 4]];
    return { shape: chain(points), middle: [0, 0], figure: { points, radius: 0 } };
  }
  const { shape, figure } = randomBody(random);
  return { shape, middle: centroidOf(hullOf(figure.points)), figure };
}

/** The deepest overlap of a body's hull with the room's walls, or with the hull of another body that it is in. */
function deepestOverlap(world, body, others, half) {
  const figureOf = ({ id, figure }) => posed(figure, world.getPose(id));
  const { points, radius } = figureOf(body);
  const pokes = [0, 1].map((axis) => Math.max(0, ...points.map((point) => Math.abs(point[axis]) + radius - half)));
  return Math.max(Math.hypot(...pokes), ...others.map((other) => depthOf(figureOf(body), figureOf(other))));
}

/** Whether a body meets something within `gap` on either side of the way (dx, dy). */
function isBetweenFaces(world, { id, shape }, dx, dy, gap) {
  const { x, y, angle } = world.getPose(id);
  // A hair before the end, which may be right at a corner.
  const pose = { x: x - 1e-4 * dx, y: y - 1e-4 * dy, angle };
  return [gap, -gap].every((side) => {
    const share = side / Math.hypot(dx, dy);
    return world.sweep(shape, pose, -dy * share, dx * share, { ignore: id }) !== null;
  });
}

describe.each(BACKENDS)("sealed rooms on %s", (backend) => {
  test.each(Object.keys(ROOMS))("no body's middle leaves a room of %s, and none leaps", (room) => {
    const seen = { freed: 0, squeezed: 0, wedged: 0 };
    const property = fc.property(randoms, (random) => {
      const [world, half] = [new World({ backend }), pick(random, [8, 20])];
      ROOMS[room](world, half, pick(random, [0.5, 2, 8]));
      const bodies = Array.from({ length: 6 }, () => randomMover(random));
      const middleOf = (body, pose = world.getPose(body.id)) =>
        posed({ points: [body.middle], radius: 0 }, pose).points[0];
      const throwIn = (body) => {
        const angle = pick(random, [0, 0, Math.PI / 2, random(-4, 4)]);
        const [x, y] = middleOf(body, { angle });
        const spot = () => 0.999 * pick(random, [random(-half, half), half - random(0, 3), random(0, 3) - half]);
        world.setPose(body.id, spot() - x, spot() - y, angle);
      };
      for (const body of bodies) {
        body.id = world.add(body.shape, { mass: pick(random, [1, 1, 50, Number.POSITIVE_INFINITY]) });
        throwIn(body);
      }
      const [dx, dy] = [0, 1].map(() => new Float64Array(bodies.at(-1).id + 1));
      for (let round = 0; round < 12; round++) {
        throwIn(pick(random, bodies));
        const body = pick(random, bodies);
        const from = world.getPose(body.id);
        const overlapped = [...new Set(world.contactsOf(body.id).map(({ b }) => b))];
        const depth = deepestOverlap(
          world,
          body,
          bodies.filter(({ id }) => overlapped.includes(id)),
          half,
        );
        const freed = world.move(body.id, 0, 0);
        const [shiftX, shiftY] = [freed.x - from.x, freed.y - from.y];
        const length = Math.hypot(shiftX, shiftY);
        expect(freed.overlaps.map((hit) => hit.body)).toEqual(overlapped);
        expect(freed.squeezed).toBe(world.contactsOf(body.id).length > 0);
        if (freed.squeezed) seen.squeezed++;
        else if (length > 0) seen.freed++;
        if (length > 2 * depth + 1e-5) {
          expect(length).toBeLessThan(16 * depth + 1e-4);
          expect(isBetweenFaces(world, body, shiftX, shiftY, 0.05 * depth + 1e-4)).toBe(true);
          seen.wedged++;
        }

        const step = () => pick(random, [0, random(-3, 3), random(-90, 90)]);
        // Up to 50 times a body's size.
        const leap = () => random(-500, 500);
        const act = pick(random, [
          () => world.move(body.id, step(), step(), { response: pick(random, ["slide", "bounce", "stop"]) }),
          () =>
            world.move(body.id, step(), step(), {
              up: { x: 0, y: 1 },
              stepHeight: 3,
              snap: 2,
              free: random(0, 1) < 0.5,
            }),
          () => world.turn(body.id, random(-2, 2)),
          () => world.moveAll({ dx: dx.map(step), dy: dy.map(step) }),
          () => world.separate(),
          () => world.step({ dx: dx.map(step), dy: dy.map(step) }),
          () => world.step({ dx: dx.map(leap), dy: dy.map(leap) }),
        ]);
        act();
        for (const each of bodies)
          if (Math.max(...middleOf(each).map(Math.abs)) > half + 1e-9)
            expect.fail(`body ${each.id} is out after ${act}`);
      }
    });
    fc.assert(property);
    expect(Math.min(seen.freed, seen.squeezed)).toBeGreaterThan(fc.readConfigureGlobal().numRuns);
    expect(seen.wedged).toBeGreaterThan(0);
  });

  test.runIf(backend === "wasm" || IS_LONG)(
    "1,600 circles chase a player round a room, who stays in and never jumps",
    () => {
      const [world, random, half] = [new World({ backend }), seededRandom(5), 500];
      const crowd = Array.from({ length: 1600 }, (_, i) =>
        world.add(circle(6), { x: 15 * (i % 40) - 292, y: 15 * Math.floor(i / 40) - 292 }),
      );
      const player = world.add(circle(10), { x: 480, y: 480 });
      ROOMS.boxes(world, half, 8);
      const [x, y, dx, dy] = [0, 1, 2, 3].map(() => new Float64Array(player + 1));
      let [heading, squeezes, travelled] = [0, 0, 0];
      for (let frame = 0; frame < 2000; frame++) {
        world.getPoses({ x, y });
        for (const id of crowd) {
          const gap = Math.hypot(x[player] - x[id], y[player] - y[id]) || 1;
          [dx[id], dy[id]] = [(1.5 * (x[player] - x[id])) / gap, (1.5 * (y[player] - y[id])) / gap];
        }
        world.moveAll({ dx, dy }, { ids: crowd });
        world.separate();
        // He runs along the walls, pressing into them, and tires.
        if (frame % 50 === 0) heading = Math.atan2(y[player], x[player]) + random(0.8, 1.6);
        const speed = 3 - frame / 700;
        const from = world.getPose(player);
        const depth = Math.max(0, ...world.contactsOf(player).map((contact) => contact.depth));
        const moved = world.move(player, speed * Math.cos(heading), speed * Math.sin(heading));
        expect(Math.hypot(moved.x - from.x, moved.y - from.y)).toBeLessThan(3 + 2 * depth + 1e-5);
        const pace = Math.hypot(moved.x - x[player], moved.y - y[player]);
        expect(pace).toBeLessThan(20);
        expect(Math.max(Math.abs(moved.x), Math.abs(moved.y))).toBeLessThan(half - 10 + 1e-5);
        squeezes += moved.squeezed;
        travelled += pace;
      }
      world.getPoses({ x, y });
      expect(Math.max(...x.map(Math.abs), ...y.map(Math.abs))).toBeLessThan(half);
      expect(squeezes).toBeGreaterThan(200);
      expect(travelled).toBeGreaterThan(1000);
    },
  );
});
