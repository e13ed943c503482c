// Random calls, bad ones among them, against a world that is only a map of bodies, a list of tiles and the oracle.

import { CollisionError, circle, shapeFromData, shapeToData, World } from "graze2d";
import { lines } from "graze2d/draw";
import { expect, test } from "vitest";
import { BACKENDS, matchOracle, nearAll } from "../support/checks";
import { boxFigure, depthOf, pointFigure, posed } from "../support/oracle";
import { KIND_NAMES, pick, randomBody, seededRandom } from "../support/shapes";

const KINDS = KIND_NAMES.filter((kind) => kind !== "largePolygon");
const JUNK = [Number.NaN, Number.POSITIVE_INFINITY, "1", null, {}, [], true, 1n, Symbol.iterator, () => 1];
const keysOf = (pairs) => [...pairs].map(({ a, b }) => `${a},${b}`);

/** The id of a tile map of 6 × 6 cells. Its mask is 0, so queries find it, and bodies meet it only where a step asks. */
const MAP = 999;
const TILE_KINDS = { 1: { layer: 1 }, 2: { layer: 2, sensor: true }, 3: { layer: 2, oneWay: { x: 0, y: 1 } } };
const cellOf = (part) => ({ column: part % 6, row: Math.floor(part / 6) });

/** Each tile, as if it were a body. */
function tilesOf(cells) {
  return cells.flatMap((value, part) => {
    const pose = { x: 10 * cellOf(part).column - 30, y: 10 * cellOf(part).row - 30 };
    const roles = { static: true, enabled: true, ...TILE_KINDS[value] };
    return value === 0 ? [] : { id: MAP, part, figure: boxFigure(0, 0, 10, 10), ...pose, ...roles };
  });
}

