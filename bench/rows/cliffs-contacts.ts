// Contacts whose cost could jump with the size of a shape of pieces, each at a usual size and at ten times that.

import { box, circle, collide, overlaps, polygon, type Shape, World } from "../../dist/index.js";
import { seededRandom } from "../random";
import { medianMs } from "../timing";
import type { Row } from "./row";

const BUDGET_MS = 300;
const time = (task: () => unknown): number => medianMs(task, undefined, BUDGET_MS);
const count = (value: number): string => value.toLocaleString("en");

/** The share of the full radius that each vertex has. */
const OUTLINES: Record<string, (index: number, random: number) => number> = {
  gears: (index) => (index & 2 ? 0.85 : 1),
  asteroids: (_, random) => 0.7 + 0.3 * random,
  stars: (index) => (index & 1 ? 0.4 : 1),
};

function outline(kind: string, vertices: number, radius: number): Shape {
  const random = seededRandom(vertices);
  const points: number[] = [];
  for (let i = 0; i < vertices; i++) {
    const [reach, angle] = [radius * OUTLINES[kind](i, random(0, 1)), (2 * Math.PI * i) / vertices];
    points.push(reach * Math.cos(angle), reach * Math.sin(angle));
  }
  return polygon(points);
}

/** Microseconds for a pair, over overlaps from the shallow to the deep. */
function pairUs(test: typeof collide | typeof overlaps, kind: string, vertices: number): number {
  const [shape, random] = [outline(kind, vertices, 100), seededRandom(1)];
  const poses = Array.from({ length: 64 }, () => {
    const [distance, bearing] = [random(10, 180), random(0, 7)];
    return { x: distance * Math.cos(bearing), y: distance * Math.sin(bearing), angle: random(0, 7) };
  });
  return (1000 * time(() => poses.map((pose) => test(shape, {}, shape, pose)))) / poses.length;
}

function starFieldMs(vertices: number): number {
  const [world, shape, random] = [new World(), outline("stars", vertices, 40), seededRandom(2)];
  for (let i = 0; i < 300; i++) world.add(shape, { x: random(0, 1000), y: random(0, 1000), angle: random(0, 7) });
  return time(() => world.detect());
}

export function outlinePairs(): Row[] {
  const rows = ["gears", "asteroids"].flatMap((kind): Row[] => {
    const sizes = [20, 200, 2000];
    const collides = sizes.map((vertices) => pairUs(collide, kind, vertices));
    return [
      ...[1, 2].map((i) => ({
        name: `collide: two ${kind} of ${count(sizes[i])} vertices`,
        value: collides[i],
        unit: "µs",
        against: { name: `of ${sizes[i - 1]}`, value: collides[i - 1] },
      })),
      ...[0, 1].map((i) => ({
        name: `overlaps: two ${kind} of ${sizes[i]} vertices`,
        value: pairUs(overlaps, kind, sizes[i]),
        unit: "µs",
        against: { name: "collide", value: collides[i] },
      })),
    ];
  });
  const against = { name: "of 20", value: starFieldMs(20) };
  return [...rows, { name: "detect: 300 spiky stars of 200 vertices", value: starFieldMs(200), unit: "ms", against }];
}

function inZoneMs(shape: Shape, vertices: number): number {
  const [world, random] = [new World(), seededRandom(3)];
  world.add(outline("gears", vertices, 1000), { static: true, sensor: true });
  for (let i = 0; i < 100; i++) world.add(shape, { x: random(-550, 550), y: random(-550, 550) });
  return time(() => world.detect());
}

function inLakeUs(side: number): number {
  const world = new World();
  const tiles = new Uint8Array(side * side).fill(1);
  world.addTiles({ columns: side, tileWidth: 16, tileHeight: 16, tiles }, { sensor: true });
  world.add(circle(6), { x: 8 * side + 1, y: 8 * side + 2 });
  return 10 * time(() => Array.from({ length: 100 }, () => world.detect()));
}

export function sensors(): Row[] {
  return [
    ...[1000, 10_000].map((vertices) => ({
      name: `detect: 100 boxes in a concave sensor of ${count(vertices)} vertices`,
      value: inZoneMs(box(12, 12), vertices),
      unit: "ms",
      against: { name: "circles", value: inZoneMs(circle(6), vertices) },
    })),
    ...[200, 2000].map((side) => ({
      name: `detect: a circle in a lake of ${count(side)}² sensor tiles`,
      value: inLakeUs(side),
      unit: "µs",
      against: { name: "2²", value: inLakeUs(2) },
    })),
  ];
}

/** Microseconds for each contact of a box that covers `columns` × 17 tiles. */
function pointsUs(columns: number): number {
  const world = new World();
  world.addTiles({ columns, tileWidth: 16, tileHeight: 16, tiles: new Uint8Array(columns * 40).fill(1) });
  world.add(box(16 * columns - 8, 16 * 17), { x: 8 * columns, y: 16 * 8 });
  const contacts = world.detect();
  return (1000 * time(() => Array.from(contacts.a, (_, i) => contacts.points(i)))) / contacts.count;
}

/** Nanoseconds for each row of a loop over the hits of bodies that run into a wall, or over their contacts in it. */
function loopNs(bodies: number, over: "hits" | "contacts"): number {
  const world = new World();
  for (let i = 0; i < bodies; i++) world.add(circle(1), { x: over === "hits" ? -5 : 0, y: 4 * i });
  world.add(box(2, 10 * bodies), { static: true });
  const steps = { dx: new Float64Array(bodies).fill(9), dy: new Float64Array(bodies) };
  const rows = over === "hits" ? world.moveAll(steps) : world.detect();
  let sum = 0;
  const ms = time(() => {
    for (const { normalX } of rows) sum += normalX;
  });
  if (sum === 0) throw new Error(`the loop over ${over} read nothing`);
  return (1e6 * ms) / rows.count;
}

export function resultRows(): Row[] {
  return [
    ...[32, 320].map((columns) => ({
      name: `points(i), per contact, of a box over ${count(17 * columns)} tiles`,
      value: pointsUs(columns),
      unit: "µs",
      against: { name: "over 51", value: pointsUs(3) },
    })),
    ...[10_000, 100_000].map((bodies) => ({
      name: `for…of over ${count(bodies)} hits of moveAll, per hit`,
      value: loopNs(bodies, "hits"),
      unit: "ns",
      against: { name: "over contacts", value: loopNs(bodies, "contacts") },
    })),
  ];
}
