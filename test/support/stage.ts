// Runs a movement scene in a transformed world, and reads the results back in the scene's own terms.

import { box, circle, transformed, World } from "graze2d";
import { BACKENDS } from "./checks";
import { IS_LONG } from "./mode";

export const VIEWS = {
  plain: {},
  mirrored: { flip: -1 },
  rotated: { angle: 0.7 },
  "at 1/100 scale": { scale: 0.01 },
  "1e7 from the origin": { offset: 1e7, angle: -2.1 },
};

/** [name, () => a new stage]. test/backend/parity.test.ts holds the TS back end to wasm in the views that it lacks. */
export const STAGES = BACKENDS.flatMap((backend) =>
  Object.entries(VIEWS)
    .filter(([name]) => backend === "wasm" || name === "plain" || IS_LONG)
    .map(([name, view]) => [`${name}, on ${backend}`, (options) => new Stage(view, { backend, ...options })]),
);

export class Stage {
  constructor({ flip = 1, angle = 0, scale = 1, offset = 0 }, options) {
    Object.assign(this, { flip, angle, scale, offset, world: new World(options) });
    /** What the tolerance comes to, in the scene's units. */
    this.tolerance = 1e-6 / scale;
  }

  vector(x, y) {
    const [cos, sin] = [Math.cos(this.angle) * this.scale, Math.sin(this.angle) * this.scale];
    return { x: cos * x * this.flip - sin * y, y: sin * x * this.flip + cos * y };
  }

  unvector(x, y, scale = this.scale) {
    const [cos, sin] = [Math.cos(this.angle) / scale, Math.sin(this.angle) / scale];
    return { x: (cos * x + sin * y) * this.flip, y: cos * y - sin * x };
  }

  place({ x = 0, y = 0, angle = 0 } = {}) {
    const at = this.vector(x, y);
    return { x: at.x + this.offset, y: at.y + this.offset, angle: this.angle + angle * this.flip, scale: this.scale };
  }

  shape(shape) {
    return this.flip < 0 ? transformed(shape, { scaleX: -1 }) : shape;
  }

  add(shape, options = {}) {
    const oneWay = options.oneWay && { x: options.oneWay.x * this.flip, y: options.oneWay.y };
    return this.world.add(this.shape(shape), { ...options, oneWay, ...this.place(options) });
  }

  wall(x1, y1, x2, y2, options) {
    return this.add(box(x2 - x1, y2 - y1), { x: (x1 + x2) / 2, y: (y1 + y2) / 2, static: true, ...options });
  }

  /** A map of 16 × 16 cells with its least corner at (0, 0), from rows of digits. */
  tiles(rows, shapes = {}, options = {}) {
    const columns = rows[0].length;
    const tiles = rows.flatMap((row) => (this.flip < 0 ? [...row].reverse() : [...row]).map(Number));
    const mirrored = (shape) => (this.flip < 0 ? transformed(shape, { scaleX: -1, x: 16 }) : shape);
    const kinds = Object.entries(shapes).map(([value, kind]) => [
      value,
      { ...kind, shape: kind.shape && mirrored(kind.shape) },
    ]);
    return this.world.addTiles(
      { columns, tileWidth: 16, tileHeight: 16, tiles, shapes: Object.fromEntries(kinds) },
      { ...options, ...this.place({ x: this.flip < 0 ? 16 * columns : 0 }) },
    );
  }

  ball(x, y, radius, options) {
    return this.add(circle(radius), { x, y, ...options });
  }

  put(id, pose) {
    const { x, y, angle } = this.place(pose);
    this.world.setPose(id, x, y, angle);
  }

  read({ x, y, angle }) {
    return { ...this.unvector(x - this.offset, y - this.offset), angle: (angle - this.angle) * this.flip };
  }

  pose(id) {
    return this.read(this.world.getPose(id));
  }

  hit(hit) {
    if (!hit) return hit;
    const [at, normal] = [this.read(hit), this.unvector(hit.normalX, hit.normalY, 1)];
    return { ...hit, x: at.x, y: at.y, normalX: normal.x, normalY: normal.y, distance: hit.distance / this.scale };
  }

  result(move) {
    const next = this.unvector(move.nextDx, move.nextDy);
    return {
      ...move,
      ...this.read(move),
      nextDx: next.x,
      nextDy: next.y,
      hits: move.hits.map((hit) => this.hit(hit)),
      overlaps: move.overlaps.map((hit) => this.hit(hit)),
      crossed: move.crossed.map((hit) => this.hit(hit)),
      floor: this.hit(move.floor),
      wall: this.hit(move.wall),
      ceiling: this.hit(move.ceiling),
    };
  }

  /** The options of a move, in the world's terms. */
  options(options = {}) {
    const lengths = ["snap", "stepHeight", "cornerNudge"].filter((name) => name in options);
    return {
      ...options,
      ...(options.up && { up: this.vector(options.up.x, options.up.y) }),
      ...Object.fromEntries(lengths.map((name) => [name, options[name] * this.scale])),
    };
  }

  move(id, dx, dy, options) {
    const step = this.vector(dx, dy);
    return this.result(this.world.move(id, step.x, step.y, this.options(options)));
  }

  /** Columns in the world's terms, from [dx, dy] by id. */
  steps(byId) {
    const steps = Array.from({ length: this.world.ids().at(-1) + 1 }, (_, id) => this.vector(...(byId[id] ?? [0, 0])));
    return { dx: Float64Array.from(steps, ({ x }) => x), dy: Float64Array.from(steps, ({ y }) => y) };
  }

  /** `world.step`. It gives the displacements as [dx, dy] by id, and the touches. */
  step(byId, options) {
    const steps = this.steps(byId);
    const touches = [...this.world.step(steps, options)].map((touch) => {
      const { x, y } = this.unvector(touch.normalX, touch.normalY, 1);
      return { ...touch, normalX: x, normalY: y, depth: touch.depth / this.scale };
    });
    return { touches, made: Array.from(steps.dx, (dx, id) => Object.values(this.unvector(dx, steps.dy[id]))) };
  }

  detectSwept(byId, options) {
    return [...this.world.detectSwept(this.steps(byId), options)].map((impact) => {
      const { x, y, normalX, normalY } = this.hit(impact);
      return { ...impact, x, y, normalX, normalY };
    });
  }

  movePlatform(id, pose, options) {
    const { x, y, angle } = this.place({ ...this.pose(id), ...pose });
    return this.world.movePlatform(id, { x, y, ...("angle" in pose && { angle }) }, this.options(options));
  }

  turn(id, angle, options) {
    return this.result(this.world.turn(id, angle * this.flip, options));
  }

  raycast(x, y, dx, dy, filter) {
    const [from, by] = [this.place({ x, y }), this.vector(dx, dy)];
    return this.hit(this.world.raycast(from.x, from.y, by.x, by.y, filter));
  }

  /** The arguments of a shape cast, in the world's terms. */
  cast(shape, pose, dx, dy, options) {
    const by = this.vector(dx, dy);
    const turned = options?.turn ? { ...options, turn: options.turn * this.flip } : options;
    return [this.shape(shape), this.place(pose), by.x, by.y, turned];
  }

  sweep(...cast) {
    return this.hit(this.world.sweep(...this.cast(...cast)));
  }

  sweepAll(...cast) {
    return this.world.sweepAll(...this.cast(...cast)).map((hit) => this.hit(hit));
  }
}
