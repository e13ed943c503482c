// An option is honoured or refused, and any other field of the user's own objects is left alone.

import { box, chain, circle, collide, transformed, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses } from "../support/checks";

const up = { x: 0, y: -1 };
const square = box(2, 2);
const map = { columns: 1, tileWidth: 8, tileHeight: 8, tiles: [1] };
const steps = () => ({ dx: [20, 0, 0], dy: [0, 0, 0] });

/** Each has a call, and what its message says. Body 0 is a ball, 1 a wall in its way and 2 a tile map. */
const REFUSED = [
  [(w) => w.add(square, { isStatic: true }), /add: options has isStatic, .* called static/],
  [(w) => w.add(square, { isSensor: true }), /isSensor, .* called sensor/],
  [(w) => w.add(square, { isTrigger: true }), /isTrigger, .* called sensor/],
  [(w) => w.add(square, { disabled: true }), /disabled, .* called enabled/],
  [(w) => w.add(square, { oneway: up }), /oneway, .* called oneWay/],
  [(w) => w.add(square, { layers: 6 }), /layers, .* called layer/],
  [(w) => w.add(square, { rotation: 1 }), /rotation, .* called angle/],
  [(w) => w.add(square, { position: { x: 1, y: 2 } }), /position, .* its x and y/],
  [(w) => w.configure(1, { isStatic: false }), /configure: options has isStatic/],
  [(w) => w.configure(2, { tiles: [0] }), /has tiles, .* setTile/],
  [(w) => w.configure(2, { shapes: {} }), /has shapes/],
  [(w) => w.addTiles({ ...map, x: 50 }), /map has x, .* second argument/],
  [(w) => w.addTiles(map, { shapes: {} }), /options has shapes, .* first argument/],
  [(w) => w.addTiles({ ...map, shapes: { 1: { layer: 2, isSensor: true } } }), /shapes\[1\] has isSensor/],
  [(w) => w.setPoses({ x: [5], rotation: [1] }), /columns has rotation/],
  [(w) => w.raycast(3, 0, 20, 0, { layer: 2 }), /raycast: filter has layer, .* called mask/],
  [(w) => w.queryPoint(3, 0, { sensor: true }), /sensor, .* called sensors/],
  [(w) => w.nearest(3, 0, 9, { oneWay: false }), /oneWay, .* called oneWays/],
  [(w) => w.queryCircle(3, 0, 9, { exclude: 1 }), /exclude, .* called ignore/],
  [(w) => w.queryShape(square, { mask: 2 }), /queryShape: pose has the fields of a filter/],
  [(w) => w.queryParts(square, { x: 1, ignore: 0 }), /queryParts: pose has the fields of a filter/],
  [(w) => w.sweep(square, { rotation: 1 }, 1, 0), /sweep: pose has rotation/],
  [() => collide(square, {}, square, { x: 1, rotation: 1 }), /collide: poseB has rotation/],
  [(w) => w.move(0, 20, 0, { restitution: 0.5 }), /move: options has restitution, .* "bounce"/],
  [(w) => w.move(0, 20, 0, { maxSlope: 1 }), /up must be given for maxSlope/],
  [(w) => w.turn(0, 1, { layer: 2 }), /turn: options has layer/],
  [(w) => w.moveAll(steps(), { oneWays: false }), /moveAll: options has oneWays, .* dropThrough/],
  [(w) => w.movePlatform(1, { scale: 2 }), /pose has another scale/],
  [(w) => w.movePlatform(1, { dx: 2 }), /pose has a step/],
  [(w) => w.movePlatform(1, { x: 2, up }), /pose has up/],
  [(w) => w.movePlatform(1, { x: 2 }, { ignore: 0 }), /options has ignore/],
  [(w) => w.movePlatform(1, { x: 2 }, { dryRun: true }), /options has dryRun/],
  [(w) => w.step(steps(), { mask: 2 }), /step: options has mask/],
  [(w) => w.step(steps(), { dropThrough: true }), /step: options has dropThrough/],
  [(w) => w.separate({ free: false }), /separate: options has free/],
  [(w) => w.step(steps(), { restitution: 1 }), /only separate has it/],
  [(w) => w.separate({ ids: [] }), /separate: options has ids/],
  [(w) => w.separate({ restitution: 0.5 }), /give velocities too/],
  [(w) => w.detectSwept(steps(), { mask: 2 }), /detectSwept: options has mask/],
  [(w) => w.detectSwept({ dx: [0, -9], dy: [0, 0] }, { ids: [1] }), /a step for the static body 1/],
  [() => new World({ event: true }), /event, .* called events/],
];

