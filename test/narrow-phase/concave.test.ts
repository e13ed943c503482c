import fc from "fast-check";
import {
  box,
  chain,
  circle,
  collide,
  compound,
  distance,
  ellipse,
  overlaps,
  point,
  polygon,
  rect,
  segment,
  transformed,
  World,
} from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, fewerRuns, near, nearAll, refuses, worldOf } from "../support/checks";
import { depthOf, pointFigure, posed, signedDistance } from "../support/oracle";
import { edgesOf, L_SHAPE, randomOutline } from "../support/outlines";
import { pick, randomBody, randoms, seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const build = ([outer, ...holes], options) => polygon(outer, { holes, ...options });
const quickly = () => fewerRuns(4);

describe.each(BACKENDS)("outlines on %s", (backend) => {
  test("points and circles agree with the even-odd oracle, on inner cuts too", () => {
    const property = fc.property(randoms, (random) => {
      const { rings, outline } = randomOutline(random);
      const [scaleX, radius] = [pick(random, [1, 1, -1]), pick(random, [0, 0, 1.5])];
      const pose = pick(random, [{}, { x: 1e7, y: 3, angle: 1, scale: 0.5 }]);
      const shape = transformed(build(rings, { radius }), { scaleX });
      const world = worldOf([{ shape, ...pose, static: true }, { shape: point() }], { backend });
      for (let i = 0; i < 60; i++) {
        const [a, b] = [pick(random, outline.flat()), pick(random, outline.flat())];
        const local = pick(random, [
          [random(-70, 70), random(-70, 70)],
          [a[0], random(-60, 60)],
          [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
        ]);
        const [[x, y]] = posed(pointFigure(local[0] * scaleX, local[1]), pose).points;
        const gap = (signedDistance(local, outline) - radius) * (pose.scale ?? 1);
        const size = pick(random, [0, 0.5, 9]);
        world.configure(1, { shape: circle(size), x, y });
        const contacts = [...world.detect()];
        if (Math.abs(gap) > 1e-6) expect(world.queryPoint(x, y, { ignore: 1 })).toEqual(gap < 0 ? [0] : []);
        expect([contacts.length, world.queryCircle(x, y, size, { ignore: 1 }).length]).toEqual(
          size - gap > 1e-6 ? [1, 1] : [0, 0],
        );
        const closest = world.nearest(x, y, undefined, { ignore: 1 });
        near(Math.hypot(closest.x - x, closest.y - y), Math.abs(gap), 2e-6);
        if (contacts.length === 0) continue;
        const [{ normalX, normalY, depth }] = contacts;
        near(depth, size - gap);
        const core = gap + radius * (pose.scale ?? 1);
        const [foot] = posed(pointFigure(x - normalX * core - (pose.x ?? 0), y - normalY * core - (pose.y ?? 0)), {
          angle: -(pose.angle ?? 0),
          scale: 1 / (pose.scale ?? 1),
        }).points;
        near(signedDistance([foot[0] * scaleX, foot[1]], outline), 0);
      }
    });
    fc.assert(property, quickly());
  });

  test("a buried box whose way out ends in an inward corner gets a real edge's normal", () => {
    const shape = polygon([-48, 14, -42, 0, -52, -21, 60, -21, 60, 40, -44, 40]);
    const bodies = [
      { shape, static: true },
      { shape: box(4, 4), x: -33, y: -1, angle: 4 },
    ];
    const [{ normalX, normalY }] = worldOf(bodies, { backend }).detect();
    near(Math.min(Math.abs(6 * normalX - 14 * normalY), Math.abs(10 * normalX + 21 * normalY)), 0);
  });

  test("a corner that pokes out past the end of a cut gets no normal from it", () => {
    const holes = [[18, -7.5, 7, 2.7, 21.6, 4.7]];
    const wall = { shape: polygon([-50, -50, 50, -50, 32.5, 47.9, 14.1, 55.7, -50, 50], { holes }), static: true };
    const shape = polygon([20.9, 57.2, 20, 54.5, 19.9, 53.3, 20.4, 50.3, 21.2, 49.2, 22.4, 49.9, 23, 52.3, 22.6, 56.2]);
    const [{ normalX, normalY }] = worldOf([wall, { shape }], { backend }).detect();
    expect([normalX, normalY]).not.toEqual([1, 0]);
  });

  test("any shape has one contact just where it overlaps, and move frees it", () => {
    const seen = { overlapping: 0, freed: 0, byContact: 0 };
    const property = fc.property(randoms, (random) => {
      const { rings, outline } = randomOutline(random);
      const world = worldOf([{ shape: build(rings), static: true }, { shape: point() }], { backend });
      const depthIn = (figure) =>
        Math.max(-signedDistance(figure.points[0], outline), ...edgesOf(outline).map((edge) => depthOf(edge, figure)));
      for (let i = 0; i < 20; i++) {
        const body = {
          ...randomBody(random, { spread: 60, kind: pick(random, ["box", "polygon", "capsule", "roundedBox"]) }),
          id: 1,
        };
        world.configure(1, body);
        const depth = depthIn(posed(body.figure, body));
        const contacts = world.detect();
        if (Math.abs(depth) > 1e-5) expect(contacts.count).toBe(depth > 0 ? 1 : 0);
        if (depth < 0) near(distance(world.get(0).shape, {}, body.shape, body).distance, -depth);
        if (contacts.count === 0) continue;
        const [{ normalX, normalY, depth: push }] = contacts;
        const isFace = ({ points: [a, b] }) =>
          Math.abs((b[0] - a[0]) * normalX + (b[1] - a[1]) * normalY) < 1e-9 && a.join() !== b.join();
        expect(contacts.points(0).length).toBeGreaterThan(0);
        const freed = world.move(1, 0, 0);
        // A body whose way out ends in a pocket that it just fits has that way itself, and no one face.
        const isWayOut = Math.hypot(body.x + normalX * push - freed.x, body.y + normalY * push - freed.y) < 1e-5;
        const atRest = posed(body.figure, { ...body, ...freed });
        const isInPocket = edgesOf(outline).filter((edge) => depthOf(edge, atRest) > -1e-5).length >= 3;
        if (body.figure.radius === 0 && !(isWayOut && isInPocket))
          expect(edgesOf([...outline, posed(body.figure, body).points]).some(isFace)).toBe(true);
        nearAll(world.getPose(1), { x: freed.x, y: freed.y }, 0);
        seen.overlapping++;
        // Where a short push along the contact clears the whole outline, the least move is just that long. A long one
        // may cross a wall, or be more than the search has the trials to find.
        const pushed = { ...body, x: body.x + normalX * push, y: body.y + normalY * push };
        if (push < 8 && depthIn(posed(body.figure, pushed)) < 1e-9) {
          near(Math.hypot(freed.x - body.x, freed.y - body.y), push, 1e-5);
          seen.byContact++;
        }
        if (freed.x === body.x && freed.y === body.y) continue;
        seen.freed++;
        expect(depthIn(posed(body.figure, { ...body, ...freed }))).toBeLessThan(1e-6);
        if (body.figure.radius === 0) expect(push).toBeLessThan(Math.hypot(freed.x - body.x, freed.y - body.y) + 1e-5);
      }
    });
    fc.assert(property, quickly());
    // Only a body that is squeezed may stay where it is.
    expect(seen.freed).toBeGreaterThan(0.9 * seen.overlapping);
    expect(seen.byContact).toBeGreaterThan(0.2 * seen.overlapping);
  });

  test("no ray or swept point slips between pieces, or gets the normal of a cut", () => {
    const property = fc.property(randoms, (random) => {
      const { rings, outline } = randomOutline(random);
      const world = worldOf([{ shape: build(rings) }], { backend });
      const edges = edgesOf(outline).filter(({ points: [a, b] }) => a[0] !== b[0] || a[1] !== b[1]);
      for (let i = 0; i < 30; i++) {
        const [x, y] = pick(random, outline[0]);
        const [dx, dy] = pick(random, [
          [0, 300],
          [0, -300],
          [300, 0],
          [300, random(-300, 300)],
        ]);
        const ray = [x - dx / 2, y - dy / 2, dx, dy];
        const hit = world.raycast(...ray);
        expect(hit.fraction).toBeLessThan(0.5 + 1e-9);
        const through = edges.filter((edge) => depthOf(edge, pointFigure(hit.x, hit.y)) > -1e-9);
        const isEdgeNormal = ({ points: [a, b] }) =>
          Math.abs((b[0] - a[0]) * hit.normalX + (b[1] - a[1]) * hit.normalY) < 1e-9;
        expect(through.some(isEdgeNormal)).toBe(true);
        const swept = world.sweep(point(), { x: ray[0], y: ray[1] }, dx, dy)?.fraction ?? 1;
        for (let k = 1; k < 40; k++)
          expect(
            signedDistance([ray[0] + (dx * swept * k) / 40, ray[1] + (dy * swept * k) / 40], outline),
          ).toBeGreaterThan(-1e-5);
      }
    });
    fc.assert(property, quickly());
  });

  test("a compound has a contact for each part, as if they were bodies", () => {
    let found = 0;
    const property = fc.property(randoms, (random) => {
      const groups = [0, 1].map(() =>
        Array.from({ length: 5 }, () => transformed(randomBody(random).shape, { x: random(-9, 9), y: random(-9, 9) })),
      );
      const poses = [0, 1].map(() => ({ x: random(-5, 5), angle: random(-3, 3), scale: 1.25 }));
      const contacts = worldOf(
        groups.map((parts, i) => ({ shape: compound(parts), ...poses[i] })),
        { backend },
      ).detect();
      const expected = groups[0].flatMap((a, partA) =>
        groups[1].flatMap((b, partB) => {
          const hit = collide(a, poses[0], b, poses[1]);
          return hit ? [{ partA, partB, depth: expect.closeTo(hit.depth, 9) }] : [];
        }),
      );
      expect([...contacts]).toMatchObject(expected);
      for (let i = 0; i < contacts.count; i++) expect(contacts.points(i).length).toBeGreaterThan(0);
      found += contacts.count;
    });
    fc.assert(property, quickly());
    expect(found).toBeGreaterThan(quickly().numRuns);
  });

  test("a shape of pieces works at any scale", () => {
    for (const scale of [1e-300, 1e-40, 1e6]) {
      const world = worldOf(
        [
          { shape: polygon(L_SHAPE), scale },
          { shape: circle(1), x: -0.5 },
        ],
        { backend },
      );
      near(world.detect().depth[0], 0.5);
      near(world.raycast(-9, 0, 20, 0, { ignore: 1 }).x, 0);
      near(world.move(1, 0, 0).x, -1);
    }
  });

  test("a nested compound is one part, and results name it", () => {
    const pair = compound([rect(0, 0, 2, 2), rect(2, 0, 2, 2)]);
    const world = worldOf(
      [{ shape: box(20, 2), y: 2.5 }, { shape: compound([transformed(circle(1), { x: -5 }), pair]) }],
      { backend },
    );
    expect([...world.detect()]).toEqual([{ a: 0, b: 1, partA: 0, partB: 1, normalX: 0, normalY: -1, depth: 0.5 }]);
    expect(world.contactsOf(1)).toEqual([{ a: 1, b: 0, partA: 1, partB: 0, normalX: 0, normalY: 1, depth: 0.5 }]);
    expect(world.raycastAll(-9, 0.5, 20, 0).map(({ part }) => part)).toEqual([0, 1]);
    world.configure(1, { shape: box(1, 4) });
    expect([...world.detect().partB]).toEqual([0]);
  });
});

describe.each(STAGES)("concave shapes, %s", (_, newStage) => {
  const contactOf = (level, shape, pose) => {
    const stage = newStage();
    stage.add(level, { static: true });
    stage.add(shape, pose);
    const contacts = [...stage.world.detect()];
    expect(contacts).toHaveLength(1);
    return stage.hit({ ...contacts[0], distance: contacts[0].depth });
  };

  test("an L reports its deepest real feature, and a buried body leaves by the nearest edge", () => {
    const level = polygon(L_SHAPE);
    nearAll(contactOf(level, circle(10), { x: 60, y: 25 }), { distance: 5, normalX: 0, normalY: 1 });
    nearAll(contactOf(level, box(10, 10), { x: 24, y: 23 }), { distance: 2, normalX: 0, normalY: 1 });
    nearAll(contactOf(level, box(10, 10), { x: 20.5, y: -3 }), { distance: 2, normalX: 0, normalY: -1 });
    nearAll(contactOf(level, box(1, 2), { x: 20, y: 7 }), { distance: 8, normalX: 0, normalY: -1 });
    nearAll(contactOf(level, segment(0, -1, 0, 1), { x: 20, y: 7 }), { distance: 8, normalX: 0, normalY: -1 }, 1e-3);
    nearAll(contactOf(level, level, { x: 30, y: 17 }), { distance: 3, normalX: 0, normalY: 1 });
    nearAll(contactOf(chain([-20, 0, 0, 0, 1, 0, 20, 0]), box(4, 10), { x: 0.5, y: 1 }), {
      distance: 4,
      normalX: 0,
      normalY: 1,
    });
  });

  test("between two shapes of pieces, the cuts and joints of either are hidden", () => {
    const spike = polygon([-0.5, 3, -0.5, -9, -9, -9, -9, -12, 0.5, -12, 0.5, 3]);
    for (const level of [polygon(L_SHAPE), chain([-20, 0, 20, 0, 60, 0])]) {
      for (const x of [19.75, 20, 20.25]) {
        nearAll(contactOf(level, spike, { x }), { distance: 3, normalX: 0, normalY: -1 });
        nearAll(contactOf(spike, level, { x: -x }), { distance: 3, normalX: 0, normalY: 1 });
      }
    }
    // A tip that pokes through a flat chain, beside one of its joints.
    const [tip, flat] = [chain([-4, -4, 0, 3, 4, -4]), chain([-40, 0, 0, 0, 40, 0])];
    for (const x of [-1, 1]) {
      nearAll(contactOf(tip, flat, { x, y: 1 }), { distance: 2, normalX: 0, normalY: 1 });
      nearAll(contactOf(flat, tip, { x, y: -1 }), { distance: 2, normalX: 0, normalY: -1 });
    }
  });

  test("every kind of mover slides along every kind of floor, turns on it, and is separated from it", () => {
    const joints = Array.from({ length: 41 }, (_, i) => [i * 10 - 200, 0]);
    const floors = [
      chain(joints),
      compound(joints.map(([x]) => rect(x, -10, 10, 10))),
      polygon([...joints.map(([x], i) => [x, i % 2 ? -9 : -30]), [200, 0], [-200, 0]]),
    ];
    const movers = [
      box(8, 8),
      circle(4),
      polygon([-4, -4, -2, -4, 0, 2, 2, -4, 4, -4, 0, 6]),
      compound([circle(4), rect(0, -4, 9, 2)]),
      chain([-4, -4, 0, 3, 4, -4]),
    ];
    for (const floor of floors) {
      for (const shape of movers) {
        const stage = newStage();
        stage.add(floor, { static: true });
        const id = stage.add(shape, { x: -50, y: 3 });
        stage.world.separate();
        nearAll(stage.pose(id), { x: -50, y: 4 }, stage.tolerance);
        for (let frame = 1; frame <= 40; frame++)
          nearAll(stage.move(id, 2.5, -1), { x: -50 + 2.5 * frame, y: 4 }, stage.tolerance);
        nearAll(stage.turn(id, 0.4), { x: 50, angle: 0.4 }, stage.tolerance);
        expect(stage.world.detect().count).toBe(0);
      }
    }
  });

  test("a looped chain is hollow, and holds a bullet", () => {
    const stage = newStage();
    const random = seededRandom(1);
    stage.add(chain(L_SHAPE, { loop: true }), { static: true });
    const id = stage.add(point(), { x: 10, y: 10 });
    for (let frame = 0; frame < 100; frame++) {
      const from = stage.pose(id);
      const [x, y] = pick(random, L_SHAPE);
      const moved = stage.move(id, (x - from.x) * 3, (y - from.y) * 3, { response: "bounce" });
      expect(signedDistance([moved.x, moved.y], [L_SHAPE])).toBeLessThan(0);
      for (const hit of moved.hits) near(signedDistance([hit.x, hit.y], [L_SHAPE]), 0, 1e-3);
      const path = [from, ...moved.hits, moved];
      const flown = path.slice(1).reduce((sum, to, i) => sum + Math.hypot(to.x - path[i].x, to.y - path[i].y), 0);
      near(flown, 3 * Math.hypot(x - from.x, y - from.y), 0.01);
    }
  });
});

test("a concave polygon stays where it was drawn", () => {
  const shape = polygon([0, 0, 32, 96, 64, 160, 96, 192, 160, 224, 256, 256, 0, 256, 0, 0]);
  expect(
    [
      { x: 40, y: 200 },
      { x: 100, y: 150 },
    ].map((at) => overlaps(shape, {}, point(), at)),
  ).toEqual([true, false]);
});

test("an outline of 100,000 vertices works", () => {
  const ring = Array.from({ length: 100_000 }, (_, i) =>
    [Math.cos(i * 2e-5 * Math.PI), Math.sin(i * 2e-5 * Math.PI)].map((value) => value * (1000 + (i % 2))),
  );
  const world = new World();
  world.add(polygon(ring));
  world.add(circle(1), { x: 900 });
  near(world.detect().depth[0], 101);
  near(world.raycast(0, 2000, 0, -2000).y, 1000);
});

const square = (x, y, size) => [x, y, x + size, y, x + size, y + size, x, y + size];
const nested = (depth) => (depth === 0 ? circle(1) : compound([nested(depth - 1)]));
const doubled = (times, shape = circle(1)) => (times === 0 ? shape : doubled(times - 1, compound([shape, shape])));

// biome-ignore format: a table
test.each([
  [() => polygon(square(0, 0, 10), { holes: [square(20, 0, 5)] }), "INVALID_SHAPE", /hole 0 is outside the outline.* at \(20, 0\)/],
  [() => polygon(square(0, 0, 10), { holes: [square(1, 1, 8), square(3, 3, 2)] }), "INVALID_SHAPE", /hole 1 .* in another hole.* at \(3, 3\)/],
  [() => polygon(square(0, 0, 10), { holes: [square(8, 4, 4)] }), "INVALID_SHAPE", /edges cross at \(10, [48]\), in hole 0/],
  [() => polygon(square(0, 0, 10), { holes: [square(0, 0, 10)] }), "INVALID_SHAPE", /no area/],
  [() => polygon(square(0, 0, 10), { holes: square(1, 1, 2) }), "INVALID_SHAPE", /holes\[0\]/],
  [() => chain([1, 1, 1, 1]), "INVALID_SHAPE", /two different points/],
  [() => compound([]), "INVALID_SHAPE", /at least one/],
  [() => compound([circle(1), 5]), "INVALID_SHAPE", /shapes\[1\]/],
  [() => nested(33), "LIMIT_EXCEEDED", /nesting depth .* 32/],
  [() => doubled(30), "LIMIT_EXCEEDED", /100,000/],
  [() => compound([ellipse(1, 1, { sides: 100_000 }), point()]), "LIMIT_EXCEEDED", /100,000/],
  [() => transformed(compound([box(1, 1), circle(1)]), { scaleX: 2 }), "INVALID_SHAPE", /stretched/],
])("%s is refused", refuses);
