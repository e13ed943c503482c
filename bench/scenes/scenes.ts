// The seeded scenes that the benchmark, the tests and `npm start` share. They are plain data, for any library.

import { type Random, seededRandom } from "./random";

export type Figure =
  | { readonly kind: "circle"; readonly radius: number }
  | { readonly kind: "box"; readonly width: number; readonly height: number }
  /** Counter-clockwise x, y, ... */
  | { readonly kind: "polygon"; readonly points: readonly number[] };

export function cornersOf(figure: Exclude<Figure, { kind: "circle" }>): { x: number; y: number }[] {
  if (figure.kind === "polygon") {
    return Array.from({ length: figure.points.length / 2 }, (_, i) => ({
      x: figure.points[2 * i],
      y: figure.points[2 * i + 1],
    }));
  }
  const x = figure.width / 2;
  const y = figure.height / 2;
  return [
    { x: -x, y: -y },
    { x, y: -y },
    { x, y },
    { x: -x, y },
  ];
}

export interface Actor {
  readonly figure: Figure;
  readonly x: number;
  readonly y: number;
  readonly static?: boolean;
  readonly layer?: number;
  readonly mask?: number;
}

const AREA_PER_BODY = 256;
const FRAMES_PER_LEG = 30;
const BULLET: number = 1;
const TARGET: number = 2;

export class Scene {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly angle: Float64Array;
  /** The ids of the bodies that are not static. */
  readonly movers: Int32Array;
  readonly spins: boolean;
  private readonly speeds: Float64Array;
  private frame = 0;

  constructor(
    readonly actors: readonly Actor[],
    random: Random,
  ) {
    const spins = (actor: Actor): boolean => actor.figure.kind === "polygon";
    this.x = Float64Array.from(actors, (actor) => actor.x);
    this.y = Float64Array.from(actors, (actor) => actor.y);
    this.angle = Float64Array.from(actors, (actor) => (spins(actor) ? random(0, 2 * Math.PI) : 0));
    this.movers = Int32Array.from(actors.keys()).filter((id) => !actors[id].static);
    this.spins = actors.some(spins);
    this.speeds = new Float64Array(this.movers.length * 3);
    this.movers.forEach((id, i) => {
      this.speeds.set([random(-2, 2), random(-2, 2), spins(actors[id]) ? random(-0.1, 0.1) : 0], i * 3);
    });
  }

  /** Moves every body one frame on. Each goes back and forth along a line. */
  step(): void {
    const { x, y, angle, movers, speeds } = this;
    const sign = Math.floor(this.frame++ / FRAMES_PER_LEG) % 2 === 0 ? 1 : -1;
    for (let i = 0; i < movers.length; i++) {
      x[movers[i]] += sign * speeds[i * 3];
      y[movers[i]] += sign * speeds[i * 3 + 1];
      if (this.spins) angle[movers[i]] += speeds[i * 3 + 2];
    }
  }
}

type Maker = (id: number) => Figure;

function circles(random: Random): Maker {
  return () => ({ kind: "circle", radius: random(3, 6) });
}

function boxes(random: Random): Maker {
  return () => ({ kind: "box", width: random(5, 11), height: random(5, 11) });
}

export function polygonFigures(random: Random): Figure[] {
  return Array.from({ length: 64 }, (_, index): Figure => {
    const sides = 3 + (index % 6);
    const radius = random(4, 7);
    const angles = Array.from({ length: sides }, (_, i) => (2 * Math.PI * (i + random(-0.25, 0.25))) / sides);
    return { kind: "polygon", points: angles.flatMap((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]) };
  });
}

export function polygons(random: Random): Maker {
  const figures = polygonFigures(random);
  return () => figures[Math.floor(random(0, figures.length))];
}

function mixed(random: Random): Maker {
  const makers = [circles(random), boxes(random), polygons(random)];
  return (id) => makers[Math.floor(random(0, 3))](id);
}

function sizes(random: Random): Maker {
  return () => {
    let power = 0;
    while (power < 9 && random(0, 1) < 0.25) power++;
    return { kind: "circle", radius: 2 ** power };
  };
}

function scatter(
  count: number,
  random: Random,
  maker: Maker,
  area = AREA_PER_BODY,
  width = Math.sqrt(count * area),
): Actor[] {
  const height = (count * area) / width;
  return Array.from({ length: count }, (_, id) => ({ figure: maker(id), x: random(0, width), y: random(0, height) }));
}

const CASTS = {
  circles: (count, random) => scatter(count, random, circles(random)),
  boxes: (count, random) => scatter(count, random, boxes(random)),
  polygons: (count, random) => scatter(count, random, polygons(random)),
  mixed: (count, random) => scatter(count, random, mixed(random)),
  sizes: (count, random) => scatter(count, random, sizes(random)),
  islands(count, random) {
    const centres = Array.from({ length: 8 }, () => ({ x: random(-50_000, 50_000), y: random(-50_000, 50_000) }));
    return scatter(count, random, circles(random), AREA_PER_BODY / 8).map(({ figure, x, y }, id) => ({
      figure,
      x: x + centres[id % 8].x,
      y: y + centres[id % 8].y,
    }));
  },
  bullets(count, random) {
    const isTarget = (id: number): boolean => id % 1000 === 0;
    return scatter(count, random, (id) => ({ kind: "circle", radius: isTarget(id) ? 12 : 3 }), 8).map((actor, id) =>
      isTarget(id) ? { ...actor, layer: TARGET, mask: BULLET } : { ...actor, layer: BULLET, mask: TARGET },
    );
  },
  level: (count, random) =>
    scatter(count, random, mixed(random)).map((actor, id) => ({ ...actor, static: id % 100 !== 0 })),
  column: (count, random) => scatter(count, random, circles(random), AREA_PER_BODY, 32),
  /** Circles, with a few bodies that are far off, huge, or long and thin. */
  outliers(count, random) {
    const side = Math.sqrt(count * AREA_PER_BODY);
    const odd: Actor[] = [
      { figure: { kind: "circle", radius: 4 }, x: 9e8, y: -9e8 },
      { figure: { kind: "circle", radius: 4 }, x: -3e7, y: side / 2 },
      { figure: { kind: "circle", radius: 1e6 }, x: side / 2, y: -1e6 },
      { figure: { kind: "box", width: side / 10, height: side / 10 }, x: side / 3, y: side / 3 },
      { figure: { kind: "box", width: side * 2, height: 1 }, x: side / 2, y: side / 2 },
      { figure: { kind: "box", width: 1, height: side * 2 }, x: side / 2, y: side / 2 },
    ];
    return odd.concat(scatter(count, random, circles(random))).slice(0, count);
  },
} satisfies Record<string, (count: number, random: Random) => Actor[]>;

export type SceneName = keyof typeof CASTS;
export const SCENE_NAMES = Object.keys(CASTS) as SceneName[];

export function makeScene(name: SceneName, count: number): Scene {
  const random = seededRandom(count + name.length);
  return new Scene(CASTS[name](count, random), random);
}
