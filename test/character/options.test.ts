// What tunes a character's feel, what it reports of walls and ceilings, dry runs, and characters in bulk.

import fc from "fast-check";
import { box, capsule, circle, compound, point, polygon, rect, transformed } from "graze2d";
import { describe, expect, test } from "vitest";
import { near, nearAll } from "../support/checks";
import { pick, randoms } from "../support/shapes";
import { STAGES } from "../support/stage";

const up = { x: 0, y: 1 };
/** Each is 8 wide and 12 high. */
const HEROES = { box: box(8, 12), capsule: capsule(0, -2, 0, 2, 4) };

describe.each(STAGES)("%s", (_, newStage) => {
  describe.each(Object.entries(HEROES))("a %s", (_, shape) => {
    test("reports the wall that it runs into or rests against, and no floor or seam as one", () => {
      const stage = newStage();
      const map = stage.tiles(["1111", "0001", "0001"]);
      const hero = stage.add(shape, { x: 12, y: 22 });
      expect(stage.move(hero, 0, -1, { up })).toMatchObject({ wall: null, ceiling: null, onFloor: true });
      const ran = stage.move(hero, 50, -1, { up });
      expect(ran.onWall).toBe(true);
      nearAll(ran.wall, { body: map, x: 48, normalX: -1, normalY: 0, distance: 32 });
      for (const rise of [0, 10, -1]) {
        const rests = stage.move(hero, 0, rise, { up, snap: 2 });
        expect(rests).toMatchObject({ onWall: false, hits: [] });
        nearAll(rests.wall, { body: map, x: 48, normalX: -1, normalY: 0 });
      }
      expect(stage.move(hero, 1, 0).wall).toBeNull();
      expect(stage.move(hero, -1, 0, { up }).wall).toBeNull();
    });

    test("slides along a slanted ceiling, unless that is to end its rise", () => {
      const stage = newStage();
      const roof = stage.add(polygon([-100, 0, 100, 50, -100, 50]), { static: true });
      const jump = (options) => stage.move(stage.add(shape, { mask: 1, layer: 2 }), 0, 40, { up, ...options });
      const [slid, stopped] = [jump(), jump({ slideOnCeiling: false })];
      expect(slid.x).toBeGreaterThan(4);
      expect(slid.nextDy).toBeGreaterThan(1);
      nearAll(stopped, { x: 0, nextDx: 0, nextDy: 0, y: stopped.ceiling.distance });
      for (const { onCeiling, ceiling, wall } of [slid, stopped]) {
        expect({ onCeiling, wall }).toEqual({ onCeiling: true, wall: null });
        nearAll(ceiling, { body: roof, normalX: 1 / Math.sqrt(17), normalY: -4 / Math.sqrt(17) });
      }
      const running = stage.move(stage.add(shape, { mask: 1, layer: 2 }), 10, 40, { up, slideOnCeiling: false });
      nearAll(running, { x: 10, nextDx: 10, nextDy: 0 });
    });

    test("is nudged past a corner that it only just catches, to either side", () => {
      const stage = newStage();
      stage.tiles(["0000", "0000", "0110"]);
      const jumpFrom = (x, cornerNudge, rise = 30) =>
        stage.move(stage.add(shape, { x, y: 10, mask: 1, layer: 2 }), 0, rise, {
          up,
          cornerNudge,
          slideOnCeiling: false,
        });
      for (const [from, to] of [
        [15, 12],
        [49, 52],
      ]) {
        const nudged = jumpFrom(from, 3);
        nearAll(nudged, { x: to, y: 40, nextDx: 0, nextDy: 30 });
        expect(nudged).toMatchObject({ onCeiling: false, hits: [] });
        expect(jumpFrom(from, 2.9)).toMatchObject({ onCeiling: true, x: expect.closeTo(from, 5) });
        near(jumpFrom(from, 3, 5).x, from);
      }
      // A seam is no corner.
      nearAll(jumpFrom(35, 6), { x: 35, y: 26 });
    });

    test("is not nudged into a wall, nor while it falls", () => {
      const stage = newStage();
      stage.wall(0, 20, 50, 30);
      stage.wall(-20, 0, -7, 30);
      const hero = stage.add(shape, { x: -2, y: 10 });
      expect(stage.move(hero, 0, 30, { up, cornerNudge: 4 }).y).toBeLessThan(17);
      stage.put(hero, { x: 51, y: 50 });
      nearAll(stage.move(hero, 0, -30, { up, cornerNudge: 4 }), { x: 51 });
    });

    test.each([
      ["uphill", 3, -1, {}],
      ["uphill, able to take kerbs", 3, -1, { stepHeight: 4 }],
      ["downhill, by gravity", -3, -5, {}],
      ["downhill, by snapping", -3, 0, { snap: 3 }],
    ])("keeps its speed along a slope: %s", (_, run, fall, options) => {
      const stage = newStage();
      stage.add(polygon([-200, -150, 200, 150, 200, -150]), { static: true });
      const hero = stage.add(shape, { y: 20 });
      let from = stage.move(hero, 0, -30, { up });
      for (let frame = 0, dx = run; frame < 10; frame++) {
        const move = stage.move(hero, dx, fall, { up, constantSpeed: true, ...options });
        nearAll({ x: move.x - from.x, y: move.y - from.y }, { x: 0.8 * run, y: 0.6 * run });
        expect(move.onFloor).toBe(true);
        [from, dx] = [move, move.nextDx];
      }
      near(stage.move(hero, run, fall, { up, ...options }).x, from.x + run);
    });

    test("at a constant speed, it shares a step between level and slope, and still takes kerbs", () => {
      const stage = newStage();
      stage.wall(-100, -10, 100, 0);
      stage.add(polygon([0, 0, 80, 60, 80, 0]), { static: true });
      stage.wall(-100, 0, -50, 3);
      const hero = stage.add(shape, { x: -20, y: 6 });
      const options = { up, constantSpeed: true, stepHeight: 4 };
      const climbed = stage.move(hero, 40, -1, options);
      near(climbed.hits[1].distance + (climbed.y - 6) / 0.6, 40);
      stage.put(hero, { x: -44, y: 6 });
      nearAll(stage.move(hero, -12, -1, options), { x: -56, y: 9 });
    });
  });

  test("a dry run gives the answer of the real one, and changes nothing", () => {
    const stage = newStage();
    stage.wall(10, -50, 20, 50);
    const tank = stage.add(box(20, 10), { x: 2 });
    const before = stage.world.save();
    const move = stage.move(tank, 9, 9, { dryRun: true });
    expect(stage.world.save()).toEqual(before);
    expect(stage.move(tank, 9, 9)).toEqual(move);
    const moved = stage.world.save();
    const turn = stage.turn(tank, 0.4, { dryRun: true });
    expect(stage.world.save()).toEqual(moved);
    expect(stage.turn(tank, 0.4)).toEqual(turn);
    expect(turn.x).toBeLessThan(move.x);
  });

  test("moveAll moves characters exactly as move does", () => {
    const seen = { onFloor: 0, onWall: 0, onCeiling: 0 };
    const shapes = [
      ...Object.values(HEROES),
      circle(4),
      point(),
      compound([circle(3), transformed(box(4, 4), { y: 4 })]),
    ];
    const tileShapes = {
      2: { shape: polygon([0, 0, 16, 0, 16, 16]) },
      3: { shape: rect(0, 0, 16, 3) },
      4: { shape: rect(0, 14, 16, 2), oneWay: up },
    };
    const check = (random) => {
      const [bulk, single] = [newStage(), newStage()];
      const rowOf = () => Array.from({ length: 12 }, () => pick(random, "0000000000011234")).join("");
      const rows = ["111111111111", rowOf(), rowOf(), rowOf(), rowOf()];
      const heroes = Array.from({ length: 70 }, () => [pick(random, shapes), random(10, 180), random(20, 70)]);
      for (const stage of [bulk, single]) {
        stage.tiles(rows, tileShapes);
        stage.add(box(60, 4), { x: 90, y: 20, angle: 0.3, static: true });
        for (const [shape, x, y] of heroes) stage.add(shape, { x, y, layer: 2, mask: 1 });
      }
      const options = bulk.options({
        up,
        response: pick(random, ["slide", "slide", "slide", "stop", "bounce"]),
        maxSlope: pick(random, [undefined, 1.4]),
        ...Object.fromEntries(["snap", "stepHeight", "cornerNudge"].map((name) => [name, pick(random, [0, 4, 9])])),
        constantSpeed: random(0, 1) < 0.3,
        slideOnCeiling: random(0, 1) < 0.5,
        dropThrough: random(0, 1) < 0.2,
      });
      const ids = bulk.world.ids().slice(2);
      let out;
      for (let frame = 0; frame < 8; frame++) {
        const randomStep = () => [pick(random, [0, 2, -2, random(-9, 9)]), pick(random, [0, -3, -12, 8])];
        const steps = bulk.steps(Object.fromEntries(ids.map((id) => [id, randomStep()])));
        const moves = ids.map((id) => single.world.move(id, steps.dx[id], steps.dy[id], options));
        out = bulk.world.moveAll(steps, options, out);
        expect([...out]).toEqual(moves.flatMap(({ hits }, i) => hits.map((hit) => ({ ...hit, mover: ids[i] }))));
        const sides = Object.keys(seen);
        expect(ids.map((id) => [steps.dx[id], steps.dy[id], ...sides.map((side) => out[side][id])])).toEqual(
          moves.map((move) => [move.nextDx, move.nextDy, ...sides.map((side) => +move[side])]),
        );
        expect(ids.map((id) => bulk.world.getPose(id))).toEqual(ids.map((id) => single.world.getPose(id)));
        for (const side of sides) seen[side] += moves.filter((move) => move[side]).length;
      }
    };
    fc.assert(fc.property(randoms, check), { numRuns: 8 });
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
  });

  test("the columns of moveAll are by id, 0 for other bodies, and empty without up", () => {
    const stage = newStage();
    stage.wall(-50, -10, 50, 0);
    const [first, second] = [-9, 9].map((x) => stage.ball(x, 4, 4));
    const fall = (options, out) =>
      stage.world.moveAll(stage.steps({ 1: [0, -1], 2: [0, -1] }), stage.options(options), out);
    const out = fall({ up });
    expect([...out.onFloor]).toEqual([0, 1, 1]);
    expect([...fall({ up, ids: [second] }, out).onFloor]).toEqual([0, 0, 1]);
    expect(fall({ ids: [first] }, out).onFloor.length).toBe(0);
  });
});
