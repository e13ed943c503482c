// Levels that should cost what a plain one does. A frame is `moveAll` and `detect()` of a crowd that wanders in it.

import * as graze2d from "../../../dist/index.js";
import { type BodyOptions, type Shape, type TileMap, World } from "../../../dist/index.js";
import { type Timer, timerOf } from "../../measure/timing";
import { type Random, seededRandom } from "../../scenes/random";
import { compared, type Row } from "../row";

const { box, chain, circle, compound, polygon, rect } = graze2d;

const SIDE = 2048;
const BODIES = 10_000;
const WALL = 32;
const CELL = 16;
/** The movers meet the first of these layers, and not the second. */
const [MET, UNMET] = [1, 2];

/** The places of 300 squares, by column and row. */
const WALLS = ((): number[][] => {
  const random = seededRandom(3);
  return Array.from({ length: 300 }, () => [0, 1].map(() => Math.floor(random(0, SIDE / WALL))));
})();
const WALL_CELLS = new Set(WALLS.map(([column, row]) => row * (SIDE / WALL) + column));

function isInWall(x: number, y: number): boolean {
  return WALL_CELLS.has(Math.floor(y / WALL) * (SIDE / WALL) + Math.floor(x / WALL));
}

interface Variation {
  /** Adds the level. It may return something to do in each frame. */
  level(world: World, random: Random): unknown;
  shape?: Shape;
  step?: number;
  isSwept?: boolean;
}

function addBoxes(world: World, shape: Shape = box(WALL, WALL), options?: BodyOptions): void {
  for (const [column, row] of WALLS)
    world.add(shape, { x: (column + 0.5) * WALL, y: (row + 0.5) * WALL, static: true, ...options });
}

/** The same walls as tiles. `cellOf` may change each cell's value, which is 1 in a wall and otherwise 0. */
function addMap(
  world: World,
  size: number = CELL,
  shapes?: TileMap["shapes"],
  cellOf: (value: number, x: number, y: number) => number = (value) => value,
): number {
  const columns = SIDE / size;
  const tiles = new Uint8Array(columns ** 2).map((_, i) => {
    const [x, y] = [(i % columns) * size, Math.floor(i / columns) * size];
    return cellOf(+isInWall(x, y), x, y);
  });
  return world.addTiles({ columns, tileWidth: size, tileHeight: size, tiles, shapes });
}

function addChunks(world: World, across: number): void {
  const columns = Math.ceil(SIDE / CELL / across);
  for (let chunk = 0; chunk < across ** 2; chunk++) {
    const [x, y] = [(chunk % across) * columns * CELL, Math.floor(chunk / across) * columns * CELL];
    const tiles = new Uint8Array(columns ** 2).map(
      (_, i) => +isInWall(Math.min(x + (i % columns) * CELL, SIDE - 1), y + Math.floor(i / columns) * CELL),
    );
    world.addTiles({ columns, tileWidth: CELL, tileHeight: CELL, tiles }, { x, y });
  }
}

/** x, y, ... round the middle of the level, on a circle that has teeth. */
function ring(vertices: number, radius: number, teeth: number): number[] {
  return Array.from({ length: vertices }, (_, i) => {
    const [reach, angle] = [radius + teeth * (i & 1), (2 * Math.PI * i) / vertices];
    return [SIDE / 2 + reach * Math.cos(angle), SIDE / 2 + reach * Math.sin(angle)];
  }).flat();
}

/** The plain boxes, and more static bodies at random places. */
function boxesAnd(count: number, shape: Shape, options: BodyOptions = {}, offset: number = 0): Variation {
  return {
    level(world, random) {
      addBoxes(world);
      for (let i = 0; i < count; i++)
        world.add(shape, { x: offset + random(0, SIDE), y: random(0, SIDE), static: true, ...options });
    },
  };
}

function boxesAndOne(shape: Shape, options: BodyOptions = {}): Variation {
  return { level: (world) => [addBoxes(world), world.add(shape, { static: true, ...options })] };
}

