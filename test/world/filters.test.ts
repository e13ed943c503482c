// The table in docs/queries.md, cell by cell. A subject comes from the left, and a target lies at x = 10 to 14.

import { box, circle, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses, worldOf } from "../support/checks";

const ball = circle(1);
const isMoved = (world, id, x) => world.getPose(id).x !== x;
const stepsOf = (world, subject, dx) => {
  const steps = { dx: new Float64Array(world.size), dy: new Float64Array(world.size) };
  steps.dx[subject] = dx;
  return steps;
};

/** Each says whether the subject met the target. `options` is a filter, or the options of a move. */
const OPERATIONS = {
  detect: { x: 9.5, run: (w) => w.detect().count > 0 },
  began: { x: 9.5, run: (w) => w.detect().began.count > 0 },
  detectSwept: { run: (w, s) => w.detectSwept(stepsOf(w, s, 20)).count > 0 },
  "detectSwept of ids": { run: (w, s) => w.detectSwept(stepsOf(w, s, 20), { ids: [s] }).count > 0 },
  detectBetween: { x: 9.5, run: (w) => w.detectBetween(2, 4).count > 0 },
  contactsOf: { x: 9.5, run: (w, s, _, options) => w.contactsOf(s, options).length > 0 },
  queryPoint: { run: (w, _, t, options) => w.queryPoint(12, 0, options).includes(t) },
  queryRect: { run: (w, _, t, options) => w.queryRect(9, 0, 2, 1, options).includes(t) },
  queryCircle: { run: (w, _, t, options) => w.queryCircle(9, 0, 2, options).includes(t) },
  queryShape: { run: (w, _, t, options) => w.queryShape(ball, { x: 10 }, options).includes(t) },
  queryParts: { run: (w, _, __, options) => w.queryParts(ball, { x: 10 }, options).length > 0 },
  nearest: { run: (w, _, __, options) => w.nearest(8, 0, 3, options) !== null },
  nearestAll: { run: (w, _, __, options) => w.nearestAll(8, 0, 2, 3, options).length > 0 },
  raycast: { run: (w, _, __, options) => w.raycast(5, 0, 20, 0, options) !== null },
  raycastAll: { run: (w, _, __, options) => w.raycastAll(5, 0, 20, 0, options).length > 0 },
  raycastMany: { run: (w, _, __, options) => w.raycastMany([5, 0, 20, 0], options).body[0] >= 0 },
  sweep: { run: (w, _, __, options) => w.sweep(ball, { x: 5 }, 20, 0, options) !== null },
  sweepAll: { run: (w, _, __, options) => w.sweepAll(ball, { x: 5 }, 20, 0, options).length > 0 },
  "sweep that turns": {
    run: (w, _, __, options) => w.sweep(box(1, 2), { x: 5 }, 20, 0, { ...options, turn: 0.2 }) !== null,
  },
  visibility: { run: (w, _, t, options) => w.visibility(5, 0, 20, { ...options, spread: 1 }).body.includes(t) },
  neighbors: { needs: "dynamic", run: (w, _, __, options) => w.neighbors(13, options).count > 0 },
  move: { run: (w, s, _, options) => w.move(s, 20, 0, options).x < 20 },
  "move of a character": { run: (w, s, _, options) => w.move(s, 20, 0, { ...options, up: { x: 0, y: 1 } }).onWall },
  "move from inside": { x: 9.5, run: (w, s, _, options) => w.move(s, 0, 0, options).x !== 9.5 },
  "sensors of a move": { run: (w, s, _, options) => w.move(s, 20, 0, options).crossed.length > 0 },
  turn: { x: 9, shape: box(1, 4), run: (w, s, _, options) => w.turn(s, 1.2, options).x !== 9 },
  moveAll: {
    needs: "static",
    run: (w, s, _, options) => w.moveAll(stepsOf(w, s, 20), { ...options, ids: [s] }).count > 0,
  },
  push: {
    needs: "dynamic",
    run: (w, s, t, options) => w.move(s, 20, 0, { ...options, push: -1 }).pushed.includes(t),
  },
  movePlatform: {
    needs: "dynamic",
    run: (w, s, t, options) => w.movePlatform(s, { x: 20 }, options).pushed.includes(t),
  },
  "the target as a platform": { run: (w, s, t) => w.movePlatform(t, { x: -20 }).pushed.includes(s) },
  "the target's own move": { run: (w, _, t) => w.move(t, -30, 0).hits.length > 0 },
  "a pushed body": {
    run(w, s) {
      const pusher = w.add(ball, { x: -3, layer: -1 });
      w.movePlatform(pusher, { x: 20 });
      return isMoved(w, s, 0) && w.getPose(s).x < 10;
    },
    needs: "static",
  },
  step: { run: (w, s) => w.step(stepsOf(w, s, 20)).count > 0 && w.getPose(s).x < 20 },
  "the target's own step": { needs: "dynamic", run: (w, _, t) => w.step(stepsOf(w, t, -30)).count > 0 },
  separate: {
    x: 9.5,
    run(w, s) {
      w.separate();
      return isMoved(w, s, 9.5);
    },
  },
};