describe.each(BACKENDS)("on %s", (backend) => {
  function level() {
    const world = new World({ backend });
    world.add(circle(1));
    world.add(box(2, 50), { x: 10, static: true });
    world.addTiles(map, { y: 100 });
    return world;
  }

  test.each(REFUSED)("%s is refused, and changes nothing", (call, message) => {
    const world = level();
    const before = world.save();
    refuses(() => call(world), "INVALID_ARGUMENT", message);
    expect(world.save()).toEqual(before);
  });

  test("fields that change nothing, or that stand beside our own names, are allowed", () => {
    const world = level();
    const entity = { x: 30, y: 2, name: "crate", hp: 3, isStatic: false, isTrigger: false, rotation: 0, layers: [] };
    expect(world.get(world.add(square, entity))).toMatchObject({ x: 30, static: false });
    expect(world.get(world.add(square, { isStatic: true, static: true, rotation: 1, angle: 1 })).static).toBe(true);
    expect(world.get(world.add(circle(1), { x: 50, rotation: 2 })).x).toBe(50);
    for (const id of [1, 2]) world.configure(id, world.get(id));
    expect(world.queryShape(circle(1), world.get(3))).toEqual([3]);
    expect(world.movePlatform(1, { ...world.getPose(1), x: 11 }).pushed).toEqual([]);
    expect(world.move(3, 1, 0, { response: "slide", restitution: 0.5 }).x).toBe(31);
    expect(world.detectSwept({ dx: Array(6).fill(0.5), dy: Array(6).fill(0) }, { ids: [3] }).count).toBe(0);
  });

  test("step and separate allow the options of move that say what they do anyway", () => {
    const options = { dryRun: false, response: "slide", dropThrough: false, free: true };
    const world = level();
    world.step(steps(), options);
    expect(world.getPose(0).x).toBeCloseTo(8);
    world.setPose(0, 8.5, 0);
    world.separate(options);
    expect(world.getPose(0).x).toBeCloseTo(8);
  });

  test("a vector whose scale and angle are methods is a pose", () => {
    class Vector {
      x = 30;
      y = 2;
      scale() {}
      angle() {}
    }
    const world = level();
    const id = world.add(square, new Vector());
    expect(world.getPose(id)).toEqual({ x: 30, y: 2, angle: 0, scale: 1 });
    expect(world.queryShape(square, new Vector())).toEqual([id]);
    expect(collide(square, new Vector(), square, { x: 31, y: 2 }).depth).toBe(1);
    expect(world.movePlatform(1, new Vector()).pushed).toEqual([id]);
  });

  test("move, turn and moveAll share one object of options", () => {
    const world = level();
    world.configure(1, { oneWay: { x: -1, y: 0 } });
    world.configure(0, { shape: box(2, 30) });
    const options = { up, snap: 1, response: "bounce", restitution: 0.5, ids: [0], dropThrough: true, mask: -1 };
    expect(world.turn(0, 1.5, options)).toMatchObject({ x: 0, angle: 1.5 });
    expect(world.move(0, 1, 0, options).x).toBe(1);
    expect(world.moveAll(steps(), options).count).toBe(0);
  });

  test("a tile value whose top bit has made it negative is that value, and small negative ones are empty", () => {
    const world = new World({ backend });
    const [flipped, turned] = [0x80000001, 0xf0000002];
    const tiles = Int32Array.of(flipped, turned, -1, -1000, 0x80000000);
    const id = world.addTiles({ ...map, columns: 5, tiles, shapes: { [turned | 0]: { layer: 2 } } });
    expect([0, 1, 2, 3, 4].map((column) => world.getTile(id, column, 0))).toEqual([flipped, turned, 0, 0, 0]);
    expect(world.raycast(-5, 4, 99, 0, { mask: 2 }).part).toBe(1);
    world.setTile(id, 2, 0, flipped | 0);
    expect(world.getTile(id, 2, 0)).toBe(flipped);
  });
});

test("the options of shapes are refused under other names", () => {
  refuses(() => chain([0, 0, 1, 0, 1, 1], { closed: true }), "INVALID_SHAPE", /closed, .* called loop/);
  refuses(() => transformed(square, { scale: 2 }), "INVALID_SHAPE", /called scaleX and scaleY/);
  refuses(() => transformed(square, { rotation: 2 }), "INVALID_SHAPE", /called angle/);
});
