import * as graze from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses, worldOf } from "../support/checks";
import { runModule } from "../support/node";
import { pick, randomBody, seededRandom } from "../support/shapes";

const { box, circle, polygon, World } = graze;
const ball = circle(1);
const ELL = polygon([0, 0, 9, 0, 9, 3, 3, 3, 3, 9, 0, 9]);
const TILE_KINDS = { 2: { sensor: true, layer: 4 }, 3: polygon([0, 0, 4, 0, 4, 4]) };

/** One seeded edit of any kind, and then a frame. Returns all that the world answered. */
function play(world, seed) {
  const random = seededRandom(seed);
  const whole = (end) => Math.floor(random(0, end));
  const ids = world.ids();
  const maps = ids.filter((id) => world.get(id).tiles);
  const others = ids.filter((id) => !maps.includes(id));
  const [id, map] = [pick(random, others), pick(random, maps)];
  const newBody = () => ({
    ...randomBody(random, { spread: 30 }),
    ...(random(0, 1) < 0.1 && { shape: ELL }),
    static: random(0, 1) < 0.3,
    sensor: random(0, 1) < 0.1,
    enabled: random(0, 1) < 0.9,
    oneWay: random(0, 1) < 0.1 ? { x: 0, y: 1 } : null,
    layer: pick(random, [0, 1, 1, 1, 2]),
    solidTo: pick(random, [-1, -1, 1]),
    group: pick(random, [0, 0, 5]),
    mass: pick(random, [1, 3]),
  });
  const add = (options) => {
    const body = newBody();
    return world.add(body.shape, { ...body, ...options });
  };
  const column = (size) => Float64Array.from({ length: (ids.at(-1) ?? 0) + 1 }, () => random(-size, size));
  const adds = [
    () => [add(), add(), add()],
    () => [whole(300)].map((own) => world.has(own) || add({ id: own })),
    () => {
      const tiles = Array.from({ length: 70 * 70 }, () => (random(0, 1) < 0.1 ? whole(4) : 0));
      const size = { columns: 70, tileWidth: 4, tileHeight: 4 };
      return maps.length < 2 && world.addTiles({ ...size, tiles, shapes: TILE_KINDS }, { x: -140, y: -240 });
    },
  ];
  const edits = [
    () => world.remove(id),
    () => [world.remove(id), add({ id })],
    () => world.configure(id, newBody()),
    () => world.configure(id, { enabled: !world.get(id).enabled }),
    () => world.configure(id, { static: !world.get(id).static }),
    () => world.setPose(id, random(-30, 30), random(-30, 30), pick(random, [0, -0, 1]), pick(random, [1, 1.5])),
    () => world.setPoses({ x: column(30), angle: column(1).map(Math.round) }),
    () => world.setPoses({ y: column(30) }, others.slice(whole(others.length))),
    () => [world.move(id, random(-9, 9), random(-9, 9), { push: 1 }), world.turn(id, random(-1, 1))],
    () => world.movePlatform(id, { x: world.getPose(id).x + 2 }, { up: { x: 0, y: 1 } }),
    () => [...world.moveAll({ dx: column(3), dy: column(3) })],
    () => world.separate(),
  ];
  const mapEdits = [
    () => Array.from({ length: 9 }, () => world.setTile(map, 28 + whole(14), 53 + whole(14), whole(4))),
    () => Array.from({ length: 9 }, () => world.setTile(map, 28 + whole(14), 53 + whole(14), whole(4))),
    () => world.configure(map, { layer: 1 + whole(2), enabled: random(0, 1) < 0.8 }),
    () => random(0, 1) < 0.5 && (seed % 2 ? world.remove(map) : world.configure(map, { shape: ELL })),
  ];
  const choices = [...adds, ...(others.length > 0 ? edits : []), ...(maps.length > 0 ? mapEdits : [])];
  const said = [pick(random, choices)()];
  if (random(0, 1) < 0.6) {
    const contacts = world.detect();
    const { began, ended } = contacts;
    said.push([...contacts], [...began], [...ended], [...ended.between(1, 2)], [...ended.between(4, -1)]);
  }
  said.push(world.size, world.raycastAll(-40, random(-30, 30), 80, 9), world.nearest(random(-99, 99), -40));
  return said;
}

