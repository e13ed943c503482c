// The seeded games: crowds among walls. They are plain data, for any library.

import { type Random, seededRandom } from "../scenes/random";
import { makeScene, polygons, type Scene } from "../scenes/scenes";
import { type Form, type Part, type Piece, placedParts, rectangle } from "./forms";
import { overlapFinder } from "./overlap";
import { type Scenery, TREE, village } from "./village";

export interface Level {
  /** The level is a square with a corner at the origin. */
  readonly side: number;
  readonly walls: readonly Piece[];
  /** Row by row, with 1 for a solid tile. */
  readonly tiles?: Uint8Array;
  readonly scenery?: Scenery;
}

export interface Steps {
  readonly dx: Float64Array;
  readonly dy: Float64Array;
}

/** The crowd's ids are its indices. */
export type Game = Level & { readonly crowd: readonly Piece[] } & (
    | { readonly rule: "chase"; readonly hasDoor?: boolean }
    | { readonly rule: "bounce"; readonly steps: Steps }
    | { readonly rule: "part"; readonly scene: Scene }
  );

export const TILE = 32;
const ENEMY: Form = { kind: "circle", radius: 6 };
const WALLS: Form[] = [
  { kind: "box", width: 60, height: 8 },
  { kind: "box", width: 20, height: 20 },
  { kind: "ell", side: 50, arm: 16 },
];

/** The level as rectangles. Each run of tiles in a row is one, as a user would have it without tile maps. */
export function wallParts({ side, walls, tiles = new Uint8Array(), scenery }: Level): Part[] {
  const columns = side / TILE;
  const trees = [...(scenery?.trees ?? [])].flatMap((value, at) =>
    value ? { form: TREE, x: ((at % columns) + 0.5) * TILE, y: (Math.floor(at / columns) + 0.5) * TILE, angle: 0 } : [],
  );
  const parts = [...walls, ...trees].flatMap(placedParts);
  for (let at = 0; at < tiles.length; at++) {
    if (!tiles[at]) continue;
    const first = at;
    while ((at + 1) % columns !== 0 && tiles[at + 1]) at++;
    parts.push(rectangle((first % columns) * TILE, Math.floor(first / columns) * TILE, (at - first + 1) * TILE, TILE));
  }
  return parts;
}

function field(side: number, count: number): Level {
  const random = seededRandom(count);
  const walls = Array.from({ length: count }, (_, i) => ({
    form: WALLS[i % 3],
    x: random(0, side),
    y: random(0, side),
    angle: i % 2 === 0 ? 0 : random(0, 2 * Math.PI),
  }));
  return { side, walls };
}

function tileMap(side: number): Level {
  const random = seededRandom(side);
  return { side, walls: [], tiles: new Uint8Array((side / TILE) ** 2).map(() => +(random(0, 1) < 0.2)) };
}

/** Bodies at random places outside the walls. Only polygons and Ls are rotated. */
function scatter(level: Level, count: number, formOf: (id: number) => Form): Piece[] {
  const random = seededRandom(count);
  const wallsUnder = overlapFinder(wallParts(level));
  return Array.from({ length: count }, (_, id) => {
    const form = formOf(id);
    const angle = form.kind === "polygon" || form.kind === "ell" ? random(0, 2 * Math.PI) : 0;
    for (;;) {
      const piece = { form, x: random(0, level.side), y: random(0, level.side), angle };
      if (placedParts(piece).every((part) => wallsUnder(part).length === 0)) return piece;
    }
  });
}

function chase(level: Level, formOf: (id: number) => Form, count: number = 20_000): Game {
  return { ...level, rule: "chase", crowd: scatter(level, count, formOf) };
}

/** A loose block of enemies, left of a wall that has a door five of them wide at the middle of the level. */
function door(side: number, rows: number): Game {
  const random = seededRandom(rows);
  const half: Form = { kind: "box", width: 16, height: side / 2 - 30 };
  const walls = [-1, 1].map((sign) => ({ form: half, x: side / 2, y: side / 2 + sign * (side / 4 + 15), angle: 0 }));
  const crowd = Array.from({ length: rows * rows * 0.5 }, (_, id) => ({
    form: ENEMY,
    x: side / 2 - 16 - 15 * Math.floor(id / rows) + random(-1, 1),
    y: side / 2 + 15 * ((id % rows) - (rows - 1) / 2) + random(-1, 1),
    angle: 0,
  }));
  return { side, walls, rule: "chase", hasDoor: true, crowd };
}

function randomSteps(count: number, random: Random): Steps {
  const steps = { dx: new Float64Array(count), dy: new Float64Array(count) };
  for (let id = 0; id < count; id++) {
    const [length, angle] = [random(0, 8), random(0, 2 * Math.PI)];
    steps.dx[id] = length * Math.cos(angle);
    steps.dy[id] = length * Math.sin(angle);
  }
  return steps;
}

export const GAMES = {
  horde: () => chase(field(4000, 600), () => ENEMY),
  "horde-100k": () => chase(field(8944, 3000), () => ENEMY, 100_000),
  "horde-mixed"() {
    const convex = polygons(seededRandom(1));
    const concave: Form = { kind: "ell", side: 12, arm: 7 };
    return chase(field(4000, 600), (id) => (id % 500 === 0 ? concave : id % 50 === 0 ? convex(id) : ENEMY));
  },
  dungeon: () => chase(tileMap(4000), () => ENEMY),
  "dungeon-shapes"() {
    const forms: Form[] = [
      { kind: "box", width: 10, height: 10 },
      { kind: "capsule", reach: 2, radius: 5 },
    ];
    return chase(tileMap(4000), (id) => forms[id % 2]);
  },
  village: () => chase({ side: 4000, walls: [], ...village(4000, TILE) }, () => ENEMY),
  door: () => door(2000, 100),
  crowd() {
    const scene = makeScene("circles", 100_000);
    const crowd = scene.actors.map(({ figure, x, y }) => ({ form: figure, x, y, angle: 0 }));
    return { side: crowd.reduce((most, { x, y }) => Math.max(most, x, y), 0), walls: [], rule: "part", crowd, scene };
  },
  ricochet() {
    const level = field(8000, 3000);
    const bullet: Form = { kind: "circle", radius: 1 };
    const crowd = scatter(level, 100_000, () => bullet);
    return { ...level, rule: "bounce", crowd, steps: randomSteps(crowd.length, seededRandom(8)) };
  },
} satisfies Record<string, () => Game>;

export type GameName = keyof typeof GAMES;
export const GAME_NAMES = Object.keys(GAMES) as GameName[];

/** The other games never pack together, and cost the same in every frame. */
export function isChase(name: GameName): boolean {
  return name !== "crowd" && name !== "ricochet";
}

export function framesOf(name: GameName): number {
  return isChase(name) ? 600 : 60;
}
