// Scenes that are large enough for threads to share every bulk call. They are plain JS, so that browsers run them as
// they are, and use no Math function that differs between engines.

import { buildWorld, hashOfSimulation } from "./golden.js";

/** Of typed arrays, by their bits. Anything else is passed over. */
export function hashOf(...columns) {
  let hash = 0x811c9dc5;
  for (const column of columns.filter(ArrayBuffer.isView)) {
    const { buffer, byteOffset, byteLength } = column;
    const words = column.BYTES_PER_ELEMENT < 4 ? column : new Int32Array(buffer, byteOffset, byteLength >> 2);
    for (let i = 0; i < words.length; i++) hash = Math.imul(hash ^ words[i], 0x01000193) ^ (hash >>> 15);
    hash ^= words.length;
  }
  return hash;
}

const COLUMNS = [
  ...["a", "b", "partA", "partB", "mover", "body", "part", "normalX", "normalY", "depth", "fraction", "distance"],
  ...["x", "y", "dx", "dy", "onFloor", "onWall", "onCeiling"],
];
const summaryOf = (result, ...others) => [result.count, hashOf(...COLUMNS.map((name) => result[name]), ...others)];

/** Bodies of every kind, in no spatial order, among walls and tiles. Each method of `CALLS` makes one call. */
export class LargeScene {
  seed = 1;
  ids = [];

  constructor(g, count, options, { isPlain = false } = {}) {
    this.world = new g.World({ events: true, ...options });
    this.side = Math.floor(Math.sqrt(count) * 11);
    this.shapes = [g.circle(3), g.circle(2), g.box(5, 4), g.hull([0, 0, 6, 1, 3, 5, -2, 2]), g.capsule(0, 0, 3, 0, 2)];
    this.rareShapes = isPlain
      ? this.shapes
      : [
          g.circle(20),
          g.box(70, 2),
          g.point(),
          g.polygon([0, 0, 9, 0, 3, 3, 0, 9]),
          g.compound([g.circle(3), g.rect(0, 0, 7, 2)]),
        ];
    const columns = Math.floor(this.side / 48);
    const tiles = Array.from({ length: columns * columns }, () => Number(this.random() < 0.05));
    this.world.addTiles({ columns, tileWidth: 16, tileHeight: 16, tiles });
    for (let i = 0; i < count / 100; i++) this.world.add(g.box(30, 4), { ...this.place(), static: true });
    this.add(count);
  }

  random() {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed / 2147483647;
  }

  place() {
    return { x: this.random() * this.side, y: this.random() * this.side, angle: Math.max(0, 6 * this.random() - 3) };
  }

  add(count) {
    for (let i = 0; i < count; i++) {
      const shapes = this.random() < 0.01 ? this.rareShapes : this.shapes;
      const role = [{ sensor: true }, { layer: 2, mask: 1 }, { group: 7 }, { mass: 4 }][Math.floor(this.random() * 20)];
      this.ids.push(this.world.add(shapes[Math.floor(this.random() * shapes.length)], { ...this.place(), ...role }));
    }
  }

  /** Replaces so many bodies with new ones. */
  churn(count) {
    for (let i = 0; i < count; i++) {
      const index = Math.floor(this.random() * this.ids.length);
      this.world.remove(this.ids[index]);
      this.ids[index] = this.ids.at(-1);
      this.ids.pop();
    }
    this.add(count);
  }

  zeros() {
    return new Float64Array(this.ids.reduce((a, b) => Math.max(a, b)) + 1);
  }

  /** A number from -size to size for each id. */
  column(size) {
    const column = this.zeros();
    for (let id = 0; id < column.length; id++) column[id] = (2 * this.random() - 1) * size;
    return column;
  }

  poses() {
    const poses = { x: this.zeros(), y: this.zeros(), angle: this.zeros(), scale: this.zeros() };
    this.world.getPoses(poses);
    return poses;
  }

  posesHash() {
    return hashOf(...Object.values(this.poses()));
  }

