// movePlatform: carrying, pushing and crushing.

import { box, capsule, chain, circle, compound, point, polygon, rect, segment } from "graze2d";
import { describe, expect, test } from "vitest";
import { near, nearAll } from "../support/checks";
import { seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const up = { x: 0, y: 1 };
/** Each is 8 high. */
const RIDERS = { box: box(8, 8), capsule: capsule(0, -1, 0, 1, 3), circle: circle(4) };
const PLATFORMS = { solid: { static: true }, "one-way": { static: true, oneWay: up }, "not static": {} };
const SPEEDS = [0.05, 1, 7, 20];
/** Where a platform is after going some distance. */
const PATHS = {
  up: (distance) => ({ x: 0, y: distance }),
  down: (distance) => ({ x: 0, y: -distance }),
  sideways: (distance) => ({ x: distance, y: 0 }),
  round: (distance) => ({ x: 40 * Math.sin(distance / 40), y: 40 - 40 * Math.cos(distance / 40) }),
};
const JOURNEYS = Object.values(PATHS).flatMap((path) => SPEEDS.map((speed) => (frame) => path(frame * speed)));

const solidContacts = (stage) => [...stage.world.detect()];
const inFrameOf = ({ x, y, angle }, at) => {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: cos * (at.x - x) + sin * (at.y - y), y: cos * (at.y - y) - sin * (at.x - x) };
};

