// Sensors and layers per tile. A map of mixed tiles must answer as a plain map of just the tiles that count does.

import fc from "fast-check";
import { box, circle, polygon, rect, segment, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, nearAll, refuses } from "../support/checks";
import { pick, randomBody, randoms } from "../support/shapes";
import { STAGES } from "../support/stage";

const [GROUND, ICE, WATER, SPIKES, PLAYER] = [1, 2, 4, 8, 16];
const FULL = rect(0, 0, 8, 8);
const KINDS = {
  2: { shape: polygon([0, 0, 8, 0, 8, 8]) },
  3: { shape: FULL, layer: ICE },
  4: { shape: FULL, sensor: true, layer: WATER },
  5: { shape: polygon([0, 0, 8, 0, 4, 9]), sensor: true, layer: SPIKES },
  6: { shape: rect(0, 6, 8, 2), oneWay: { x: 0, y: 1 }, layer: ICE },
  7: { shape: FULL, layer: 0 },
};

/** `counts` picks the kinds of tile of the plain map. In the mixed one, they all have their layers and roles. */
function worldPair(backend, random, counts, isSensor = false) {
  const tiles = Array.from({ length: 100 }, () => pick(random, [0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 4, 5, 6, 7]));
  const pose = { x: -40, y: -40, angle: pick(random, [0, 0, 0.2]), scale: pick(random, [1, 1.25]) };
  const kept = tiles.map((value) => (counts({ layer: GROUND, sensor: false, ...KINDS[value] }) ? value : 0));
  const plainKinds = Object.entries(KINDS).map(([value, { shape, oneWay }]) => [value, { shape, oneWay }]);
  return [
    [tiles, KINDS, {}],
    [kept, Object.fromEntries(plainKinds), { layer: -1, sensor: isSensor }],
  ].map(([values, shapes, options]) => {
    const world = new World({ backend });
    world.addTiles({ columns: 10, tileWidth: 8, tileHeight: 8, tiles: values, shapes }, { ...pose, ...options });
    return world;
  });
}

function randomMover(random) {
  const { shape, ...pose } = randomBody(random, { spread: 35 });
  const concave = polygon([0, 0, 7, 0, 7, 2, 2, 2, 2, 7, 0, 7]);
  return { ...pose, shape: random(0, 1) < 0.15 ? concave : shape, layer: PLAYER };
}

const randomMask = (random) => pick(random, [-1, -1, GROUND, GROUND | WATER, ICE | SPIKES, ~GROUND]);
const withoutSensors = ({ sensors, crossed, ...move }) => move;

