import { batch, box, CollisionError, circle, collide, distance, overlaps, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses, worldOf } from "../support/checks";

const ball = circle(2);
const { NaN: NAN, POSITIVE_INFINITY: INFINITY } = Number;
const good = [7, 8, 9];
const up = { x: 0, y: 1 };
const readOnly = (field) => Object.defineProperty({}, field, { get: () => 0 });

function detached(array) {
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

/** The name of the call that a row of the table makes. */
const nameOf = (call) => /(?:w\.detect\(\)|w|World)\.(\w+)|batch\.\w+/.exec(`${call}`).findLast(Boolean);

// biome-ignore format: a table
const BAD_CALLS = [
  [(w) => w.add({ radius: 1 }), "INVALID_SHAPE", /add: shape .* got an object/],
  [(w) => w.add(ball, 5), "INVALID_ARGUMENT", /options must be an object, got 5/],
  [(w) => w.add(ball, { x: NAN }), "INVALID_ARGUMENT", /add: x must be a finite number, got NaN/],
  [(w) => w.add(ball, { y: "3" }), "INVALID_ARGUMENT", /y .* got "3"/],
  [(w) => w.add(ball, { x: 1.1e9 }), "LIMIT_EXCEEDED", /x .* 1e9/],
  [(w) => w.add(ball, { scale: 0 }), "INVALID_ARGUMENT", /scale/],
  [(w) => w.add(ball, { scale: 6e8 }), "LIMIT_EXCEEDED", /scaled shape/],
  [(w) => w.add(ball, { static: 1 }), "INVALID_ARGUMENT", /static must be true or false/],
  [(w) => w.add(ball, { layer: 2 ** 32 }), "INVALID_ARGUMENT", /layer/],
  [(w) => w.add(ball, { mask: 1.5 }), "INVALID_ARGUMENT", /mask/],
  [(w) => w.add(ball, { mass: 0 }), "INVALID_ARGUMENT", /mass/],
  [(w) => w.add(ball, { id: -1 }), "INVALID_ARGUMENT", /id/],
  [(w) => w.add(ball, { id: 1 }), "ID_IN_USE", /id 1/],
  [(w) => w.add(ball, { id: 2 ** 22 }), "LIMIT_EXCEEDED", /2\^22/],
  [(w) => w.configure(1, { shape: box(9, 9), x: 50, mass: NAN }), "INVALID_ARGUMENT", /mass of body 1/],
  [(w) => w.configure(1, { id: 2 }), "INVALID_ARGUMENT", /id/],
  [(w) => w.configure(7, {}), "UNKNOWN_BODY", /id 7/],
  [(w) => w.remove(-1), "UNKNOWN_BODY", /remove/],
  [(w) => w.remove("1"), "INVALID_ARGUMENT", /id must be an integer/],
  [(w) => w.get(3), "UNKNOWN_BODY", /get/],
  [(w) => w.getPose(0, Object.freeze({})), "INVALID_ARGUMENT", /out/],
  [(w) => w.setPose(1, 5), "INVALID_ARGUMENT", /y of body 1 .* undefined/],
  [(w) => w.setPose(1, 5, 5, INFINITY), "INVALID_ARGUMENT", /angle of body 1/],
  [(w) => w.setPoses({ x: good, y: new Float32Array([1, 2, NAN]) }), "INVALID_ARGUMENT", /y of body 2 .* NaN/],
  [(w) => w.setPoses({ x: [1, null, 3], y: good }), "INVALID_ARGUMENT", /x of body 1 .* null/],
  [(w) => w.setPoses({ x: good, y: [1, 2, -2e9] }), "LIMIT_EXCEEDED", /y of body 2/],
  [(w) => w.setPoses({ x: good, y: good, angle: [0, INFINITY, 0] }), "INVALID_ARGUMENT", /angle of body 1/],
  [(w) => w.setPoses({ x: good, y: good, scale: [1, 1, -1] }), "INVALID_ARGUMENT", /scale of body 2/],
  [(w) => w.setPoses({ x: good, y: good, scale: [1, 6e8, 1] }), "LIMIT_EXCEEDED", /scale of body 1/],
  [(w) => w.setPoses({ x: good, y: [1, 2] }), "INVALID_ARGUMENT", /y has length 2.* body 2/],
  [(w) => w.setPoses({ x: new BigInt64Array(3), y: good }), "INVALID_ARGUMENT", /x of body 0 .* 0n/],
  [(w) => w.setPoses({ xs: good }), "INVALID_ARGUMENT", /must have x/],
  [(w) => w.setPoses({ x: good, y: good }, [0, 4]), "UNKNOWN_BODY", /id 4/],
  [(w) => w.setPoses({ x: good, y: good }, new Set([0])), "INVALID_ARGUMENT", /ids must be an array/],
  [(w) => w.getPoses({ x: new Int32Array(3) }), "INVALID_ARGUMENT", /got Int32Array/],
  [(w) => w.detect().points(99), "INVALID_ARGUMENT", /index/],
  [(w) => w.detect().between(1), "INVALID_ARGUMENT", /layersB/],
  [(w) => w.detect().began, "INVALID_ARGUMENT", /events: true/],
  [(w) => w.queryPoint(0, 0, 5), "INVALID_ARGUMENT", /filter must be an object/],
  [(w) => w.queryRect(0, 0, 1, 1, { mask: 0.5 }), "INVALID_ARGUMENT", /filter.mask/],
  [(w) => w.queryRect(0, 0, 1, 1, {}, {}), "INVALID_ARGUMENT", /out must be an array/],
  [(w) => w.queryCircle(0, 0, 1, {}, {}), "INVALID_ARGUMENT", /out must be an array/],
  [(w) => w.queryShape(ball, {}, {}, {}), "INVALID_ARGUMENT", /out must be an array/],
  [(w) => w.raycast(0, 0, 1, 1, { sensors: 1 }), "INVALID_ARGUMENT", /filter.sensors/],
  [(w) => w.raycastMany([], { ignore: "1" }), "INVALID_ARGUMENT", /filter.ignore/],
  [(w) => w.sweep(ball, {}, 1, 1, null), "INVALID_ARGUMENT", /filter/],
  [(w) => w.contactsOf(0, { mask: "all" }), "INVALID_ARGUMENT", /filter.mask/],
  [(w) => w.restore(new Uint8Array(40)), "BAD_SNAPSHOT", /snapshot/],
  [(w) => w.getPose(0, readOnly("y")), "INVALID_ARGUMENT", /out must be an object that can be written to/],
  [(w) => w.nearest(0, 0, 9, {}, readOnly("distance")), "INVALID_ARGUMENT", /out must be/],
  [(w) => w.raycastAll(0, 0, 1, 1, {}, [readOnly("x")]), "INVALID_ARGUMENT", /out must be/],
  [(w) => w.contactsOf(0, {}, [readOnly("depth")]), "INVALID_ARGUMENT", /out must be/],
  [(w) => w.detect().points(0, [readOnly("x")]), "INVALID_ARGUMENT", /out must be/],
  [(w) => w.move(0, 0, 9, {}, readOnly("y")), "INVALID_ARGUMENT", /out must be/],
  [(w) => w.move(0, 0, 9, {}, { overlaps: [readOnly("x")] }), "INVALID_ARGUMENT", /out must be/],
  [(w) => w.turn(0, 1, {}, readOnly("squeezed")), "INVALID_ARGUMENT", /out must be/],
  [(w) => w.turn(0, 1, {}, { hits: 1 }), "INVALID_ARGUMENT", /out.hits/],
  [(w) => w.turn(0, 1, { free: 0 }), "INVALID_ARGUMENT", /options.free/],
  [(w) => w.turn(0, 1, { mask: 0.5 }), "INVALID_ARGUMENT", /options.mask/],
  [(w) => w.move(0, 1, 1, { free: "no" }), "INVALID_ARGUMENT", /options.free/],
  [(w) => w.move(0, 1, 1, { snap: 1 }), "INVALID_ARGUMENT", /options.up/],
  [(w) => w.moveAll({ dx: [...good], dy: [...good] }, { response: "x" }), "INVALID_ARGUMENT", /options.response/],
  [(w) => w.move(0, 1, 1, { cornerNudge: 1 }), "INVALID_ARGUMENT", /options.up/],
  [(w) => w.move(0, 1, 1, { constantSpeed: true }), "INVALID_ARGUMENT", /options.up/],
  [(w) => w.move(0, 1, 1, { slideOnCeiling: false }), "INVALID_ARGUMENT", /options.up/],
  [(w) => w.move(0, 1, 1, { up, cornerNudge: -1 }), "INVALID_ARGUMENT", /options.cornerNudge/],
  [(w) => w.move(0, 1, 1, { up, constantSpeed: 1 }), "INVALID_ARGUMENT", /options.constantSpeed/],
  [(w) => w.move(0, 1, 1, { up, slideOnCeiling: 0 }), "INVALID_ARGUMENT", /options.slideOnCeiling/],
  [(w) => w.move(0, 1, 1, { push: true }), "INVALID_ARGUMENT", /options.push/],
  [(w) => w.move(0, 1, 1, { push: 1 }, { pushed: 1 }), "INVALID_ARGUMENT", /out.pushed/],
  [(w) => w.move(0, 1, 1, { dryRun: "yes" }), "INVALID_ARGUMENT", /options.dryRun/],
  [(w) => w.turn(0, 1, { dryRun: 1 }), "INVALID_ARGUMENT", /options.dryRun/],
  [(w) => w.moveAll({ dx: [...good], dy: [...good] }, { up: { x: 0, y: 0 } }), "INVALID_ARGUMENT", /options.up/],
  [(w) => w.moveAll({ dx: [...good], dy: [...good] }, { dryRun: true }), "INVALID_ARGUMENT", /options.dryRun .* only move/],
  [(w) => w.moveAll({ dx: [...good], dy: [...good] }, { push: 1 }), "INVALID_ARGUMENT", /options.push .* only move/],
  [(w) => w.movePlatform(9, {}), "UNKNOWN_BODY", /id 9/],
  [(w) => w.movePlatform(0), "INVALID_ARGUMENT", /pose must be an object/],
  [(w) => w.movePlatform(0, { x: NAN }), "INVALID_ARGUMENT", /pose.x of body 0 .* NaN/],
  [(w) => w.movePlatform(0, { y: 2e9 }), "LIMIT_EXCEEDED", /pose.y of body 0/],
  [(w) => w.movePlatform(0, { angle: INFINITY }), "INVALID_ARGUMENT", /pose.angle/],
  [(w) => w.movePlatform(0, { x: 9 }, { up, maxSlope: 2 }), "INVALID_ARGUMENT", /options.maxSlope/],
  [(w) => w.movePlatform(0, { x: 9 }, { mask: 0.5 }), "INVALID_ARGUMENT", /options.mask/],
  [(w) => w.movePlatform(0, { x: 9 }, {}, { crushed: 1 }), "INVALID_ARGUMENT", /out.crushed/],
  [(w) => w.detectSwept(), "INVALID_ARGUMENT", /steps/],
  [(w) => w.detectSwept({ dx: good, dy: [1, NAN, 3] }), "INVALID_ARGUMENT", /dy of body 1 .* NaN/],
  [(w) => w.detectSwept({ dx: [1, 2], dy: good }), "INVALID_ARGUMENT", /dx has length 2.* body 2/],
  [(w) => w.detectSwept({ dx: [2e9, 0, 0], dy: good }), "LIMIT_EXCEEDED", /dx of body 0/],
  [(w) => w.detectSwept({ dx: good, dy: good }, { ids: [4] }), "UNKNOWN_BODY", /id 4/],
  [(w) => w.detectSwept({ dx: good, dy: good }, {}, []), "INVALID_ARGUMENT", /out/],
  [(w) => w.sweepAll(ball, {}, NAN, 1), "INVALID_ARGUMENT", /dx .* NaN/],
  [(w) => w.sweepAll(ball, {}, 1, 1, {}, {}), "INVALID_ARGUMENT", /out must be an array/],
  [(w) => w.add(ball, { group: "tanks" }), "INVALID_ARGUMENT", /group must be a 32-bit integer/],
  [(w) => w.configure(1, { enabled: 0 }), "INVALID_ARGUMENT", /enabled of body 1 must be true or false/],
  [(w) => w.raycast(0, 0, 1, 1, { ignore: [1, 0.5] }), "INVALID_ARGUMENT", /filter.ignore\[1\] must be a body's id/],
  [(w) => w.raycast(0, 0, 1, 1, { ignore: null }), "INVALID_ARGUMENT", /filter.ignore .* null/],
  [(w) => w.queryPoint(0, 0, { oneWays: 0 }), "INVALID_ARGUMENT", /filter.oneWays/],
  [(w) => w.move(0, 1, 1, { ignore: "1" }), "INVALID_ARGUMENT", /options.ignore/],
  [(w) => w.turn(0, 1, { ignore: [NAN] }), "INVALID_ARGUMENT", /options.ignore\[0\]/],
  [(w) => w.moveAll({ dx: [...good], dy: [...good] }, { ignore: {} }), "INVALID_ARGUMENT", /options.ignore/],
  [(w) => w.move(0, 1, 1, {}, { crossed: 1 }), "INVALID_ARGUMENT", /out.crossed/],
  [(w) => w.neighbors(), "INVALID_ARGUMENT", /radius .* undefined/],
  [(w) => w.neighbors(-1), "INVALID_ARGUMENT", /radius must be zero or more/],
  [(w) => w.neighbors(1, {}, []), "INVALID_ARGUMENT", /out must be an earlier result/],
  [(w) => w.nearestAll(0, 0, 1.5), "INVALID_ARGUMENT", /count must be an integer/],
  [(w) => w.nearestAll(0, 0, 1, NAN), "INVALID_ARGUMENT", /maxDistance/],
  [(w) => w.nearestAll(0, 0, 1, 9, {}, [readOnly("x")]), "INVALID_ARGUMENT", /out must be/],
  [(w) => w.queryParts(7), "INVALID_SHAPE", /shape/],
  [(w) => w.queryParts(ball, {}, {}, [readOnly("part")]), "INVALID_ARGUMENT", /out must be/],
  [(w) => w.bounds(7), "UNKNOWN_BODY", /id 7/],
  [(w) => w.bounds(0, readOnly("maxY")), "INVALID_ARGUMENT", /out must be/],
  [(w) => w.checkpoint({}), "INVALID_ARGUMENT", /out must be what checkpoint/],
  [(w) => w.raycastMany(detached(new Float64Array(4))), "INVALID_ARGUMENT", /rays .* detached/],
  [(w) => w.setPoses({ x: good }, detached(new Int32Array(1))), "INVALID_ARGUMENT", /ids .* detached/],
  [(w) => w.getPoses({ x: detached(new Float64Array(3)) }, []), "INVALID_ARGUMENT", /x .* detached/],
  [(w) => w.moveAll({ dx: [...good], dy: [...good] }, { ids: detached(new Int32Array(1)) }), "INVALID_ARGUMENT", /detached/],
  [() => batch.circles(detached(new Float32Array(3))), "INVALID_ARGUMENT", /circles .* detached/],
  [() => batch.aabbs([], { pairs: detached(new Int32Array(2)) }), "INVALID_ARGUMENT", /pairs .* detached/],
  [() => batch.polygons([], detached(new Int32Array(1))), "INVALID_ARGUMENT", /starts .* detached/],
  [() => World.load(new Uint8Array(40), { backend: "gpu" }), "INVALID_ARGUMENT", /backend/],
  [() => World.load(new Uint8Array(40)), "BAD_SNAPSHOT", /snapshot/],
];

describe.each(BACKENDS)("bad input on %s", (backend) => {
  test.each(BAD_CALLS)("%s is refused by name, and changes nothing", (call, code, message) => {
    const world = worldOf(
      [0, 1, 2].map((x) => ({ shape: ball, x })),
      { backend },
    );
    const state = () => [world.ids().map((id) => world.get(id)), [...world.detect()]];
    const before = state();
    refuses(() => call(world), code, message);
    refuses(() => call(world), code, new RegExp(`^${nameOf(call)}: `));
    expect(state()).toEqual(before);
    expect(world.add(ball)).toBe(3);
  });

  test("results can be refilled after their columns were transferred", () => {
    const world = worldOf([{ shape: ball }, { shape: ball, x: 1 }], { backend, events: true });
    const [contacts, hits] = [world.detect(), world.raycastMany([0, 0, 1, 1])];
    const overlaps = batch.circles([0, 0, 1, 1, 0, 1], { backend });
    [contacts.a, contacts.partA, contacts.began.b, hits.body, overlaps.depth].forEach(detached);
    world.setPose(1, 9, 0);
    const refilled = [world.detect(), world.raycastMany([], {}, hits), batch.circles([], { backend }, overlaps)];
    expect(refilled.map(({ count }) => count)).toEqual([0, 0, 0]);
  });

  test("one bad value is found at any place in a long column", () => {
    const world = worldOf(
      Array.from({ length: 11 }, () => ({ shape: ball })),
      { backend },
    );
    for (let id = 0; id < 11; id++) {
      const x = new Float64Array(11).fill(5).fill(NAN, id, id + 1);
      refuses(() => world.setPoses({ x }), "INVALID_ARGUMENT", new RegExp(`body ${id} `));
    }
    expect(world.ids().map((id) => world.getPose(id).x)).toEqual(new Array(11).fill(0));
  });
});

test("bad world options and poses are refused", () => {
  refuses(() => new World({ backend: "gpu" }), "INVALID_ARGUMENT", /backend must be one of "auto", "wasm", "ts"/);
  refuses(() => new World({ tolerance: -1 }), "INVALID_ARGUMENT", /tolerance/);
  refuses(() => new World({ capacity: 1.5 }), "INVALID_ARGUMENT", /capacity/);
  refuses(() => new World({ maxContacts: 0 }), "INVALID_ARGUMENT", /maxContacts/);
  refuses(() => new World(null), "INVALID_ARGUMENT", /options/);
  refuses(() => overlaps(ball, { x: NAN }, ball, {}), "INVALID_ARGUMENT", /overlaps: poseA.x/);
  refuses(() => collide(ball, ball, undefined, {}), "INVALID_SHAPE", /collide: b/);
  const empty = () => ({ normalX: 0, normalY: 0, depth: 0, points: [{ x: 9, y: 9 }] });
  for (const out of [Object.freeze(empty()), { ...empty(), points: Object.freeze([null]) }]) {
    const before = structuredClone(out);
    for (const pose of [{}, { x: 0, y: 0 }])
      refuses(() => collide(ball, pose, ball, pose, out), "INVALID_ARGUMENT", /^collide: out/);
    expect(out).toEqual(before);
  }
  refuses(() => collide(ball, {}, ball, {}, readOnly("depth")), "INVALID_ARGUMENT", /^collide: out must be/);
  refuses(() => distance(ball, {}, ball, {}, readOnly("ax")), "INVALID_ARGUMENT", /^distance: out must be/);
  refuses(() => distance(ball, {}, ball, { scale: -1 }), "INVALID_ARGUMENT", /poseB.scale/);
});

test("a subclass of CollisionError has only its own instances", () => {
  class Mine extends CollisionError {}
  const [ours, mine] = [CollisionError, Mine].map((Type) => new Type("DISPOSED", ""));
  expect([ours instanceof Mine, mine instanceof Mine, mine instanceof CollisionError]).toEqual([false, true, true]);
});