/** The subject has layer 2 and the target layer 4, unless a case says otherwise. */
const CASES = {
  plain: {},
  subjectMasksOut: { subject: { mask: 3 } },
  targetMasksOut: { target: { mask: 5 } },
  maskOption: { options: { mask: 3 } },
  sensor: { target: { sensor: true } },
  sensorWanted: { target: { sensor: true }, options: { sensors: true } },
  sensorUnwanted: { target: { sensor: true }, options: { sensors: false } },
  solidSide: { target: { oneWay: { x: -1, y: 0 } } },
  openSide: { target: { oneWay: { x: 1, y: 0 } } },
  oneWayUnwanted: { target: { oneWay: { x: -1, y: 0 } }, options: { oneWays: false } },
  subjectNotSolid: { subject: { solidTo: 3 } },
  targetNotSolid: { target: { solidTo: 5 } },
  solidToEachOther: { subject: { solidTo: 4 }, target: { solidTo: 2 } },
  sameGroup: { subject: { group: 2 ** 31 }, target: { group: -(2 ** 31) } },
  otherGroup: { subject: { group: 7 }, target: { group: 8 } },
  ignored: { options: { ignore: 1 } },
  ignoredInList: { options: { ignore: [99, 1, 2 ** 40, -5] } },
  othersIgnored: { options: { ignore: new Int32Array([7, 9]) } },
  targetDisabled: { target: { enabled: false } },
  subjectDisabled: { subject: { enabled: false } },
};

const IGNORED = ["ignored", "ignoredInList"];
const BY_BODIES = ["subjectMasksOut", "targetMasksOut", "sameGroup", "targetDisabled", "subjectDisabled"];
const BY_FILTER = ["maskOption", "sensorUnwanted", "oneWayUnwanted", "targetDisabled", ...IGNORED];
const SENSORS = ["sensor", "sensorWanted", "sensorUnwanted"];
const ONE_WAYS = ["solidSide", "openSide", "oneWayUnwanted"];
const BLOCKING = [...BY_BODIES, ...SENSORS, "openSide", "subjectNotSolid", "targetNotSolid"];

/** The cases in which the two do not meet. In all others they do. */
const MISSES = [
  [["detect", "began", "detectBetween", "detectSwept", "detectSwept of ids"], BY_BODIES],
  [["contactsOf"], [...BY_BODIES, ...BY_FILTER]],
  [
    ["queryPoint", "queryRect", "queryCircle", "queryShape", "queryParts", "nearest", "nearestAll"],
    [...BY_FILTER, "sensor"],
  ],
  [
    ["raycast", "raycastAll", "raycastMany", "sweep", "sweepAll", "sweep that turns", "visibility"],
    [...BY_FILTER, "sensor", "openSide"],
  ],
  [["neighbors"], [...BY_FILTER, "sensor", "subjectDisabled"]],
  [
    ["move", "move of a character", "turn", "push"],
    [...BLOCKING, "maskOption", ...IGNORED],
  ],
  [["move from inside"], [...BLOCKING, ...ONE_WAYS, "maskOption", ...IGNORED]],
  [["sensors of a move"], Object.keys(CASES).filter((name) => !SENSORS.includes(name))],
  [["moveAll"], [...BLOCKING, "maskOption", ...IGNORED]],
  [["movePlatform"], [...BLOCKING, "maskOption"]],
  [["the target as a platform", "the target's own move", "a pushed body", "step", "the target's own step"], BLOCKING],
  [["separate"], [...BLOCKING, ...ONE_WAYS]],
];

