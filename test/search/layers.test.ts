import { circle } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near, worldOf } from "../support/checks";
import { pick, seededRandom } from "../support/shapes";

const SIDE = 200;
const shape = circle(1);

/** Most bodies are of one kind, so that most of an index has none of the others. */
function randomBody(random, mostAreSensors) {
  return {
    shape,
    x: random(0, SIDE),
    y: random(0, SIDE),
    layer: random(0, 1) < 0.9 ? 1 : pick(random, [0, 2, 4, 6, -(2 ** 31)]),
    sensor: random(0, 1) < (mostAreSensors ? 0.95 : 0.05),
  };
}

function matchBruteForce(world, bodies, random) {
  const filter = { mask: pick(random, [-1, 1, 2, 4, -(2 ** 31), ~1]), sensors: random(0, 1) < 0.5 };
  const passing = bodies.filter(({ layer, sensor }) => layer & filter.mask && (filter.sensors || !sensor));
  const idsOf = (list) => list.map(({ id }) => id).sort((a, b) => a - b);
  expect(world.queryRect(-99, -99, 3 * SIDE, 3 * SIDE, filter)).toEqual(idsOf(passing));

  const [x, y] = [random(0, SIDE), random(0, SIDE)];
  const distances = passing.map((body) => Math.max(Math.hypot(body.x - x, body.y - y) - 1, 0));
  near(world.nearest(x, y, undefined, filter)?.distance ?? 1e9, Math.min(1e9, ...distances));

  const rayY = pick(random, passing)?.y ?? y;
  const hit = world.raycastAll(-99, rayY, 3 * SIDE, 0, filter).map(({ body }) => ({ id: body }));
  expect(idsOf(hit)).toEqual(idsOf(passing.filter((body) => Math.abs(body.y - rayY) < 1)));
}

describe.each(BACKENDS)("queries for rare layers on %s", (backend) => {
  test.each([
    { isStatic: true, mostAreSensors: false },
    { isStatic: false, mostAreSensors: false },
    { isStatic: false, mostAreSensors: true },
  ])("equal brute force through every kind of edit: %o", ({ isStatic, mostAreSensors }) => {
    const random = seededRandom(7);
    const newBody = () => ({ ...randomBody(random, mostAreSensors), static: isStatic });
    const bodies = Array.from({ length: 500 }, newBody);
    const world = worldOf(bodies, { backend });
    const relabel = (body = pick(random, bodies)) => {
      const { layer, sensor } = pick(random, [newBody(), { layer: pick(random, [2, 4]), sensor: false }]);
      world.configure(body.id, Object.assign(body, { layer, sensor }));
    };
    const edits = [
      relabel,
      () => {
        for (const body of Array.from({ length: 8 }, newBody)) bodies.push({ ...body, id: world.add(shape, body) });
      },
      () => {
        for (const { id } of bodies.splice(Math.floor(random(0, bodies.length - 8)), 8)) world.remove(id);
      },
      () => {
        const body = Object.assign(pick(random, bodies), { x: random(0, SIDE), y: random(0, SIDE) });
        world.setPose(body.id, body.x, body.y);
      },
      // After so many moves, an index no longer lists its edits.
      () => {
        for (const body of bodies) {
          body.x += random(-0.1, 0.1);
          world.setPose(body.id, body.x, body.y);
        }
        relabel();
      },
    ];
    for (let step = 0; step < 300; step++) {
      pick(random, edits)();
      for (let i = 0; i < 2; i++) matchBruteForce(world, bodies, random);
    }
  });
});
