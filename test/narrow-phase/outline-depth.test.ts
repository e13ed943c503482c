// Contacts that get a cheap depth: those of sensors, and of intricate outlines that lie deep in each other.

import fc from "fast-check";
import { box, circle, compound, overlaps, polygon, transformed, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near, nearAll, worldOf } from "../support/checks";
import { posed, signedDistance } from "../support/oracle";
import { cutsInto } from "../support/outlines";
import { pick, randoms } from "../support/shapes";

const gear = (count, radius = 100, root = 0.85) =>
  Array.from({ length: count }, (_, i) => {
    const [reach, angle] = [radius * (i & 2 ? root : 1), (2 * Math.PI * i) / count];
    return [reach * Math.cos(angle), reach * Math.sin(angle)];
  });
const ringAt = (ring, pose) => posed({ points: ring, radius: 0 }, pose).points;

describe.each(BACKENDS)("deep contacts on %s", (backend) => {
  test("two gears have a contact just where they overlap, and a deep one pushes them apart", () => {
    const seen = { apart: 0, shallow: 0, deep: 0 };
    const property = fc.property(randoms, (random) => {
      const ring = gear(pick(random, [40, 120]));
      const [shape, distance, bearing] = [
        polygon(ring),
        pick(random, [random(40, 150), random(180, 205)]),
        random(0, 7),
      ];
      const first = { angle: random(0, 7), scale: 1 };
      const second = { x: distance * Math.cos(bearing), y: distance * Math.sin(bearing), angle: random(0, 7) };
      const contacts = worldOf(
        [
          { shape, ...first },
          { shape, ...second },
        ],
        { backend },
      ).detect();
      const other = ringAt(ring, second);
      const expected = cutsInto([ringAt(ring, first)], [...other, other[0]]) > 1e-6;
      expect([contacts.count === 1, overlaps(shape, first, shape, second)]).toEqual([expected, expected]);
      if (expected) expect(contacts.points(0).length).toBeGreaterThan(0);
      seen[distance <= 150 ? "deep" : expected ? "shallow" : "apart"]++;
      if (distance > 150) return;
      const [{ normalX, normalY, depth }] = contacts;
      near(Math.hypot(normalX, normalY), 1, 1e-12);
      expect(normalX * Math.cos(bearing) + normalY * Math.sin(bearing)).toBeGreaterThan(0.9);
      // Between where the roots part and where the tips do.
      near(distance + depth, 185, 16);
    });
    fc.assert(property);
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(3);
  });

  test("a gear within another is pushed toward the nearest edge", () => {
    const bodies = [{ shape: polygon(gear(200, 100, 0.98)) }, { shape: polygon(gear(60, 20)), y: -50 }];
    const [{ normalY, depth }] = worldOf(bodies, { backend }).detect();
    expect(normalY).toBeLessThan(-0.9);
    near(depth, 68, 3);
  });

  test("every pair of parts has its contact, however deep the others are", () => {
    const pair = compound([-90, 90].map((y) => transformed(polygon(gear(80)), { y })));
    const bodies = [{ shape: pair }, { shape: compound([pair, circle(5)]), x: 50, angle: 0.1 }];
    const contacts = [...worldOf(bodies, { backend }).detect()];
    expect(contacts.map(({ partA, partB }) => `${partA}${partB}`)).toEqual(
      [0, 1].flatMap((partA) => {
        const own = transformed(polygon(gear(80)), { y: 180 * partA - 90 });
        return [pair, circle(5)].flatMap((shape, partB) =>
          overlaps(own, {}, shape, bodies[1]) ? [`${partA}${partB}`] : [],
        );
      }),
    );
    expect(contacts.length).toBeGreaterThan(1);
  });

  test("a box in a concave sensor is as deep as its centre is, and its own reach", () => {
    const ring = gear(60);
    const world = worldOf([{ shape: polygon(ring), static: true, sensor: true }, { shape: box(6, 4) }], { backend });
    fc.assert(
      fc.property(randoms, (random) => {
        const [x, y] = [random(-45, 45), random(-45, 45)];
        world.setPose(1, x, y);
        const [{ normalX, normalY, depth }] = world.detect();
        const gap = -signedDistance([x, y], [ring]);
        near(depth, gap + 3 * Math.abs(normalX) + 2 * Math.abs(normalY));
        near(signedDistance([x + normalX * gap, y + normalY * gap], [ring]), 0);
      }),
    );
  });

  test("a lake of sensor tiles has a true depth at its shore, and a tile's own further in", () => {
    const world = new World({ backend });
    world.addTiles({ columns: 9, tileWidth: 16, tileHeight: 16, tiles: new Array(81).fill(1) }, { sensor: true });
    const swimmer = world.add(circle(3), { x: 66, y: 4 });
    for (const contact of world.detect()) nearAll(contact, { normalX: 0, normalY: -1, depth: 7 });
    world.setPose(swimmer, 68, 72);
    expect([...world.detect()]).toMatchObject([{ partA: 40, normalX: -1, normalY: 0, depth: 7 }]);
    near(world.nearest(68, 72, undefined, { sensors: true, ignore: swimmer }).x, 0);
  });

  test("each tile under a box has its own points, until the box leaves it", () => {
    const world = new World({ backend });
    const pose = { x: 30, y: -7, angle: Math.PI / 2, scale: 0.5 };
    world.addTiles({ columns: 9, tileWidth: 16, tileHeight: 16, tiles: new Array(81).fill(1) }, pose);
    const id = world.add(box(40, 36), { x: 40, y: 29 });
    const contacts = world.detect();
    expect(contacts.count).toBe(10);
    for (const [i, { partA, normalX, depth }] of [...contacts].entries()) {
      const top = 8 * (partA % 9) - 7;
      const points = contacts.points(i).sort((a, b) => a.y - b.y);
      near(normalX, 1);
      nearAll(points[0], { x: 20 + depth / 2, y: Math.max(top, 11) });
      nearAll(points[1], { x: 20 + depth / 2, y: Math.min(top + 8, 47) });
    }
    world.setPose(id, 44, 29);
    const left = Array.from(contacts.partA, (part, i) => [part < 9, contacts.points(i).length > 0]);
    expect(left.filter(([isOuter, hasPoints]) => isOuter !== hasPoints)).toEqual([]);
  });
});
