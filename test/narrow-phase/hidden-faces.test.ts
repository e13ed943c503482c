// A shape of pieces is its outline: against things of no thickness, whichever side moves, and when it is one-way.
// Here y is down.

import fc from "fast-check";
import { box, chain, circle, collide, compound, overlaps, point, polygon, rect, segment, transformed } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near, nearAll, worldOf } from "../support/checks";
import { posed, signedDistance } from "../support/oracle";
import { cutsInto, randomOutline } from "../support/outlines";
import { pick, randoms, seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const up = { x: 0, y: -1 };
const HERO = box(12, 24);
const ELL = polygon([0, 0, 10, 0, 10, 3, 3, 3, 3, 10, 0, 10]);
const ELL_OF_BOXES = compound([rect(0, 0, 3, 10), rect(3, 0, 7, 3)]);

test("a segment along a cut overlaps, and one along an edge only touches", () => {
  const zed = polygon([0, 0, 3, 0, 3, 7, 6, 7, 6, 17, 3, 17, 3, 10, 0, 10]);
  for (const [shape, line, expected] of [
    [ELL, segment(3, -20, 3, 20), true],
    [ELL, chain([3, -20, 3, 20, 30, 20]), true],
    [zed, segment(3, -20, 3, 20), true],
    [ELL, segment(3, 3, 3, 20), false],
    [ELL, chain([3, 20, 3, 3, 30, 3]), false],
    [ELL, segment(-9, 0, 20, 0), false],
  ])
    expect([overlaps(shape, {}, line, {}), overlaps(line, {}, shape, {})]).toEqual([expected, expected]);
  for (const x of [3, 2.7]) nearAll(collide(ELL, {}, segment(x, -20, x, 20), {}), { normalX: -1, depth: x }, 1e-5);
});

describe.each(STAGES)("inner cuts, %s", (_, newStage) => {
  test("a concave body across a thin wall ends on one side", () => {
    for (const shape of [ELL, ELL_OF_BOXES]) {
      for (const [x, end] of [
        [-0.5, 3],
        [0, 3],
        [1, 3],
        [-2, -7],
      ]) {
        const stage = newStage();
        stage.add(chain([3, -20, 3, 20, 30, 20]), { static: true });
        const moved = stage.move(stage.add(shape, { x }), 0, 0);
        nearAll(moved, { x: end, y: 0 }, 1e-3);
        expect([moved.squeezed, moved.overlaps.map(({ body }) => body)]).toEqual([false, [0]]);
      }
    }
  });

  test("a thin thing does not get into a mover's cut, from either end", () => {
    for (const shape of [ELL, ELL_OF_BOXES]) {
      for (const [thin, at, dy, end] of [
        [segment(0, 0, 0, -50), -5, -7, -5],
        [point(), -5, -7, -5],
        [chain([0, 0, 0, -20, 0, -50]), -5, -7, -5],
        [segment(0, 0, 0, 50), 15, 14, 12],
        [point(), 15, 14, 12],
      ]) {
        const stage = newStage();
        stage.add(thin, { x: 3, y: at, static: true });
        const moved = stage.move(stage.add(shape), 0, dy);
        nearAll(moved, { x: 0, y: end }, 1e-3);
        nearAll(moved.hits.at(-1), { x: 3, y: at, normalY: -Math.sign(dy) }, 1e-3);
      }
    }
  });

  test("a concave body passes a thin wall that it only grazes, as a box does", () => {
    const stage = newStage();
    stage.wall(-20, 10, 20, 20);
    stage.add(chain([20, 10, 40, 10, 60, 10]), { static: true });
    stage.add(segment(30, 0, 60, 0), { static: true });
    const id = stage.add(ELL);
    for (let frame = 1; frame <= 10; frame++) {
      const moved = stage.move(id, 7, 0);
      nearAll(moved, { x: 7 * frame, y: 0 }, 1e-3);
      expect([moved.squeezed, moved.overlaps]).toEqual([false, []]);
    }
  });

  test("a body drops through a one-way chain as through one segment", () => {
    for (const ledge of [
      segment(0, 32, 32, 0),
      chain([0, 32, 16, 16, 32, 0]),
      chain([0, 32, 13, 19, 14, 18, 16, 16, 32, 0]),
    ]) {
      const stage = newStage();
      stage.add(ledge, { static: true, oneWay: up });
      const hero = stage.add(HERO, { x: 18, y: -4 });
      near(stage.move(hero, 0, 0.5, { up }).y, -4, 1e-3);
      stage.move(hero, 0, 0.5, { up, dropThrough: true });
      nearAll(stage.move(hero, 0, 50, { up }), { x: 18, y: 46.5 }, 1e-3);
    }
  });

  test.each([
    ["the foot of a ramp", chain([-32, 0, 0, 0, 32, -8]), HERO, { x: -2 }],
    ["a valley", chain([-32, -8, 0, 0, 32, -8]), HERO, { x: 3 }],
    ["a valley of an outline", polygon([-32, -8, 0, 0, 32, -8, 32, 8, -32, 8]), HERO, { x: 3 }],
    ["a joint, with no thickness", chain([-32, 0, 0, 0, 32, 0]), segment(-8, 0, 8, 0), { x: 4, angle: -0.3 }],
    ["a joint, leaning the other way", chain([-32, 0, 0, 0, 32, 0]), segment(-8, 0, 8, 0), { x: -4, angle: -0.3 }],
  ])("one frame of dropThrough is enough at %s", (_, ledge, shape, pose) => {
    const stage = newStage();
    stage.add(ledge, { static: true, oneWay: up });
    const id = stage.add(shape, { ...pose, y: -40 });
    const { y, onFloor } = stage.move(id, 0, 50, { up });
    stage.move(id, 0, 0.5, { up, dropThrough: true });
    expect([onFloor, stage.move(id, 0, 50, { up }).y]).toEqual([true, expect.closeTo(y + 50.5, 3)]);
  });

  test("a one-way floor holds a body that walks through the one-way ramp or cliff that stands on it", () => {
    const ramp = { shape: segment(0, 16, 16, 0), oneWay: up };
    const slab = { shape: rect(0, 0, 16, 2), oneWay: up };
    const stage = newStage();
    stage.tiles(["00200", "33333"], { 2: ramp, 3: slab });
    const hero = stage.add(HERO, { x: 70, y: 4 });
    for (let frame = 1; frame <= 30; frame++)
      nearAll(stage.move(hero, -2, 0.5, { up }), { x: 70 - 2 * frame, y: 4 }, 1e-3);
    for (const terrace of [chain([0, 0, 30, 0, 30, -9, 60, -9]), polygon([0, 0, 30, 0, 30, -9, 60, -9, 60, 9, 0, 9])]) {
      stage.put(hero, { x: 10, y: 188 });
      const id = stage.add(terrace, { y: 200, static: true, oneWay: up });
      for (let frame = 1; frame <= 12; frame++) near(stage.move(hero, 2, 0.5, { up }).y, 188, 1e-3);
      stage.world.remove(id);
    }
  });

  const blocks = {
    outline: (stage) =>
      stage.add(
        transformed(polygon([0, 0, 48, 0, 48, 48, 32, 48, 32, 64, 16, 64, 16, 48, 0, 48]), {
          angle: Math.PI / 2,
          x: 64,
        }),
        { static: true, oneWay: up },
      ),
    "one-way tiles": (stage) => stage.tiles(["2222", "2222", "2222"], { 2: { oneWay: up } }),
    "one-way map": (stage) => stage.tiles(["1111", "1111", "1111"], {}, { oneWay: up }),
  };

  test.each(Object.keys(blocks))("a block of %s holds a body or stops a ray only on top", (kind) => {
    const stage = newStage();
    blocks[kind](stage);
    for (const x of [32, 40]) {
      near(stage.raycast(x, -9, 0, 99).y, 0, 1e-3);
      expect(stage.raycast(x, 1, 0, 99)).toBeNull();
      for (const shape of [box(4, 4), circle(2), segment(-2, 2, 2, 2), segment(0, 2, 0, 2)]) {
        const id = stage.add(shape, { x, y: -9 });
        near(stage.move(id, 0, 99, { up }).y, -2, 1e-3);
        stage.move(id, 0, 1, { up, dropThrough: true });
        nearAll(stage.move(id, 0, 99, { up }), { x, y: 98 }, 1e-3);
        stage.world.remove(id);
      }
    }
  });

  test("a ray that starts inside a rounded, concave one-way body does not hit it", () => {
    const [stage, random] = [newStage(), seededRandom(4)];
    const ring = [0, 0, 30, 0, 30, 10, 60, 10, 60, 20, 90, 20, 90, 60, 0, 60];
    stage.add(polygon(ring, { radius: 4 }), { static: true, oneWay: up });
    for (let i = 0; i < 200; i++) {
      const [x, y] = [random(1, 29), random(1, 20)];
      expect(stage.raycast(x, y, random(0, 90) - x, random(45, 60) - y)).toBeNull();
    }
    near(stage.raycast(45, -20, 0, 99).y, 6, 1e-3);
  });

  test.each([
    ["a head apart from its body", compound([rect(-4, 0, 8, 8), transformed(circle(3), { y: -6 })]), -2],
    ["a wide head", compound([rect(-2, 0, 4, 8), rect(-14, -8, 28, 8)]), -1],
    ["a T", polygon([-14, -8, 14, -8, 14, 0, 2, 0, 2, 8, -2, 8, -2, 0, -14, 0]), -1],
  ])("a body with %s does not hang on a thin ledge that it has not cleared", (_, shape, y) => {
    const joints = Array.from({ length: 13 }, (_, i) => [8 * i - 48, 0]);
    for (const ledges of [[segment(-48, 0, 48, 0)], [chain(joints)], joints.map(([x]) => segment(x, 0, x + 8, 0))]) {
      const stage = newStage();
      for (const ledge of ledges) stage.add(ledge, { static: true, oneWay: up });
      const id = stage.add(shape, { x: 3, y });
      nearAll(stage.move(id, 0, 30, { up }), { x: 3, y: y + 30 }, 1e-3);
      stage.move(id, 0, -40, { up });
      near(stage.move(id, 0, 30, { up }).y, -8, 1e-3);
    }
  });

  test("a concave body hangs on the end of a one-way ledge, and stands over a one-way crest", () => {
    const stage = newStage();
    stage.add(segment(5, 20, 50, 20), { static: true, oneWay: up });
    near(stage.move(stage.add(ELL), 0, 50, { up }).y, 17, 1e-3);
    stage.add(chain([80, 30, 100, 20, 120, 30]), { static: true, oneWay: up });
    const table = polygon([-8, 0, 8, 0, 8, 8, 6, 8, 6, 2, -6, 2, -6, 8, -8, 8]);
    near(stage.move(stage.add(table, { x: 100 }), 0, 50, { up }).y, 15, 1e-3);
  });

  test("a corner that turns past the joint of a one-way crest is lifted over it", () => {
    const [solid, oneWay] = [undefined, up].map((oneWay) => {
      const stage = newStage();
      stage.add(chain([-72, 2.4, -60, 6.4, -48, 12.3]), { static: true, oneWay });
      const id = stage.add(box(4.4, 21.6), { x: -58, y: -20, angle: -0.11 });
      stage.move(id, 0, 30, { up });
      return stage.turn(id, 0.2);
    });
    nearAll(oneWay, { x: solid.x, y: solid.y, angle: 0.09 }, 1e-3);
  });

  test("the tip of a thin body that turns past a one-way joint is lifted over it", () => {
    const [solid, oneWay] = [undefined, up].map((oneWay) => {
      const stage = newStage();
      stage.add(chain([-48, -1, -32, 1, -16, 1, 0, 3]), { static: true, oneWay });
      const id = stage.add(segment(-8, 0, 8, 0), { x: -14, y: -20, angle: -0.6 });
      stage.move(id, 0, 30, { up });
      stage.turn(id, -0.8);
      return stage.move(id, 0, 30, { up });
    });
    nearAll(oneWay, { x: solid.x, y: solid.y, angle: -1.4 }, 1e-2);
  });

  test("a box that tumbles over one-way crests never falls through", () => {
    const random = seededRandom(6);
    for (let run = 0; run < fc.readConfigureGlobal().numRuns / 25; run++) {
      const stage = newStage();
      const ground = Array.from({ length: 61 }, (_, i) => [12 * i - 360, random(0, 14)]);
      stage.add(chain(ground), { static: true, oneWay: up });
      const id = stage.add(box(random(4, 16), random(4, 24)), { y: -30 });
      let [fall, pace, spin] = [0, 0, 0];
      for (let frame = 0; frame < 400; frame++) {
        if (frame % 20 === 0) [pace, spin] = [random(-2, 2) - stage.pose(id).x / 200, random(-0.3, 0.3)];
        stage.turn(id, spin);
        const moved = stage.move(id, pace, fall + 0.5, run % 2 ? { up } : {});
        fall = moved.onFloor ? 0 : moved.nextDy;
        if (stage.world.contactsOf(id).some(({ depth }) => depth > 1e-5))
          expect.fail(`sank in run ${run}, frame ${frame}`);
      }
    }
  });
});

describe.each(BACKENDS)("concave bodies against thin things, on %s", (backend) => {
  /** Its points. Many lie on the lines of the outline's corners, where the cuts are. */
  function randomThin(random, corners) {
    const spot = () => [pick(random, [pick(random, corners)[0], random(-70, 70)]), random(-70, 70)];
    const [x, y] = spot();
    const upright = [x, y + pick(random, [-150, 150, random(-40, 40)])];
    return pick(random, [[[x, y]], [[x, y], upright], [[x, y], spot()], [[x, y], upright, spot()]]);
  }

  const shapeOf = (points) => (points.length > 2 ? chain(points) : segment(...points[0], ...points.at(-1)));

  test("contacts, queries and moves agree with the oracle", () => {
    const seen = { overlapping: 0, freed: 0, stopped: 0 };
    const property = fc.property(randoms, (random) => {
      const { rings, outline } = randomOutline(random);
      const concave = polygon(rings[0], { holes: rings.slice(1) });
      const angle = pick(random, [0, 0, Math.PI / 2, random(-3, 3)]);
      const pinches = outline.slice(1).flatMap((ring) =>
        ring.filter(
          (corner) =>
            Math.abs(
              signedDistance(
                corner,
                outline.filter((other) => other !== ring),
              ),
            ) < 1e-9,
        ),
      );
      for (let i = 0; i < 12; i++) {
        const local = randomThin(random, outline.flat());
        const thin = shapeOf(local);
        const movesThin = i % 2 === 1;
        const bodies = [
          { shape: concave, angle, static: movesThin },
          { shape: thin, angle, static: !movesThin },
        ];
        const world = worldOf(i % 4 < 2 ? bodies : bodies.toReversed(), { backend });
        const id = bodies[movesThin ? 1 : 0].id;
        /** How deep the thin thing is in the outline, once the mover is at a place. */
        const depthAt = ({ x, y }) => {
          const [[dx, dy]] = posed(
            { points: [[x, y]], radius: 0 },
            { angle: -angle, scale: movesThin ? 1 : -1 },
          ).points;
          return cutsInto(
            outline,
            local.map(([px, py]) => [px + dx, py + dy]),
          );
        };
        const depth = depthAt({ x: 0, y: 0 });
        // Nothing passes between two holes that touch, though the oracle finds no depth there.
        const isPinched = pinches.some((pinch) => Math.abs(signedDistance(pinch, [local])) < 1e-6);
        if (isPinched) continue;
        if (depth > 1e-4 || depth < 1e-9) {
          const answers = [
            world.detect().count > 0,
            overlaps(concave, { angle }, thin, { angle }),
            world.queryShape(bodies[movesThin ? 1 : 0].shape, { angle }, { ignore: id }).length > 0,
          ];
          expect(answers).toEqual(answers.map(() => depth > 1e-4));
        }
        const freed = world.move(id, 0, 0);
        if (depth > 1e-4) {
          expect(freed.overlaps).toHaveLength(1);
          seen.overlapping++;
          if (!freed.squeezed) seen.freed++;
        }
        if (freed.squeezed) {
          expect(depthAt(freed)).toBeGreaterThan(1e-7);
          continue;
        }
        expect(depthAt(freed)).toBeLessThan(1e-5);
        const [[dx, dy]] = posed(
          { points: [[pick(random, [0, 0, random(-90, 90)]), random(-90, 90)]], radius: 0 },
          { angle },
        ).points;
        const moved = world.move(id, dx, dy, { response: "stop" });
        for (let k = 1; k <= 8; k++) {
          const at = { x: freed.x + ((moved.x - freed.x) * k) / 8, y: freed.y + ((moved.y - freed.y) * k) / 8 };
          expect(depthAt(at)).toBeLessThan(1e-5);
        }
        if (moved.hits.length === 0) nearAll(moved, { x: freed.x + dx, y: freed.y + dy });
        else seen.stopped++;
      }
    });
    fc.assert(property);
    expect(seen.freed).toBeGreaterThan(0.8 * seen.overlapping);
    expect(Math.min(seen.overlapping, seen.stopped)).toBeGreaterThan(fc.readConfigureGlobal().numRuns);
  });
});