const MOVES = ["move", "move of a character", "turn", "push", "move from inside", "sensors of a move", "moveAll"];
/** The cases whose options an operation has no use for, and refuses. */
const REFUSALS = {
  ...Object.fromEntries(MOVES.map((name) => [name, ["oneWayUnwanted"]])),
  movePlatform: [...IGNORED, "othersIgnored"],
};

const TARGETS = {
  static: (world, options) => world.add(box(4, 40), { x: 12, static: true, layer: 4, ...options }),
  dynamic: (world, options) => world.add(box(4, 40), { x: 12, layer: 4, ...options }),
  /** The tile has the layer, and is what is a sensor or one-way. The map's own layer would be met in every case. */
  tile(world, { sensor, oneWay, ...options }) {
    const shapes = { 1: { layer: 4, sensor, oneWay } };
    const map = { columns: 1, tileWidth: 4, tileHeight: 40, tiles: [1], shapes };
    return world.addTiles(map, { x: 10, y: -20, layer: -1, ...options });
  },
};

function meets(backend, operation, kind, { subject, target = {}, options }, isConfigured) {
  const { x = 0, shape = ball, run } = OPERATIONS[operation];
  const world = new World({ backend, events: true });
  const { enabled = true, group = 0, solidTo = -1, ...fixed } = target;
  const s = world.add(shape, { x, layer: 2, ...(!isConfigured && subject) });
  const t = TARGETS[kind](world, isConfigured ? fixed : target);
  if (isConfigured) {
    // The indexes exist by now, and must follow the change.
    world.queryPoint(0, 0);
    world.configure(s, subject);
    world.configure(t, { enabled, group, solidTo });
  }
  return run(world, s, t, options);
}

describe.each(BACKENDS)("who meets whom on %s", (backend) => {
  test("the table has every operation", () =>
    expect(MISSES.flatMap(([operations]) => operations).sort()).toEqual(Object.keys(OPERATIONS).sort()));

  test.each(MISSES.flatMap(([operations, misses]) => operations.map((name) => [name, misses])))(
    "%s",
    (name, misses) => {
      const { needs } = OPERATIONS[name];
      const refused = REFUSALS[name] ?? [];
      const cases = Object.keys(CASES).filter((each) => !refused.includes(each));
      const expected = cases.filter((each) => misses.includes(each));
      for (const each of refused)
        refuses(() => meets(backend, name, "static", CASES[each]), "INVALID_ARGUMENT", /no effect/);
      for (const kind of Object.keys(TARGETS)) {
        if (needs && (needs === "dynamic") !== (kind === "dynamic")) continue;
        for (const isConfigured of [false, true]) {
          const missed = cases.filter((each) => !meets(backend, name, kind, CASES[each], isConfigured));
          expect({ kind, isConfigured, missed }).toEqual({ kind, isConfigured, missed: expected });
        }
      }
    },
  );

  test("a move passes over the sensors that its mask, its group or its list rule out", () => {
    for (const [name, { subject, target, options }] of Object.entries(CASES)) {
      if (REFUSALS.move.includes(name)) continue;
      const sensor = { subject, options, target: { ...target, sensor: true } };
      const isCrossed = ![...BY_BODIES, "maskOption", ...IGNORED].includes(name);
      for (const kind of Object.keys(TARGETS))
        expect([name, meets(backend, "sensors of a move", kind, sensor, false)]).toEqual([name, isCrossed]);
    }
  });

  test("a platform carries no rider that is disabled, of its group or not solid to it", () => {
    const kinds = [{}, { enabled: false }, { group: 3 }, { group: 4 }, { solidTo: 2 }, { layer: 4 }];
    const riders = kinds.map((rider, i) => ({
      shape: ball,
      x: 4 * i,
      y: 2,
      ...rider,
    }));
    const world = worldOf([...riders, { shape: box(60, 2), group: 3, solidTo: 3 }], { backend });
    expect(world.movePlatform(6, { x: 5 }, { up: { x: 0, y: 1 } }).carried).toEqual([0, 3]);
  });

  test("a long list is ignored in any order, and only for its own call", () => {
    const world = worldOf(
      Array.from({ length: 3000 }, (_, i) => ({ shape: ball, x: i / 1000, static: i % 2 === 0 })),
      { backend },
    );
    const ignore = world.ids().filter((id) => id % 1000 !== 7);
    for (const list of [ignore, ignore.toReversed(), Float64Array.from(ignore)])
      expect(world.queryCircle(0, 0, 9, { ignore: list })).toEqual([7, 1007, 2007]);
    expect(world.queryCircle(0, 0, 9, { ignore: [] })).toHaveLength(3000);
    refuses(() => world.queryCircle(0, 0, 9, { ignore: new Set([1]) }), "INVALID_ARGUMENT", /or an array of them/);
  });
});