test.each(BACKENDS.flatMap((backend) => [1, 2, 3].map((seed) => [backend, seed])))(
  "a world on %s follows the model, seed %d",
  (backend, seed) => {
    const random = seededRandom(seed);
    const world = new World({ backend, events: true });
    const cells = Array.from({ length: 36 }, () => pick(random, [0, 0, 1, 2, 2, 3]));
    const map = { columns: 6, tileWidth: 10, tileHeight: 10, tiles: cells, shapes: TILE_KINDS };
    world.addTiles(map, { id: MAP, x: -30, y: -30, mask: 0 });
    let model = { bodies: new Map(), cells, pairs: [], mentioned: new Set(), removed: new Map() };
    const copyOf = (from) => ({
      ...from,
      bodies: new Map([...from.bodies].map(([id, body]) => [id, { ...body }])),
      cells: [...from.cells],
      removed: new Map(from.removed),
    });
    let saved = [world.save(), copyOf(model)];
    const points = [[world.checkpoint(), copyOf(model)]];
    const newBody = () => ({
      ...randomBody(random, { kind: pick(random, KINDS), spread: 30 }),
      static: random(0, 1) < 0.3,
      sensor: random(0, 1) < 0.1,
      layer: pick(random, [1, 1, 2]),
      mask: pick(random, [-1, -1, 1]),
      solidTo: pick(random, [0xffffffff, 0xffffffff, 1, 0]),
      group: pick(random, [0, 0, 1, 2]),
      enabled: random(0, 1) < 0.85,
      oneWay: random(0, 1) < 0.1 ? { x: 0, y: 1 } : null,
    });
    const endPairs = (id) => model.removed.has(id) || model.removed.set(id, model.bodies.get(id).layer);
    const change = (id, options) => {
      if (model.bodies.get(id).enabled && !options.enabled) endPairs(id);
      world.configure(id, options);
      Object.assign(model.bodies.get(id), options);
    };
    /** A filter, and the bodies and tiles that pass it. */
    const filtered = () => {
      const ignore = [...model.bodies.keys(), MAP].filter(() => random(0, 1) < 0.2);
      const mask = pick(random, [-1, -1, 1, 2]);
      const filter = { ignore, mask, sensors: random(0, 1) < 0.5, oneWays: random(0, 1) < 0.5 };
      const passes = ({ id, layer, enabled, sensor, oneWay }) =>
        enabled && layer & mask && !ignore.includes(id) && (filter.sensors || !sensor) && (filter.oneWays || !oneWay);
      return [filter, [...model.bodies.values(), ...tilesOf(model.cells)].filter(passes).sort((a, b) => a.id - b.id)];
    };
    const add = () => {
      const body = newBody();
      let id = 0;
      while (model.bodies.has(id) || model.mentioned.has(id)) id++;
      expect(world.add(body.shape, body)).toBe(id);
      model.bodies.set(id, { ...body, id });
    };
    const adopt = (id) => Object.assign(model.bodies.get(id), world.getPose(id));

    const calls = [
      add,
      add,
      (id) => {
        world.remove(id);
        endPairs(id);
        model.bodies.delete(id);
      },
      (id) => change(id, newBody()),
      (id) => change(id, { enabled: !model.bodies.get(id).enabled }),
      () => {
        const x = [];
        for (const body of model.bodies.values())
          x[body.id] =
            body.static || !body.enabled ? Number.NaN : Object.assign(body, { x: body.x * 0.9 + random(-3, 3) }).x;
        world.setPoses({ x });
      },
      (id) => {
        const { x, y, angle } = model.bodies.get(id);
        const wasClear = world.contactsOf(id).length === 0;
        const slides = random(0, 1) < 0.5;
        const [dx, dy, change] = slides ? [random(-9, 9), random(-9, 9), 0] : [0, 0, random(-1, 1)];
        const moved = slides ? world.move(id, dx, dy) : world.turn(id, change);
        if (wasClear && moved.hits.length === 0)
          nearAll(moved, slides ? { x: x + dx, y: y + dy, angle } : { angle: angle + change }, 1e-5);
        expect(adopt(id)).toMatchObject({ x: moved.x, y: moved.y, angle: moved.angle });
      },
      () => {
        world.separate({ iterations: 1 });
        for (const body of model.bodies.values()) if (!body.static && !body.sensor && body.enabled) adopt(body.id);
      },
      () => {
        const [dx, dy] = [0, 1].map(() => Float64Array.from({ length: MAP }, () => random(-4, 4)));
        const wanted = [dx.slice(), dy.slice()];
        const touched = new Set([...world.step({ dx, dy })].flatMap(({ a, b }) => [a, b]));
        for (const { id, x, y, enabled, static: isStatic } of model.bodies.values()) {
          if (isStatic || !enabled) continue;
          nearAll(adopt(id), { x: x + dx[id], y: y + dy[id] });
          if (!touched.has(id)) nearAll([dx[id], dy[id]], [wanted[0][id], wanted[1][id]], 1e-5);
        }
      },
      () => {
        const found = [...world.detectBetween(2, 1)];
        const point = world.checkpoint();
        expect(found).toEqual([...world.detect().between(2, 1)]);
        world.rollback(point);
      },
      () => {
        const contacts = world.detect();
        matchOracle(contacts, [...model.bodies.values()]);
        const isNew = (others) => (key) =>
          !others.includes(key) || key.split(",").some((id) => model.removed.has(Number(id)));
        const pairs = keysOf(contacts);
        const ended = model.pairs.filter(isNew(pairs));
        expect([keysOf(contacts.began), keysOf(contacts.ended)]).toEqual([pairs.filter(isNew(model.pairs)), ended]);
        const lastLayer = (id) => model.removed.get(Number(id)) ?? model.bodies.get(Number(id)).layer;
        const mixed = ended.map((key) => key.split(",")).filter(([a, b]) => lastLayer(a) !== lastLayer(b));
        expect(keysOf(contacts.ended.between(2, 1))).toEqual(
          mixed.map(([a, b]) => (lastLayer(a) === 2 ? `${a},${b}` : `${b},${a}`)),
        );
        Object.assign(model, {
          pairs,
          removed: new Map(),
          mentioned: new Set([...pairs, ...ended].flatMap((key) => key.split(",").map(Number))),
        });
      },
      () => {
        const [x, y] = [random(-30, 30), random(-30, 30)];
        const [filter, bodies] = filtered();
        const inside = bodies.filter((body) => depthOf(posed(body.figure, body), pointFigure(x, y, 6)) > 1e-6);
        const ids = [...new Set(inside.map(({ id }) => id))];
        expect(world.queryCircle(x, y, 6, filter)).toEqual(ids);
        expect(world.queryParts(circle(6), { x, y }, filter)).toEqual(
          inside.map(({ id, part = 0 }) => ({ body: id, part })),
        );
        const nearest = world.nearestAll(x, y, ids.length, undefined, filter);
        expect(nearest.map(({ body }) => body).sort((a, b) => a - b)).toEqual(ids);
      },
      () => {
        const [filter, bodies] = filtered();
        const flock = bodies.filter((body) => !body.static);
        const pairs = flock.flatMap((a, i) =>
          flock.slice(i + 1).flatMap((b) => (Math.hypot(a.x - b.x, a.y - b.y) <= 15 ? `${a.id},${b.id}` : [])),
        );
        expect(keysOf(world.neighbors(15, filter))).toEqual(pairs);
      },
      (id) => {
        const body = model.bodies.get(id);
        world.configure(id, { shape: shapeFromData(shapeToData(body.shape)) });
        const { points: corners, radius } = posed(body.figure, body);
        nearAll(world.bounds(id), { maxX: Math.max(...corners.map(([x]) => x)) + radius });
      },
      () => {
        const [edited, part] = [0, 1].map(() => Math.floor(random(0, 36)));
        model.cells[edited] = pick(random, [0, 1, 2, 3]);
        world.setTile(MAP, cellOf(edited).column, cellOf(edited).row, model.cells[edited]);
        const tile = { ...cellOf(part), part, value: model.cells[part] };
        const [x, y] = [tile.column, tile.row].map((index) => 10 * index - 30 + random(0.1, 9.9));
        expect([world.tileAt(MAP, x, y), world.tileOf(MAP, part)]).toEqual([tile, tile]);
      },
      () => {
        // A circle that meets only sensors sweeps out a capsule.
        const [x, y, dx, dy] = [0, 1, 2, 3].map(() => random(-30, 30));
        const point = world.checkpoint();
        const sensors = [...model.bodies.values(), ...tilesOf(model.cells)].filter(
          (body) => body.sensor && body.enabled,
        );
        const path = {
          points: [
            [x, y],
            [x + dx, y + dy],
          ],
          radius: 2,
        };
        const met = sensors.filter((body) => depthOf(posed(body.figure, body), path) > 1e-6);
        world.configure(MAP, { mask: -1 });
        const { crossed } = world.move(world.add(circle(2), { x, y, sensor: true }), dx, dy);
        expect(crossed.map(({ body, part }) => `${body},${part}`).sort()).toEqual(
          met.map(({ id, part = 0 }) => `${id},${part}`).sort(),
        );
        world.rollback(point);
      },
      () => {
        const shown = [...model.bodies.values(), ...tilesOf(model.cells)].filter(({ enabled }) => enabled);
        const { colors } = lines(world, { contacts: false, color: ({ id }) => id });
        expect(new Set(colors)).toEqual(new Set(shown.map(({ id }) => id)));
      },
      () => {
        if (random(0, 1) < 0.7) {
          points.push([world.checkpoint(), copyOf(model)]);
          return;
        }
        const [point, then] = pick(random, points.slice(-8));
        world.rollback(point);
        model = copyOf(then);
      },
      () => {
        if (random(0, 1) < 0.8) {
          saved = [world.save(), copyOf(model)];
          return;
        }
        world.restore(saved[0]);
        model = copyOf(saved[1]);
      },
      (id) => {
        const { shape } = newBody();
        const [name, ...args] = pick(random, [
          ["setPose", id, 1, 2, 3, 4],
          ["move", id, 1, 2],
          ["turn", id, 1],
          ["remove", id],
          ["raycast", 1, 2, 3, 4],
          ["queryRect", 1, 2, 3, 4],
          ["add", shape],
          ["restore", saved[0]],
          ["setTile", id, 0, 0, 1],
          ["moveAll", 0],
          ["step", 0],
          ["detectBetween", 1, 2],
          ["rollback", points[0][0]],
          ["neighbors", 5],
        ]);
        args[Math.floor(random(0, args.length))] = pick(random, JUNK);
        const before = world.save();
        expect(() => world[name](...args)).toThrow(CollisionError);
        expect(Buffer.compare(world.save(), before)).toBe(0);
      },
    ];
    for (let step = 0; step < 1500; step++) {
      if (model.bodies.size === 0) add();
      pick(random, model.bodies.size > 40 ? calls.slice(2) : calls)(pick(random, [...model.bodies.keys()]));
    }
    for (const { id, x, y, angle, scale, sensor, layer, solidTo, group, enabled } of model.bodies.values())
      expect(world.get(id)).toMatchObject({ x, y, angle, scale, sensor, layer, solidTo, group, enabled });
    expect(world.size).toBe(model.bodies.size + 1);
  },
);