describe.each(BACKENDS)("a map of mixed tiles on %s", (backend) => {
  test("answers queries for the tiles that pass the filter", () => {
    fc.assert(
      fc.property(randoms, (random) => {
        // A sensor does not cover a one-way tile, though its solid stand-in would. So the two are not wanted together.
        const roles = pick(random, [
          [false, false],
          [false, true],
          [true, false],
        ]);
        const filter = { mask: randomMask(random), sensors: roles[0], oneWays: roles[1] };
        const counts = ({ layer, sensor, oneWay }) =>
          layer & filter.mask && (filter.sensors || !sensor) && (filter.oneWays || !oneWay);
        const { shape, ...pose } = randomMover(random);
        const ray = [pose.x, pose.y, random(-60, 60), random(-60, 60)];
        const [mixed, plain] = worldPair(backend, random, counts).map((world, i) => {
          const own = i === 0 ? filter : undefined;
          const { part, distance } = world.nearest(pose.x, pose.y, 30, own) ?? {};
          return [
            [world.queryPoint(pose.x, pose.y, own), world.queryShape(shape, pose, own), part, distance],
            [world.queryParts(shape, pose, own), world.raycastAll(...ray, own), world.raycast(...ray, own)],
            [world.sweep(shape, pose, ray[2], ray[3], own), world.sweepAll(shape, pose, ray[2], ray[3], own)],
          ];
        });
        expect(mixed).toEqual(plain);
      }),
    );
  });

  test("blocks and frees movers by its solid tiles alone", () => {
    fc.assert(
      fc.property(randoms, (random) => {
        const mover = { ...randomMover(random), mask: randomMask(random) };
        const [dx, dy, angle] = [random(-30, 30), random(-30, 30), random(-2, 2)];
        const worlds = worldPair(backend, random, ({ layer, sensor }) => layer & mover.mask && !sensor);
        const [mixed, plain] = worlds.map((world) => {
          const id = world.add(mover.shape, mover);
          return [
            world.move(id, dx, dy, { dryRun: true }),
            world.move(id, dx, dy, { up: { x: 0, y: 1 }, snap: 3, stepHeight: 3 }),
            world.turn(id, angle),
            world.movePlatform(0, { x: -37, y: -38 }, { up: { x: 0, y: 1 } }),
            world.getPose(id),
          ].map(withoutSensors);
        });
        expect(mixed).toEqual(plain);
      }),
    );
  });

  test("does so for a crowd too, which looks its tiles up another way", () => {
    fc.assert(
      fc.property(randoms, (random) => {
        const mask = randomMask(random);
        const crowd = Array.from({ length: 70 }, () => ({ x: random(-40, 40), y: random(-40, 40), mask }));
        const steps = [0, ...crowd.map(() => random(-3, 3))];
        const [mixed, plain] = worldPair(backend, random, ({ layer, sensor }) => layer & mask && !sensor).map(
          (world) => {
            for (const [i, body] of crowd.entries()) world.add(i % 4 ? circle(1.5) : box(3, 2), body);
            const hits = [...world.moveAll({ dx: [...steps], dy: steps.toReversed() })];
            world.separate();
            return [hits, world.ids().map((id) => world.getPose(id))];
          },
        );
        expect(mixed).toEqual(plain);
      }),
      { numRuns: 15 },
    );
  });

  test.each([
    ["solid", (kind) => !kind.sensor, false],
    ["water", (kind) => kind.layer === WATER, true],
  ])("gives its %s tiles the contacts and the entries that they would have alone", (_, isWanted, isSensor) => {
    fc.assert(
      fc.property(randoms, (random) => {
        const mask = pick(random, [~SPIKES, GROUND | WATER, ICE | WATER]);
        const movers = Array.from({ length: pick(random, [3, 3, 70]) }, () => ({ ...randomMover(random), mask }));
        const [dx, dy] = [random(-30, 30), random(-30, 30)];
        const worlds = worldPair(backend, random, (kind) => kind.layer & mask && isWanted(kind), isSensor);
        const [mixed, plain] = worlds.map((world) => {
          const isOfRole = (part) => (world.tileOf(0, part).value === 4) === isSensor;
          for (const mover of movers) world.add(mover.shape, { ...mover, group: 1 });
          const contacts = world.detect();
          const rows = [...contacts].map((contact, i) => ({ ...contact, points: contacts.points(i) }));
          const own = world.contactsOf(1).filter(({ partB }) => isOfRole(partB));
          world.configure(1, { sensor: true });
          const { crossed } = world.move(1, dx, dy);
          return [rows.filter(({ partA }) => isOfRole(partA)), own, crossed.filter(({ part }) => isOfRole(part))];
        });
        expect(mixed).toEqual(plain);
      }),
      { numRuns: 30 },
    );
  });

  test("has impacts with the tiles in a bullet's mask", () => {
    fc.assert(
      fc.property(randoms, (random) => {
        const mover = { ...randomMover(random), mask: pick(random, [GROUND, ICE, GROUND | ICE]) };
        const steps = { dx: [0, random(-60, 60)], dy: [0, random(-60, 60)] };
        const [mixed, plain] = worldPair(backend, random, ({ layer }) => layer & mover.mask).map((world) => {
          world.add(mover.shape, mover);
          return [...world.detectSwept(steps)];
        });
        expect(mixed).toEqual(plain);
      }),
    );
  });

  const row = (options) => {
    const world = new World({ backend, events: true });
    const shapes = { 2: { sensor: true, layer: WATER }, 3: { sensor: true, layer: SPIKES } };
    world.addTiles({ columns: 4, tileWidth: 10, tileHeight: 10, tiles: [0, 2, 3, 1], shapes }, options);
    world.add(circle(2), { x: 5, y: 5, layer: PLAYER });
    return world;
  };
  const layersMet = (pairs) => [GROUND, ICE, WATER, SPIKES].filter((layer) => [...pairs.between(PLAYER, layer)].length);

  test("names each tile's layer in between, and keeps its own", () => {
    const world = row();
    expect(layersMet(world.detectSwept({ dx: [0, 9], dy: [0, 0] }))).toEqual([WATER]);
    world.setPose(1, 30, 5);
    expect([layersMet(world.detect()), world.get(0).layer]).toEqual([[GROUND, SPIKES], GROUND]);
    world.configure(0, { layer: ICE });
    const contacts = world.detect();
    expect([...contacts.between(PLAYER, ICE)]).toMatchObject([{ a: 1, b: 0, partB: 3, normalX: 1, depth: 2 }]);
    world.setTile(0, 2, 0, 0);
    expect(layersMet(contacts)).toEqual([ICE]);
  });

  test("counts in events with the layers of the tiles that were touched, also after a restore", () => {
    const world = row();
    world.setPose(1, 15, 5);
    expect(layersMet(world.detect().began)).toEqual([WATER]);
    world.setPose(1, 25, 5);
    expect(world.detect().began.count).toBe(0);
    const [bytes, point] = [world.save(), world.checkpoint()];
    for (const goBack of [() => {}, () => world.restore(bytes), () => world.rollback(point)]) {
      goBack();
      world.remove(0);
      expect(layersMet(world.detect().ended)).toEqual([SPIKES]);
    }
  });

  test("is all sensors if the map is one, and is found by its tiles if it has no layer", () => {
    expect(row({ sensor: true }).move(1, 50, 0)).toMatchObject({ x: 55, crossed: [{}, {}, { part: 3 }] });
    expect(row({ layer: 0 }).move(1, 50, 0)).toMatchObject({ x: 55, crossed: [{ part: 1 }, { part: 2 }] });
  });

  test("refuses options of a tile that are not valid", () => {
    const add = (tile) => () =>
      new World({ backend }).addTiles({ columns: 1, tileWidth: 1, tileHeight: 1, tiles: [1], shapes: { 1: tile } });
    refuses(add({ sensor: 1 }), "INVALID_ARGUMENT", /shapes\[1\].sensor must be true or false/);
    refuses(add({ layer: 0.5 }), "INVALID_ARGUMENT", /shapes\[1\].layer must be a 32-bit integer/);
  });
});