describe.each(STAGES)("%s", (_, newStage) => {
  describe.each(Object.entries(PLATFORMS))("a platform that is %s", (_, kind) => {
    /** Its top is 2 above its position. */
    const addLift = (stage) => stage.add(box(80, 4), kind);

    test.each(Object.entries(RIDERS))("carries a %s that stands and walks, whichever moves first", (_, shape) => {
      for (const [journey, riderFirst] of JOURNEYS.flatMap((journey) =>
        [true, false].map((first) => [journey, first]),
      )) {
        const stage = newStage();
        const lift = addLift(stage);
        const rider = stage.add(shape, { x: -10, y: 6 });
        let offset = -10;
        for (let frame = 1; frame <= 14; frame++) {
          const run = frame > 7 ? 1.5 : 0;
          const walk = () => expect(stage.move(rider, run, -0.5, { up }).floor?.body).toBe(lift);
          if (riderFirst) walk();
          expect(stage.movePlatform(lift, journey(frame), { up })).toEqual({
            carried: [rider],
            pushed: [],
            crushed: [],
          });
          if (!riderFirst) walk();
          offset += run;
          nearAll(stage.pose(rider), { x: journey(frame).x + offset, y: journey(frame).y + 6 }, stage.tolerance);
        }
      }
    });

    test.each(Object.entries(RIDERS))("lets a %s jump off it, and land on it again", (_, shape) => {
      for (const journey of JOURNEYS) {
        const stage = newStage();
        const lift = stage.add(box(800, 4), kind);
        const rider = stage.add(shape, { y: 6 });
        const standing = [];
        for (let frame = 1, speed = 25; frame <= 16; frame++) {
          const move = stage.move(rider, 0, speed, { up });
          speed = Math.min(move.nextDy, speed) - 8;
          standing.push(move.onFloor);
          stage.movePlatform(lift, journey(frame), { up });
          expect(stage.pose(rider).y - journey(frame).y).toBeGreaterThan(6 - stage.tolerance);
        }
        expect([standing[0], standing.at(-1)]).toEqual([false, true]);
      }
    });

    test("carries a stack of three, and a row", () => {
      for (const journey of JOURNEYS) {
        const stage = newStage();
        const places = [
          [1, 22, RIDERS.circle],
          [0, 6, RIDERS.box],
          [2, 14, RIDERS.box],
          [8, 6, RIDERS.box],
          [-8, 6, RIDERS.circle],
        ];
        const riders = places.map(([x, y, shape]) => stage.add(shape, { x, y }));
        const lift = addLift(stage);
        for (let frame = 1; frame <= 10; frame++) {
          const { x, y } = journey(frame);
          expect(stage.movePlatform(lift, { x, y }, { up })).toEqual({ carried: riders, pushed: [], crushed: [] });
          for (const id of riders) {
            nearAll(stage.pose(id), { x: x + places[id][0], y: y + places[id][1] }, stage.tolerance);
            expect(stage.move(id, 0, 0, { up }).onFloor).toBe(true);
          }
        }
      }
    });

    test.each(Object.entries(RIDERS))(
      "as a seesaw, keeps a %s and its load on the point that it stands on",
      (name, shape) => {
        for (const speed of [0.002, 0.05, 0.6]) {
          const stage = newStage();
          const seesaw = addLift(stage);
          const rider = stage.add(shape, { x: 25, y: 6 });
          const load = stage.add(box(4, 4), { x: 25, y: 12 });
          for (let frame = 1; frame <= 40; frame++) {
            const pose = { x: frame, y: 0, angle: 0.6 * Math.sin((frame * speed) / 0.6) };
            expect(stage.movePlatform(seesaw, pose, { up }).carried).toEqual([rider, load]);
            const at = stage.pose(rider);
            nearAll(stage.pose(load), { x: at.x, y: at.y + 6, angle: 0 }, 4 * stage.tolerance);
            expect(stage.move(rider, 0, 0, { up, dryRun: true })).toMatchObject({
              floor: { body: seesaw },
              overlaps: [],
            });
            // A box rocks from corner to corner, and a round foot rolls, since it keeps its angle.
            const [sin, cos] = [Math.sin(pose.angle), Math.cos(pose.angle)];
            const offset = {
              box: 4 * sin + 4 * Math.sign(sin) * (1 - cos),
              circle: 4 * pose.angle,
              capsule: 3 * pose.angle + sin,
            };
            near(inFrameOf(pose, at).x, 25 + offset[name], name === "box" ? 0.01 : 0.15);
          }
        }
      },
    );

    test("carries nothing without up, nor what stands mostly on the ground, and a wall scrapes a rider off", () => {
      const stage = newStage();
      const lift = addLift(stage);
      stage.wall(-80, -2, -40, 2);
      stage.wall(30, 3, 34, 9);
      const [ashore, rider, top] = [
        [-42, 6],
        [20, 6],
        [20, 14],
      ].map(([x, y]) => stage.add(box(8, 8), { x, y }));
      expect(stage.movePlatform(lift, { x: 1 })).toEqual({ carried: [], pushed: [], crushed: [] });
      expect(stage.movePlatform(lift, { x: 31 }, { up })).toEqual({ carried: [rider, top], pushed: [], crushed: [] });
      for (const [id, x] of [
        [ashore, -42],
        [rider, 26],
        [top, 26],
      ])
        near(stage.pose(id).x, x, stage.tolerance);
    });

    test("crushes a rider against a ceiling", () => {
      const stage = newStage();
      const lift = addLift(stage);
      stage.wall(-50, 20, 50, 22);
      const rider = stage.add(box(8, 8), { y: 6 });
      expect(stage.movePlatform(lift, { y: 10 }, { up }).crushed).toEqual([]);
      expect(stage.movePlatform(lift, { y: 10.5 }, { up })).toEqual({ carried: [rider], pushed: [], crushed: [rider] });
      nearAll(stage.pose(rider), { x: 0, y: 16 }, stage.tolerance);
    });
  });

  test("of 200 drops onto a rising one-way lift, none falls through", () => {
    const random = seededRandom(12);
    const stage = newStage();
    const lifts = [box(80, 4), segment(-40, 2, 40, 2)].map((shape) => stage.add(shape, { static: true, oneWay: up }));
    const shapes = Object.values(RIDERS);
    for (let drop = 0; drop < 200; drop++) {
      const lift = lifts[drop % 2];
      const [speed, riderFirst] = [0.05 * 4000 ** random(0, 1), drop % 4 < 2];
      for (const id of lifts) stage.put(id, { x: id === lift ? 0 : 500 });
      const hero = stage.add(shapes[drop % 3], { x: random(-30, 30), y: 6 + random(0, 60) });
      let [fall, floor] = [-random(0, 30), null];
      const dropHero = () => {
        ({ nextDy: fall, floor } = stage.move(hero, 0, fall - 2, { up }));
      };
      for (let frame = 1; frame <= 10; frame++) {
        if (riderFirst) dropHero();
        stage.movePlatform(lift, { y: frame * speed }, { up });
        if (!riderFirst) dropHero();
      }
      near(stage.pose(hero).y, 10 * speed + 6, stage.tolerance);
      expect(floor?.body).toBe(lift);
      stage.world.remove(hero);
    }
  });

  test("a one-way lift lets a jump pass from below, and passes what its other sides meet", () => {
    const stage = newStage();
    const lift = stage.add(box(80, 4), { static: true, oneWay: up });
    const hero = stage.add(RIDERS.capsule, { y: -20 });
    for (let frame = 1; frame <= 12; frame++) {
      expect(stage.move(hero, 0, 4, { up }).hits).toEqual([]);
      expect(stage.movePlatform(lift, { y: frame }, { up })).toEqual({ carried: [], pushed: [], crushed: [] });
    }
    expect(stage.move(hero, 0, -30, { up }).floor.body).toBe(lift);
    stage.put(hero, { x: 60, y: 12 });
    for (const pose of [{ x: 60 }, { y: 50 }, { y: -50 }])
      expect(stage.movePlatform(lift, pose, { up }).pushed).toEqual([]);
    expect(stage.movePlatform(lift, { y: 50 }, { up })).toEqual({ carried: [], pushed: [hero], crushed: [] });
    nearAll(stage.pose(hero), { x: 60, y: 56 }, stage.tolerance);
  });

  test.each(Object.entries(RIDERS))("a piston crushes a %s in the frame that its room runs out", (name, shape) => {
    const width = name === "capsule" ? 6 : 8;
    for (const [speed, crates, isStatic] of [1, 2.3, 7, 20, 50].flatMap((speed) => [
      [speed, 0, true],
      [speed, 2, speed > 5],
    ])) {
      const stage = newStage();
      stage.wall(100, -50, 102, 50);
      stage.wall(-200, -6, 100, -4);
      const piston = stage.add(rect(-300, -4, 300, 30), { static: isStatic });
      const victim = stage.add(shape, { x: 70 });
      const row = [victim, ...Array.from({ length: crates }, (_, i) => stage.add(box(8, 8), { x: 20 + 15 * i }))];
      const room = 100 - width - 8 * crates;
      for (let x = speed; x - speed <= room + 10; x += speed) {
        const { crushed } = stage.movePlatform(piston, { x });
        if (x - speed <= room) expect(crushed).toEqual(x > room ? row : []);
        else expect(crushed.length).toBeGreaterThan(0);
        if (x <= room) expect(solidContacts(stage)).toEqual([]);
        nearAll(
          stage.pose(victim),
          { x: Math.max(70, Math.min(x, room) + 8 * crates + width / 2), y: 0 },
          stage.tolerance,
        );
      }
      const before = row.map((id) => stage.pose(id));
      stage.movePlatform(piston, { x: 0 });
      expect(row.map((id) => stage.pose(id))).toEqual(before);
      expect(stage.movePlatform(piston, { x: -1 }).crushed).toEqual([]);
    }
  });

  test.each([
    ["an L", polygon([-20, 15, 20, 15, 20, 11, -16, 11, -16, -15, -20, -15])],
    ["a V", chain([-20, 6, 0, -4, 20, 6])],
    ["a cross", compound([box(40, 4), box(4, 30)])],
  ])("%s that comes down on a body reports the crush as soon as it overlaps it", (_, shape) => {
    const random = seededRandom(3);
    let crushes = 0;
    for (let drop = 0; drop < 30; drop++) {
      const stage = newStage();
      const press = stage.add(shape, { static: true, angle: random(-3, 3), y: 40 });
      const body = stage.add(Object.values(RIDERS)[drop % 3], { x: random(-20, 20), y: 4 });
      stage.wall(-200, -20, 200, 0);
      let isCrushed = false;
      for (let y = 38; y > 0 && !isCrushed; y -= 2) {
        isCrushed = stage.movePlatform(press, { y }).crushed.length > 0;
        const depth = Math.max(0, ...stage.world.contactsOf(body).map(({ depth }) => depth));
        expect(depth > 0).toBe(isCrushed);
      }
      crushes += isCrushed;
    }
    expect(crushes).toBeGreaterThan(2);
  });

  test("a pushed body slides along a wall, and out of a wedge", () => {
    const stage = newStage();
    stage.add(polygon([20, -4, 120, 96, 120, -4]), { static: true });
    const piston = stage.add(rect(-10, -4, 10, 200), { static: true });
    const crate = stage.add(box(8, 8), { x: 10 });
    expect(stage.movePlatform(piston, { x: 50 })).toEqual({ carried: [], pushed: [crate], crushed: [] });
    nearAll(stage.pose(crate), { x: 54, y: 38 }, 4 * stage.tolerance);

    stage.wall(-400, -10, -100, 0);
    const press = stage.add(box(60, 4), { x: -300, y: 20, angle: 0.2, static: true });
    const ball = stage.ball(-300, 4, 4);
    expect(stage.movePlatform(press, { y: -10 })).toEqual({ carried: [], pushed: [ball], crushed: [] });
    expect(solidContacts(stage)).toEqual([]);
    near(stage.pose(ball).y, 4, 0.05);
    expect(stage.pose(ball).x).toBeGreaterThan(-270);
  });

  test.each([
    ["a capsule", capsule(0, 0, 100, 0, 2), 2],
    ["a segment", segment(0, 0, 100, 0), 0],
  ])("%s that flips by 0.3 radians in a frame keeps a ball on its own side", (_, shape, thickness) => {
    for (const [radius, sign, x] of [0, 0.5, 5].flatMap((r) =>
      [1, -1].flatMap((s) => [12, 50, 85].map((x) => [r, s, x])),
    )) {
      const stage = newStage();
      const flipper = stage.add(shape, { static: true });
      const ball = stage.add(radius > 0 ? circle(radius) : point(), { x, y: sign * (thickness + radius + 1) });
      for (const angle of [0.3, 0.6, 0.9].map((turned) => sign * turned)) {
        expect(stage.movePlatform(flipper, { angle })).toEqual({ carried: [], pushed: [ball], crushed: [] });
        const local = inFrameOf({ x: 0, y: 0, angle }, stage.pose(ball));
        expect(sign * local.y).toBeGreaterThan(0);
        near(sign * local.y, thickness + radius, 4 * stage.tolerance);
        // With no friction, it slips outward by the arc that its middle turns through.
        near(local.x, x + (thickness + radius) * Math.abs(angle), 0.05 * x + 0.5 * radius);
      }
    }
  });

  test("a wheel turns the short way round, and leaves alone what only touches it", () => {
    const stage = newStage();
    const wheel = stage.ball(0, 0, 50, { static: true, angle: 3.1 });
    stage.wall(58, -20, 70, 20);
    const [beside, rider] = [stage.ball(54, 0, 4), stage.ball(0, 54, 4)];
    expect(stage.movePlatform(wheel, { angle: -3.1 }, { up })).toEqual({ carried: [rider], pushed: [], crushed: [] });
    nearAll(stage.pose(beside), { x: 54, y: 0 });
    near(stage.pose(rider).x, -50 * Math.sin(2 * Math.PI - 6.2), 0.02);
    expect(stage.move(rider, 0, 0, { up }).onFloor).toBe(true);
  });

  test("layers, the mask option and sensors choose what it moves", () => {
    const stage = newStage();
    const door = stage.add(box(2, 100), { static: true, mask: 3 });
    const options = [{}, { layer: 2 }, { layer: 4 }, { mask: 2 }, { sensor: true }, { static: true }];
    const ids = options.map((option, i) => stage.ball(10, 10 * i - 30, 2, option));
    expect(stage.movePlatform(door, { x: 10 }).pushed).toEqual([ids[0], ids[1]]);
    expect(stage.movePlatform(door, { x: 20 }, { mask: 2 }).pushed).toEqual([ids[1]]);
    stage.world.configure(door, { sensor: true });
    expect(stage.movePlatform(door, { x: 40 }).pushed).toEqual([]);
    near(stage.pose(door).x, 40);
  });
});