describe.each(BACKENDS)("disabled bodies on %s", (backend) => {
  test("keep their ids and options, and bulk calls pass over them unless they are named", () => {
    const options = { x: 5, angle: 1, layer: 6, group: 9, mass: 3, enabled: false };
    const world = worldOf([{ shape: ball }, { shape: ball, ...options }, { shape: ball, x: 9 }], { backend });
    expect([world.size, world.ids(), world.add(ball, { x: 30, static: true })]).toEqual([3, [0, 1, 2], 3]);
    const x = new Float64Array([1, Number.NaN, 3]);
    world.setPoses({ x });
    world.moveAll({ dx: x, dy: x.slice() });
    world.separate({ velocities: { x, y: x.slice() } });
    world.detectSwept({ dx: x, dy: x });
    world.getPoses({ x });
    expect([...x]).toEqual([2, Number.NaN, 6]);
    expect(world.get(1)).toMatchObject(options);
    world.setPoses({ x: [0, 2.5] }, [1]);
    expect(world.detect().count).toBe(0);
    world.setPose(1, 2.5, 1);
    world.configure(1, { enabled: true });
    expect([...world.detect()]).toMatchObject([{ a: 0, b: 1 }]);
    world.configure(1, { enabled: false });
    world.clear();
    expect(world.size).toBe(0);
  });

  test("are passed over by loops that are under way, as removed ones are", () => {
    const world = worldOf(
      [0, -1.5, 1.5].map((x, id) => ({ shape: ball, x, layer: id ? 4 : 2 })),
      { backend, events: true },
    );
    const steps = { dx: [0, 0, 0], dy: [0, 0, 0] };
    for (const find of [() => world.detect(), () => world.detect().began, () => world.detectSwept(steps)]) {
      world.configure(0, { enabled: true });
      const hit = [];
      for (const { a, b } of find().between(2, 4)) {
        hit.push(b);
        world.configure(a, { enabled: false });
      }
      expect(hit).toEqual([1]);
    }
  });

  test("end their pairs, which begin anew even if they are enabled again at once", () => {
    const world = worldOf([{ shape: ball }, { shape: ball }], { backend, events: true });
    const events = () => {
      const { began, ended } = world.detect();
      return [began.count, ended.count];
    };
    events();
    world.configure(0, { enabled: false });
    expect([events(), events()]).toEqual([
      [0, 1],
      [0, 0],
    ]);
    world.configure(0, { enabled: true });
    expect(events()).toEqual([1, 0]);
    world.configure(0, { enabled: false });
    world.configure(0, { enabled: true });
    expect(events()).toEqual([1, 1]);
  });
});

describe.each(BACKENDS)("groups in a crowd on %s", (backend) => {
  test("separate parts the groups as layers would", () => {
    const crowd = (optionsOf) => {
      const bodies = Array.from({ length: 600 }, (_, i) => ({
        shape: ball,
        x: 30 * Math.sin(i * i),
        y: 30 * Math.sin(7 * i),
        ...optionsOf(i % 4),
      }));
      const world = worldOf([...bodies, { shape: box(20, 3), static: true, ...optionsOf(1) }], { backend });
      const velocities = { x: Float64Array.from(bodies, ({ y }) => y), y: Float64Array.from(bodies, ({ x }) => x) };
      for (let i = 0; i < 3; i++) world.separate({ iterations: 6, velocities });
      return [velocities, [...world.detect()], world.ids().map((id) => world.getPose(id))];
    };
    const byGroups = crowd((group) => ({ group }));
    expect(byGroups).toEqual(crowd((group) => ({ layer: 1 << group, mask: group ? ~(1 << group) : -1 })));
    expect(byGroups).not.toEqual(crowd(() => ({})));
  });
});