describe.each(BACKENDS)("sensors on %s", (backend) => {
  test("any move lists all that it starts or ends in", () => {
    const up = { x: 0, y: 1 };
    const modes = [{}, { response: "bounce" }, { up }, { up, snap: 8 }, { up, stepHeight: 6, constantSpeed: true }];
    fc.assert(
      fc.property(randoms, (random) => {
        const world = new World({ backend });
        const id = world.add(pick(random, [box(6, 8), circle(4)]), { y: 4 });
        world.add(rect(-99, -9, pick(random, [104, 300]), 9), { static: true });
        world.add(rect(-99, -9 - random(1, 6), 300, 9), { static: true });
        for (let i = 0; i < 2; i++)
          world.add(pick(random, [box(9, 4), circle(4)]), { x: random(12, 40), y: random(-4, 2), static: true });
        for (let i = 0; i < 40; i++)
          world.add(circle(0.5), { x: random(-5, 40), y: random(-6, 14), sensor: true, static: true });
        const inside = () => world.contactsOf(id).filter(({ depth }) => depth > 1e-5);
        const before = inside();
        const { sensors } = world.move(id, random(1, 30), -random(0, 4), pick(random, modes));
        expect([...before, ...inside()].filter(({ b }) => !sensors.includes(b))).toEqual([]);
      }),
    );
  });
});

describe.each(BACKENDS)("the cells of a map on %s", (backend) => {
  test("tileAt finds the cell that a point query finds, at any pose", () => {
    fc.assert(
      fc.property(randoms, (random) => {
        const world = new World({ backend });
        const size = { columns: 5, rows: 3, tileWidth: 7, tileHeight: 4 };
        const pose = { x: random(-9, 9), y: random(-9, 9), angle: random(-4, 4), scale: random(0.5, 2) };
        const id = world.addTiles({ ...size, tiles: Array.from({ length: 15 }, (_, i) => 100 + i) }, pose);
        expect(world.get(id).tiles).toEqual(size);
        for (let i = 0; i < 20; i++) {
          const [x, y] = [random(-30, 30) + 0.0123, random(-30, 30) + 0.0456];
          const part = world.nearest(x, y, 0)?.part;
          const tile = part === undefined ? null : { column: part % 5, row: (part - (part % 5)) / 5, part };
          expect(world.tileAt(id, x, y)).toEqual(tile && { ...tile, value: 100 + part });
          if (tile) expect(world.tileOf(id, part)).toEqual(world.tileAt(id, x, y));
        }
      }),
    );
  });

  test("a cell has its least sides, and only a map has cells", () => {
    const world = new World({ backend });
    const map = world.addTiles({ columns: 2, tileWidth: 8, tileHeight: 8, tiles: [-1, 2 ** 32 - 1] });
    expect([-1e-9, -0, 8, 16].map((x) => world.tileAt(map, x, -0))).toEqual([
      null,
      { column: 0, row: 0, part: 0, value: 0 },
      { column: 1, row: 0, part: 1, value: 2 ** 32 - 1 },
      null,
    ]);
    const fine = world.addTiles({ columns: 100, tileWidth: 0.1, tileHeight: 1, tiles: new Array(100).fill(0) });
    for (let column = 0; column < 100; column++) expect(world.tileAt(fine, column * 0.1, 0).column).toBe(column);
    world.configure(map, world.get(map));
    const ball = world.add(circle(1));
    expect(world.get(ball)).not.toHaveProperty("tiles");
    refuses(() => world.tileAt(ball, 0, 0), "INVALID_ARGUMENT", /tileAt: id must be that of a tile map/);
    refuses(() => world.tileAt(map, Number.NaN, 0), "INVALID_ARGUMENT", /tileAt: x/);
    refuses(() => world.tileOf(map, 2), "INVALID_ARGUMENT", /tileOf: part .* from 0 to 1, got 2/);
  });
});

