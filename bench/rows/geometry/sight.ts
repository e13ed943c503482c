// Visibility polygons, against a fan of rays and against other packages, which are given only the edges in range.

import { createRequire } from "node:module";
import { compute, type Vector2D } from "visibility-polygon";
import { box, World } from "../../../dist/index.js";
import { type Timer, timerOf } from "../../measure/timing";
import { seededRandom } from "../../scenes/random";
import { compared, type Row } from "../row";

const vishull2d: (segments: Vector2D[][], eye: Vector2D) => Vector2D[] = createRequire(import.meta.url)("vishull2d");

const EYES = 40;
const RAYS = 64;
const CELL = 60;
const TILE = 16;

/** The edges are those of the walls and of a square round them all. They don't cross, as the other packages require. */
interface Scene {
  readonly world: World;
  readonly radius: number;
  readonly eyes: Vector2D[];
  readonly edges: Vector2D[][];
}

function edgesOfRing(corners: Vector2D[]): Vector2D[][] {
  return corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
}

function cornersOf(x: number, y: number, halfWidth: number, halfHeight: number, angle: number): Vector2D[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [0, 1, 3, 2].map((corner) => {
    const [dx, dy] = [corner & 1 ? halfWidth : -halfWidth, corner & 2 ? halfHeight : -halfHeight];
    return [x + cos * dx - sin * dy, y + sin * dx + cos * dy];
  });
}

function freeEyes(world: World): Vector2D[] {
  const random = seededRandom(2);
  const eyes: Vector2D[] = [];
  while (eyes.length < EYES) {
    const eye: Vector2D = [random(-CELL / 2, CELL / 2), random(-CELL / 2, CELL / 2)];
    if (world.queryCircle(...eye, 1).length === 0) eyes.push(eye);
  }
  return eyes;
}

/** A slanted box in each of the cells nearest to the origin. The first `edgeCount / 4` are within the radius. */
function boxes(edgeCount: number, boxCount: number = edgeCount / 4): Scene {
  const world = new World();
  const random = seededRandom(1);
  const side = 2 * Math.ceil(Math.sqrt(boxCount));
  const cells = Array.from({ length: side * side }, (_, i) =>
    [i % side, Math.floor(i / side)].map((index) => CELL * (index - side / 2) + random(-9, 9)),
  ).sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const radius = Math.hypot(...cells[edgeCount / 4 - 1]) + CELL / 4;
  const edges = cells.slice(0, boxCount).flatMap(([x, y]) => {
    const [width, height, angle] = [random(8, 28), random(8, 28), random(0, 7)];
    world.add(box(width, height), { x, y, angle, static: true });
    return edgesOfRing(cornersOf(x, y, width / 2, height / 2, angle));
  });
  return {
    world,
    radius,
    eyes: freeEyes(world),
    edges: [...edges, ...edgesOfRing(cornersOf(0, 0, 2 * radius, 2 * radius, 0))],
  };
}

/** Rooms of 5 × 5 tiles in rock, with a corridor from each side. The radius takes in about so many bare faces. */
function dungeon(faceCount: number, rock: number): Scene {
  const world = new World();
  const pitch = 5 + rock;
  const side = 32 * pitch;
  const isOpen = (along: number, across: number): boolean =>
    (along % pitch < 5 && across % pitch < 5) || across % pitch === 2;
  const tiles = new Uint8Array(side * side).map((_, i) => {
    const [column, row] = [i % side, Math.floor(i / side)];
    return Number(!isOpen(column, row) && !isOpen(row, column));
  });
  const corner = -TILE * (side / 2 + 2.5);
  world.addTiles({ columns: side, tileWidth: TILE, tileHeight: TILE, tiles }, { x: corner, y: corner });
  const facesOfRoom = 16 + 4 * rock;
  const radius = pitch * TILE * Math.sqrt(faceCount / facesOfRoom / Math.PI);
  return { world, radius, eyes: freeEyes(world), edges: [] };
}

function perEye({ eyes }: Scene, task: (eye: Vector2D, index: number) => unknown): Timer {
  return timerOf(() => eyes.forEach(task), 1000 / EYES);
}

function ours(scene: Scene): Timer {
  const out = scene.world.visibility(0, 0, 1);
  return perEye(scene, ([x, y]) => scene.world.visibility(x, y, scene.radius, undefined, out));
}

function fanOfRays(scene: Scene): Timer {
  const angles = Array.from({ length: RAYS }, (_, i) => (2 * Math.PI * i) / RAYS);
  const fans = scene.eyes.map((eye) =>
    Float64Array.from(
      angles.flatMap((angle) => [...eye, scene.radius * Math.cos(angle), scene.radius * Math.sin(angle)]),
    ),
  );
  const out = scene.world.raycastMany(fans[0]);
  return perEye(scene, (_, i) => scene.world.raycastMany(fans[i], undefined, out));
}

export function sight(): Row[] {
  const rays = "64 rays by `raycastMany`";
  const rows = [100, 1000].flatMap((count) => {
    const [scene, thin, thick] = [boxes(count), dungeon(count, 1), dungeon(count, 15)];
    const name = `\`visibility\` among ${count.toLocaleString("en")}`;
    return [
      compared(`${name} edges of boxes`, "µs", ours(scene), rays, fanOfRays(scene)),
      compared(`${name} faces of thin tile walls`, "µs", ours(thin), rays, fanOfRays(thin)),
      compared(`${name} faces of tiles in thick rock`, "µs", ours(thick), rays, fanOfRays(thick)),
      compared(
        `${name} edges of boxes`,
        "µs",
        ours(scene),
        "visibility-polygon",
        perEye(scene, (eye) => compute(eye, scene.edges)),
      ),
      compared(
        `${name} edges of boxes`,
        "µs",
        ours(scene),
        "vishull2d",
        perEye(scene, (eye) => vishull2d(scene.edges, eye)),
      ),
    ];
  });
  return [
    ...rows,
    compared("`visibility` among 100,000 edges", "µs", ours(boxes(100_000)), "among 10,000", ours(boxes(10_000))),
    compared("100 edges in sight, of 400,000", "µs", ours(boxes(100, 100_000)), "of 400", ours(boxes(100, 100))),
  ];
}