function frameOf({ level, shape = circle(4), step = 1.5, isSwept = false }: Variation): Timer {
  const world = new World();
  const random = seededRandom(1);
  const steps = { dx: new Float64Array(BODIES), dy: new Float64Array(BODIES) };
  for (let id = 0; id < BODIES; ) {
    const [x, y, heading] = [random(8, SIDE - 8), random(8, SIDE - 8), random(0, 2 * Math.PI)];
    if ([-6, 6].some((dx) => isInWall(x + dx, y - 6) || isInWall(x + dx, y + 6))) continue;
    world.add(shape, { x, y, mask: MET });
    [steps.dx[id], steps.dy[id++]] = [step * Math.cos(heading), step * Math.sin(heading)];
  }
  const eachFrame = level(world, random);
  const start = { x: new Float64Array(BODIES), y: new Float64Array(BODIES) };
  world.getPoses(start);
  const wanted = structuredClone(steps);
  let hits = world.moveAll(steps);
  let frame = 0;
  return timerOf(() => {
    // The crowd would otherwise leave the level.
    if (frame++ % 20 === 0) world.setPoses(start);
    if (typeof eachFrame === "function") eachFrame(frame);
    steps.dx.set(wanted.dx);
    steps.dy.set(wanted.dy);
    if (isSwept) world.detectSwept(steps);
    hits = world.moveAll(steps, undefined, hits);
    if (!isSwept) world.detect();
  });
}

const BOXES: Variation = { level: (world) => addBoxes(world) };
const TILES: Variation = { level: (world) => addMap(world) };

function rowsAgainst(plainName: string, plain: Variation, variations: Record<string, Variation>): Row[] {
  const timer = frameOf(plain);
  return Object.entries(variations).map(([name, variation]) =>
    compared(`10,000 circles among 300 walls: ${name}`, "ms", frameOf(variation), plainName, timer),
  );
}

export function tileLevels(): Row[] {
  return rowsAgainst("plain tiles of 16", TILES, {
    "an unused tile shape of 64 × 64": { level: (world) => addMap(world, CELL, { 2: rect(0, 0, 64, 64) }) },
    "an unused tile shape of 16 × 32": { level: (world) => addMap(world, CELL, { 2: rect(0, 0, 16, 32) }) },
    "empty cells given as a `null` shape": {
      level: (world) => addMap(world, CELL, { 2: null }, (value) => value || 2),
    },
    "floor tiles on a layer that no mover meets": {
      level: (world) => addMap(world, CELL, { 2: { layer: UNMET } }, (value) => value || 2),
    },
    "spread over 9 layers": {
      level(world) {
        const layerAt = (x: number, y: number): number => (Math.floor(x / WALL) + 4 * Math.floor(y / WALL)) % 9;
        for (let i = 0; i < 9; i++) addMap(world, CELL, {}, (value, x, y) => (layerAt(x, y) === i ? value : 0));
      },
    },
    "spread over 9 maps side by side": { level: (world) => addChunks(world, 3) },
    "as tiles of 2 × 2": { level: (world) => addMap(world, 2) },
    "as tiles of 1 × 1": { level: (world) => addMap(world, 1) },
  });
}

export function unmetStatics(): Row[] {
  return rowsAgainst("plain boxes", BOXES, {
    "4,800 statics far away": boxesAnd(4800, box(WALL, WALL), {}, 4 * SIDE),
    "6,000 pickups that no mover meets": boxesAnd(6000, circle(3), { sensor: true, layer: UNMET }),
    "12 large sensors that no mover meets": boxesAnd(12, box(900, 900), { sensor: true, layer: UNMET }),
    "a chain of 20,000 vertices round the level": boxesAndOne(chain(ring(20_000, 0.8 * SIDE, 1))),
    "an outline of 20,000 vertices beside the level": boxesAndOne(polygon(ring(20_000, 0.4 * SIDE, 1)), { x: SIDE }),
    "every body a `compound` of its one circle": { ...BOXES, shape: compound([circle(4)]) },
    "one moving platform": {
      level(world) {
        addBoxes(world);
        const platform = world.add(box(96, 16), { x: SIDE / 2, y: -40, static: true });
        return (frame: number) => world.setPose(platform, SIDE / 2 + (frame % 100), -40);
      },
    },
  });
}

export function sensorLevels(): Row[] {
  const isWet = (x: number, y: number): boolean => (Math.floor(x / 128) * 7 + Math.floor(y / 128) * 3) % 10 < 3;
  const lake = boxesAndOne(polygon(ring(64, 0.3 * SIDE, 60)), { sensor: true });
  const water: Variation = {
    level: (world) => addMap(world, CELL, { 2: { sensor: true } }, (value, x, y) => value || (isWet(x, y) ? 2 : 0)),
  };
  return [false, true].flatMap((isSwept) => {
    const call = isSwept ? ", with `detectSwept`" : "";
    return [
      ...rowsAgainst(
        "plain tiles of 16",
        { ...TILES, isSwept },
        { [`sensor tiles on 30% of the map${call}`]: { ...water, isSwept } },
      ),
      ...rowsAgainst(
        "plain boxes",
        { ...BOXES, isSwept },
        { [`one large concave sensor${call}`]: { ...lake, isSwept } },
      ),
    ];
  });
}