describe.each(STAGES)("where a mover enters sensors, %s", (_, newStage) => {
  test("each tile is listed once, in order, from the one that it starts in", () => {
    const stage = newStage();
    const map = stage.tiles(["22021"], { 2: { sensor: true } });
    const { crossed, sensors, x } = stage.move(stage.ball(8, 8, 2), 100, 0);
    expect([sensors, crossed.length, new Set(crossed.map(({ part }) => part)).size]).toEqual([[map], 3, 3]);
    nearAll({ x }, { x: 62 }, 1e-3);
    nearAll(crossed[0], { distance: 0, fraction: 0 });
    nearAll(crossed[1], { x: 16, y: 8, normalX: -1, normalY: 0, distance: 6, fraction: 0.06 });
    nearAll(crossed[2], { x: 48, y: 8, normalX: -1, normalY: 0, distance: 38, fraction: 0.38 });
  });

  test("after a slide, the distance is along the path and the fraction is of the step", () => {
    const stage = newStage();
    stage.wall(-50, -10, 90, 0);
    stage.add(segment(31, 0, 31, 9), { sensor: true, static: true });
    const [entry] = stage.move(stage.ball(0, 4, 1), 40, -30).crossed;
    nearAll(entry, { x: 31, y: 1, normalX: -1, distance: 5 + 26, fraction: 0.75 }, 1e-3);
  });

  const up = { x: 0, y: 1 };
  const sensorsOf = (stage, ...boxes) => boxes.map((sides) => stage.wall(...sides, { sensor: true }));

  test("a character that snaps down meets what lies under the ledge", () => {
    const stage = newStage();
    stage.wall(-99, -9, 5, 0);
    stage.wall(-99, -15, 99, -6);
    const [spikes] = sensorsOf(stage, [15, -6, 65, -4]);
    const { sensors, crossed } = stage.move(stage.add(box(8, 8), { y: 4 }), 20, -1, { up, snap: 10 });
    expect(sensors).toEqual([spikes]);
    nearAll(crossed[0], { y: -4, normalY: 1, fraction: 1 }, 1e-3);
  });

  test("a character that steps up meets what lies before and on the kerb, and nothing over its head", () => {
    const stage = newStage();
    stage.wall(-99, -9, 99, 0);
    stage.wall(10, 0, 60, 2);
    const [onKerb, onFloor] = sensorsOf(stage, [18, 2, 22, 3], [5, 0, 6, 1], [-9, 11, 40, 12]);
    const { x, sensors, crossed } = stage.move(stage.add(box(8, 8), { y: 4 }), 30, -1, { up, stepHeight: 10 });
    expect(sensors).toEqual([onFloor, onKerb]);
    nearAll({ x }, { x: 30 }, 1e-3);
    nearAll(crossed[1], { x: 18, normalX: -1, distance: 6 + 2 + 8, fraction: 14 / 30 }, 1e-3);
  });

  test("a turn lists the tiles that it swings through", () => {
    const stage = newStage();
    stage.tiles(["02", "22"], { 2: { sensor: true } });
    const { crossed } = stage.turn(stage.add(rect(0, -0.5, 20, 1), { x: 8, y: 8 }), Math.PI / 2);
    expect(crossed).toHaveLength(3);
    nearAll(crossed[0], { fraction: 0 });
    nearAll(crossed[1], { y: 16, fraction: Math.asin(7.5 / 20) / (Math.PI / 2) }, 0.05);
    nearAll(crossed[2], { x: 16, y: 16, fraction: 0.47 }, 0.6);
    expect(crossed[2].fraction).toBeCloseTo(0.47, 1);
  });
});
