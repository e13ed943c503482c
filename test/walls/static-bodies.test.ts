import fc from "fast-check";
import { box, chain, circle, compound, segment, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, fewerRuns } from "../support/checks";
import { boxFigure, posed } from "../support/oracle";
import { KINDS, pick, randoms, seededRandom } from "../support/shapes";
import { addMovers, matchWalls } from "../support/wall-oracle";

const FEW = fewerRuns(50);
const AREA = [-100, 100];
const ZIGZAG = Array.from({ length: 30 }, (_, i) => [6 * i - 90, 9 * (i % 2)]);

/** A shape, and a figure for each of its parts. */
function randomForm(random) {
  const kind = random(0, 1);
  if (kind < 0.04) return { shape: box(1e5, 3), figures: [boxFigure(-5e4, -1.5, 5e4, 1.5)] };
  const parts = Array.from({ length: kind < 0.15 ? 3 : 1 }, () =>
    pick(random, [KINDS.box, KINDS.circle, KINDS.capsule, KINDS.polygon])(random, pick(random, [0.2, 1, 1, 3])),
  );
  const shape = parts.length > 1 ? compound(parts.map((part) => part.shape)) : parts[0].shape;
  return { shape, figures: parts.map(({ figure }) => figure) };
}

const randomPose = (random) => ({ x: random(...AREA), y: random(...AREA), angle: pick(random, [0, random(-3, 3)]) });
const randomRole = (random) => ({ layer: pick(random, [1, 1, 2, 1 << 16]), sensor: random(0, 1) < 0.2 });

/** `level` is the test's own record of the static bodies, by id. */
function addWall(world, level, random) {
  const body = { ...randomForm(random), ...randomPose(random), ...randomRole(random), static: true, enabled: true };
  level.set(world.add(body.shape, body), body);
}

function editWall(world, level, random) {
  const id = pick(random, [...level.keys()]);
  const change = (changes) => level.set(id, { ...level.get(id), ...changes });
  const [pose, role, form] = [randomPose(random), randomRole(random), randomForm(random)];
  const enabled = !level.get(id).enabled;
  const [act, note] = pick(random, [
    [() => world.setPose(id, pose.x, pose.y, pose.angle), () => change(pose)],
    [() => world.setPose(id, pose.x, pose.y, pose.angle), () => change(pose)],
    [() => world.configure(id, role), () => change(role)],
    [() => world.configure(id, { shape: form.shape }), () => change(form)],
    [() => world.configure(id, { enabled }), () => change({ enabled })],
    [() => world.remove(id), () => level.delete(id) && addWall(world, level, random)],
  ]);
  act();
  note();
}

function wallsOf(level) {
  return [...level].flatMap(([id, body]) =>
    body.enabled ? body.figures.map((figure, part) => ({ ...body, body: id, part, figure: posed(figure, body) })) : [],
  );
}

function openLevel(backend, random, moverCount) {
  const [world, level] = [new World({ backend }), new Map()];
  const movers = addMovers(world, random, moverCount, [-1, -1, -1, 1, 1 << 16]);
  for (let i = 0; i < 40; i++) addWall(world, level, random);
  return { world, level, movers };
}

describe.each(BACKENDS)("the bulk calls among static bodies, on %s", (backend) => {
  test.each([
    ["many bodies and few edits", 60, [1, 3, 0, 2]],
    ["few bodies and bursts of edits", 8, [0, 90, 90, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2]],
  ])("follow the level, with %s", (_name, moverCount, editCounts) => {
    let stopped = 0;
    fc.assert(
      fc.property(randoms, (random) => {
        const { world, level, movers } = openLevel(backend, random, moverCount);
        for (const count of editCounts) {
          stopped += matchWalls(world, movers, wallsOf(level), random, AREA);
          for (let i = 0; i < count; i++) editWall(world, level, random);
        }
      }),
      FEW,
    );
    expect(stopped).toBeGreaterThan(3);
  });

  test.each([
    ["rollback", (world) => world.checkpoint(), (world, point) => world.rollback(point)],
    ["restore", (world) => world.save(), (world, bytes) => world.restore(bytes)],
  ])("see the walls that %s brings back", (_name, keep, goBack) => {
    const random = seededRandom(2);
    const { world, level, movers } = openLevel(backend, random, 80);
    const states = [0, 1, 2].map(() => {
      matchWalls(world, movers, wallsOf(level), random, AREA);
      for (let i = 0; i < 8; i++) editWall(world, level, random);
      return { kept: keep(world), walls: wallsOf(level) };
    });
    for (const { kept, walls } of [states[0], states[2], states[1], states[1]]) {
      goBack(world, kept);
      expect(matchWalls(world, movers, walls, random, AREA)).toBeGreaterThan(0);
    }
  });

  test.each([4, 80])("follow a chain that moves in every frame, with %i bodies", (moverCount) => {
    const [world, random] = [new World({ backend }), seededRandom(moverCount)];
    const movers = addMovers(world, random, moverCount);
    const body = world.add(chain(ZIGZAG.flat()), { static: true });
    let stopped = 0;
    for (let frame = 0; frame < 400 / moverCount; frame++) {
      const pose = { x: random(-9, 9), y: random(-9, 9), angle: random(-3, 3) };
      world.setPose(body, pose.x, pose.y, pose.angle);
      const figures = ZIGZAG.slice(1).map((end, i) => posed({ points: [ZIGZAG[i], end], radius: 0 }, pose));
      const walls = figures.map((figure) => ({ body, part: 0, figure, layer: 1 }));
      stopped += matchWalls(world, movers, walls, random, [-30, 30]);
    }
    expect(stopped).toBeGreaterThan(10);
  });

  test.each([
    ["long diagonals", 40, (random) => [random(-900, 900), 900]],
    ["a thicket of short sticks", 900, (random) => [random(-2, 2), 1]],
  ])("meet %s, which crowd the cells", (_name, count, randomEnd) => {
    const [world, random] = [new World({ backend }), seededRandom(count)];
    const movers = addMovers(world, random, 200);
    const walls = Array.from({ length: count }, () => {
      const [[x, y], pose] = [randomEnd(random), randomPose(random)];
      const body = world.add(segment(-x, -y, x, y), { ...pose, static: true });
      return {
        body,
        part: 0,
        layer: 1,
        figure: posed(
          {
            points: [
              [-x, -y],
              [x, y],
            ],
            radius: 0,
          },
          pose,
        ),
      };
    });
    expect(matchWalls(world, movers, walls, random, AREA)).toBeGreaterThan(10);
  });

  test("a compound of one circle moves as that circle does", () => {
    const [plain, wrapped] = [circle(3), compound([circle(3)])].map((shape) => {
      const [world, random] = [new World({ backend }), seededRandom(5)];
      for (let i = 0; i < 100; i++) world.add(shape, randomPose(random));
      for (let i = 0; i < 40; i++) addWall(world, new Map(), random);
      return [...world.moveAll({ dx: Array(100).fill(9), dy: Array(100).fill(5) }), ...world.detect()];
    });
    expect(wrapped).toEqual(plain);
    expect(plain.length).toBeGreaterThan(20);
  });
});