  setPoses() {
    const poses = this.poses();
    for (const id of this.ids) {
      poses.x[id] += 4 * this.random() - 2;
      poses.y[id] += 4 * this.random() - 2;
      if (id % 3 === 0) poses.angle[id] = Math.max(0, 6 * this.random() - 3);
      if (id % 7 === 0) poses.scale[id] = 0.75 + this.random() / 2;
    }
    this.world.setPoses(poses, this.random() < 0.5 ? this.ids : undefined);
    return [this.ids.length, this.posesHash()];
  }

  detect() {
    const contacts = this.world.detect();
    return summaryOf(contacts, contacts.began.a, contacts.began.b, contacts.ended.a, contacts.ended.b);
  }

  detectSwept() {
    const ids = this.random() < 0.5 ? this.ids.filter((id) => id % 2) : undefined;
    return summaryOf(this.world.detectSwept({ dx: this.column(4), dy: this.column(4) }, { ids }));
  }

  separate() {
    const velocities = { x: this.column(2), y: this.column(2) };
    this.world.separate({ velocities, restitution: 0.5 });
    return [this.ids.length, hashOf(velocities.x, velocities.y) ^ this.posesHash()];
  }

  step() {
    const steps = { dx: this.column(3), dy: this.column(3) };
    const options = [{}, { report: 2 }, { iterations: 6 }][Math.floor(this.random() * 3)];
    return [...summaryOf(this.world.step(steps, options), steps.dx, steps.dy), this.posesHash()];
  }

  detectBetween() {
    return summaryOf(this.world.detectBetween(1, this.random() < 0.5 ? 2 : 3));
  }

  moveAll() {
    const steps = { dx: this.column(6), dy: this.column(6) };
    const options = [{}, { response: "bounce" }, { up: { x: 0, y: 1 }, snap: 2 }][Math.floor(this.random() * 3)];
    return [...summaryOf(this.world.moveAll(steps, options), steps.dx, steps.dy), this.posesHash()];
  }

  neighbors() {
    return summaryOf(this.world.neighbors(9, this.random() < 0.5 ? { mask: 1 } : undefined));
  }

  raycastMany() {
    const rays = Float64Array.from({ length: 4 * (this.ids.length >> 3) }, (_, i) =>
      i % 4 < 2 ? this.random() * this.side : 80 * this.random() - 40,
    );
    return summaryOf(this.world.raycastMany(rays));
  }
}

export const CALLS = [
  "setPoses",
  "detect",
  "detectSwept",
  "detectBetween",
  "step",
  "separate",
  "moveAll",
  "neighbors",
  "raycastMany",
];

/** Runs `play` once the world's workers have joined. Gives its answers, and how many threads were left at the end. */
async function withThreads(world, play) {
  try {
    await world.threadsReady;
    return { answers: play(), threads: world.threads };
  } finally {
    world.dispose();
  }
}

/** Each takes the library, a count of threads, and whether to run at full length. */
export const SCRIPTS = {
  golden(g, threads) {
    const world = buildWorld(g, "wasm", threads);
    return withThreads(world, () => hashOfSimulation(g, world));
  },

  /** Every call, while the world and so its memory grow. It is rolled back and restored on the way. */
  growing(g, threads) {
    const scene = new LargeScene(g, 17_000, { threads });
    const { world } = scene;
    const frame = () => CALLS.map((call) => [call, ...scene[call]()]);
    return withThreads(world, () => {
      const answers = frame();
      scene.add(8000);
      const point = world.checkpoint();
      answers.push(...frame());
      world.rollback(point);
      world.restore(world.save());
      scene.add(10_000);
      return [...answers, ...frame(), ["save", world.size, hashOf(world.save())]];
    });
  },

  /** Bodies come and go in every frame. */
  soak(g, threads, isLong) {
    const scene = new LargeScene(g, 4500, { threads }, { isPlain: true });
    return withThreads(scene.world, () =>
      Array.from({ length: isLong ? 2000 : 140 }, (_, frame) => {
        scene.churn(20);
        if (frame % 4 === 0) scene.add(1);
        return frame % 5 === 0 ? [scene[CALLS[frame % CALLS.length]](), scene.detect()] : scene.detect();
      }).join(),
    );
  },
};