describe.each(BACKENDS)("checkpoints on %s", (backend) => {
  test.each([1, 2, 3])("in any order, a world goes on like one that never went back, seed %d", (seed) => {
    const random = seededRandom(seed);
    const newWorld = () => new World({ backend, events: true });
    const world = newWorld();
    let history = [];
    const points = [{ point: world.checkpoint(null), history }];
    const step = () => {
      history = [...history, Math.floor(random(1, 1e9))];
      return play(world, history.at(-1));
    };
    for (let round = 0; round < 12; round++) {
      for (let i = 0; i < 14; i++) {
        step();
        if (random(0, 1) < 0.3) points.push({ point: world.checkpoint(), history });
        else if (random(0, 1) < 0.1) {
          const reused = pick(random, points);
          expect(world.checkpoint(reused.point)).toBe(reused.point);
          reused.history = history;
        }
      }
      if (round % 5 === 4) world.restore(world.save());
      for (let i = pick(random, [1, 1, 3]); i > 0; i--) {
        const chosen = pick(random, random(0, 1) < 0.7 ? points.slice(-6) : points);
        world.rollback(chosen.point);
        history = chosen.history;
      }
      const twin = newWorld();
      for (const each of history) play(twin, each);
      for (let i = 0; i < 5; i++) {
        expect(Buffer.compare(world.save(), twin.save())).toBe(0);
        expect(step()).toEqual(play(twin, history.at(-1)));
      }
      twin.dispose();
    }
  });

  test("a checkpoint outlasts a restore of other bytes, a clear and a proxy", () => {
    const world = worldOf([{ shape: ELL }, { shape: ball, id: 700, x: 9.9, y: 1 }], { backend, maxContacts: 9 });
    const [point, bytes] = [world.checkpoint(), world.save()];
    world.restore(new World({ backend, tolerance: 0.5, events: true }).save());
    world.rollback(point);
    expect(world.save()).toEqual(bytes);
    world.clear();
    new Proxy(world, {}).rollback(new Proxy(point, {}));
    expect([world.save(), world.detect().count]).toEqual([bytes, 1]);
    expect(world.get(0).shape).toBe(ELL);
  });

  test("held contacts outlast a rollback to their own frame, and loops under way throw", () => {
    const world = worldOf([{ shape: ball }, { shape: ball }, { shape: ball }], { backend });
    const contacts = world.detect();
    const point = world.checkpoint();
    world.remove(0);
    world.rollback(point);
    expect([...contacts]).toHaveLength(3);
    for (const pairs of [contacts, world.detectSwept({ dx: [0, 0, 0], dy: [0, 0, 0] })]) {
      const loop = () => Array.from(pairs, () => world.rollback(point));
      refuses(loop, "INVALID_ARGUMENT", /rollback\(\) or restore\(\) replaced them/);
    }
  });

  test("a checkpoint of another world, or anything else, is refused", () => {
    const world = worldOf([{ shape: box(1, 1) }], { backend });
    const before = world.save();
    const foreign = World.load(before, { backend }).checkpoint();
    refuses(() => world.rollback(foreign), "INVALID_ARGUMENT", /^rollback: point is a checkpoint of another world/);
    refuses(() => world.checkpoint(foreign), "INVALID_ARGUMENT", /^checkpoint: out is a checkpoint of another world/);
    for (const junk of [undefined, null, 1, before, structuredClone(world.checkpoint()), { ...world.checkpoint() }])
      refuses(() => world.rollback(junk), "INVALID_ARGUMENT", /^rollback: point must be what checkpoint\(\)/);
    expect(world.save()).toEqual(before);
    const own = world.checkpoint();
    world.dispose();
    refuses(() => world.rollback(own), "DISPOSED");
  });

  test("dropped checkpoints leave memory flat, and kept ones share the level", () => {
    const source = `
      import { World, box, ellipse } from "graze2d";
      const megabytes = () => (gc(), gc(), (process.memoryUsage().external + process.memoryUsage().heapUsed) / 1e6);
      const world = new World({ backend: "${backend}", events: true });
      const map = world.addTiles({ columns: 512, tileWidth: 8, tileHeight: 8, tiles: new Uint8Array(512 * 512) });
      for (let i = 0; i < 5000; i++) world.add(box(2, 2), { x: 9 * i, y: -9, static: true });
      let mover = world.add(box(2, 2));
      const frame = (i) => {
        world.setTile(map, i % 512, (7 * i) % 512, i % 2);
        world.remove(mover);
        mover = world.add(ellipse(3, 2 + i / 1e4), { x: i % 99 });
        world.detect();
        const point = world.checkpoint();
        world.setPose(1 + (i % 5000), i, -20);
        world.rollback(point);
        return point;
      };
      const marks = [];
      for (let i = 0; i <= 3000; i++) if (frame(i) && (i === 500 || i === 3000)) marks.push(megabytes());
      const kept = Array.from({ length: 100 }, (_, i) => frame(i));
      console.log(JSON.stringify({ dropped: marks[1] - marks[0], each: (megabytes() - marks[1]) / kept.length }));
    `;
    const { dropped, each } = JSON.parse(runModule(source, ["--expose-gc"]));
    // Leaking them all would take over 60 MB, and each copy of the level over 1 MB.
    expect(dropped).toBeLessThan(4);
    expect(each).toBeLessThan(0.1);
  });
});
