// Contacts whose cost could jump with the size of a shape of pieces, each at a usual size and at ten times that.

import { box, circle, collide, overlaps, polygon, type Shape, World } from "../../../dist/index.js";
import { type Timer, timerOf } from "../../measure/timing";
import { seededRandom } from "../../scenes/random";
import { compared, type Row } from "../row";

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
function pairUs(test: typeof collide | typeof overlaps, kind: string, vertices: number): Timer {
  const [shape, random] = [outline(kind, vertices, 100), seededRandom(1)];
  const poses = Array.from({ length: 64 }, () => {
    const [distance, bearing] = [random(10, 180), random(0, 7)];
    return { x: distance * Math.cos(bearing), y: distance * Math.sin(bearing), angle: random(0, 7) };
  });
  return timerOf(() => poses.map((pose) => test(shape, {}, shape, pose)), 1000 / poses.length);
}

function starFieldMs(vertices: number): Timer {
  const [world, shape, random] = [new World(), outline("stars", vertices, 40), seededRandom(2)];
  for (let i = 0; i < 300; i++) world.add(shape, { x: random(0, 1000), y: random(0, 1000), angle: random(0, 7) });
  return timerOf(() => world.detect());
}

export function outlinePairs(): Row[] {
  const rows = ["gears", "asteroids"].flatMap((kind): Row[] => {
    const sizes = [20, 200, 2000];
    const collides = sizes.map((vertices) => pairUs(collide, kind, vertices));
    return [
      ...[1, 2].map((i) =>
        compared(
          `collide: two ${kind} of ${count(sizes[i])} vertices`,
          "µs",
          collides[i],
          `of ${sizes[i - 1]}`,
          collides[i - 1],
        ),
      ),
      ...[0, 1].map((i) =>
        compared(
          `overlaps: two ${kind} of ${sizes[i]} vertices`,
          "µs",
          pairUs(overlaps, kind, sizes[i]),
          "collide",
          collides[i],
        ),
      ),
    ];
  });
  return [
    ...rows,
    compared("detect: 300 spiky stars of 200 vertices", "ms", starFieldMs(200), "of 20", starFieldMs(20)),
  ];
}

function inZoneMs(shape: Shape, vertices: number): Timer {
  const [world, random] = [new World(), seededRandom(3)];
  world.add(outline("gears", vertices, 1000), { static: true, sensor: true });
  for (let i = 0; i < 100; i++) world.add(shape, { x: random(-550, 550), y: random(-550, 550) });
  return timerOf(() => world.detect());
}

function inLakeUs(side: number): Timer {
  const world = new World();
  const tiles = new Uint8Array(side * side).fill(1);
  world.addTiles({ columns: side, tileWidth: 16, tileHeight: 16, tiles }, { sensor: true });
  world.add(circle(6), { x: 8 * side + 1, y: 8 * side + 2 });
  return timerOf(() => Array.from({ length: 100 }, () => world.detect()), 10);
}

export function sensors(): Row[] {
  return [
    ...[1000, 10_000].map((vertices) =>
      compared(
        `detect: 100 boxes in a concave sensor of ${count(vertices)} vertices`,
        "ms",
        inZoneMs(box(12, 12), vertices),
        "circles",
        inZoneMs(circle(6), vertices),
      ),
    ),
    ...[200, 2000].map((side) =>
      compared(`detect: a circle in a lake of ${count(side)}² sensor tiles`, "µs", inLakeUs(side), "2²", inLakeUs(2)),
    ),
  ];
}

/** Microseconds for each contact of a box that covers `columns` × 17 tiles. */
function pointsUs(columns: number): Timer {
  const world = new World();
  world.addTiles({ columns, tileWidth: 16, tileHeight: 16, tiles: new Uint8Array(columns * 40).fill(1) });
  world.add(box(16 * columns - 8, 16 * 17), { x: 8 * columns, y: 16 * 8 });
  const contacts = world.detect();
  return timerOf(() => Array.from(contacts.a, (_, i) => contacts.points(i)), 1000 / contacts.count);
}

/** Nanoseconds for each row of a loop over the hits of bodies that run into a wall, or over their contacts in it. */
function loopNs(bodies: number, over: "hits" | "contacts"): Timer {
  const world = new World();
  for (let i = 0; i < bodies; i++) world.add(circle(1), { x: over === "hits" ? -5 : 0, y: 4 * i });
  world.add(box(2, 10 * bodies), { static: true });
  const steps = { dx: new Float64Array(bodies).fill(9), dy: new Float64Array(bodies) };
  const rows = over === "hits" ? world.moveAll(steps) : world.detect();
  return timerOf(() => {
    let sum = 0;
    for (const { normalX } of rows) sum += normalX;
    if (sum === 0) throw new Error(`the loop over ${over} read nothing`);
  }, 1e6 / rows.count);
}

export function resultRows(): Row[] {
  return [
    ...[32, 320].map((columns) =>
      compared(
        `points(i), per contact, of a box over ${count(17 * columns)} tiles`,
        "µs",
        pointsUs(columns),
        "over 51",
        pointsUs(3),
      ),
    ),
    ...[10_000, 100_000].map((bodies) =>
      compared(
        `for…of over ${count(bodies)} hits of moveAll, per hit`,
        "ns",
        loopNs(bodies, "hits"),
        "over contacts",
        loopNs(bodies, "contacts"),
      ),
    ),
  ];
}
