import { box, circle, polygon } from "graze2d";
import { describe, expect, test } from "vitest";
import { near, nearAll } from "../support/checks";
import { IS_LONG } from "../support/mode";
import { boxFigure, depthOf, pointFigure, posed } from "../support/oracle";
import { seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const TANK = box(50, 25);
const TANK_FIGURE = boxFigure(-25, -12.5, 25, 12.5);
const SPEED = 3;
const degrees = (value) => (value * Math.PI) / 180;
/** How far the tank reaches below its centre. */
const clearance = (angle) => 25 * Math.abs(Math.sin(angle)) + 12.5 * Math.abs(Math.cos(angle));

function tiledWall(stage, y, from = -20, to = 20) {
  for (let i = from; i < to; i++) stage.wall(i * 32, y, i * 32 + 32, y + 32);
}

function corridor(stage) {
  tiledWall(stage, 12.5, 0, 12);
  tiledWall(stage, -44.5, 0, 12);
}

describe.each(STAGES)("the tank, %s", (_, newStage) => {
  test.each([
    ["one wall", SPEED, (stage) => stage.wall(-700, -32, 700, 0)],
    ["flush boxes", SPEED, (stage) => tiledWall(stage, -32)],
    ["flush boxes, creeping", 0.05, (stage) => tiledWall(stage, -32)],
  ])("keeps its speed along %s, and can back away at once", (_, speed, build) => {
    const stage = newStage();
    build(stage);
    const tank = stage.add(TANK);
    for (const heading of [0, 1e-7, 10, 45, 90, 137, -30].map(degrees)) {
      for (const approach of [0.01, 5, 30, 45, 60, 89, 120, 175].map(degrees)) {
        const [dx, dy] = [speed * Math.cos(approach), -speed * Math.sin(approach)];
        // The lowest corner starts so that it will land exactly on a seam.
        const corner = posed(TANK_FIGURE, { angle: heading }).points.reduce((low, p) => (p[1] < low[1] ? p : low));
        let pose = { x: -corner[0] - 4 * dx, y: clearance(heading) - 4 * dy, angle: heading };
        stage.put(tank, pose);
        for (let frame = 0; frame < 30; frame++) {
          const moved = stage.move(tank, dx, dy);
          near((moved.x - pose.x) / dx, 1, 0.01);
          for (const hit of moved.hits) nearAll(hit, { normalX: 0, normalY: 1, y: 0 }, 1e-3);
          pose = moved;
        }
        near(pose.y, clearance(heading), stage.tolerance);
        nearAll(stage.move(tank, -dx, -dy), { x: pose.x - dx, y: pose.y - dy }, stage.tolerance);
      }
    }
  });

  test("turning beside a wall pushes it straight out", () => {
    for (const slant of [0, 0.4, 2]) {
      for (const change of [0.05, -0.3, Math.PI / 2, 3, 100]) {
        const stage = newStage();
        const [cos, sin] = [Math.cos(slant), Math.sin(slant)];
        for (let i = -5; i < 5; i++)
          stage.add(box(32, 32), {
            x: cos * i * 32 + sin * 16,
            y: sin * i * 32 - cos * 16,
            angle: slant,
            static: true,
          });
        const tank = stage.add(TANK, { x: -sin * 12.5, y: cos * 12.5, angle: slant });
        const turned = stage.turn(tank, change);
        nearAll(
          turned,
          { x: -sin * clearance(change), y: cos * clearance(change), angle: slant + change },
          2 * stage.tolerance,
        );
        nearAll(turned.hits[0], { normalX: -sin, normalY: cos });
      }
    }
  });

  test("drives through a corridor of exactly its width, and does not turn in it", () => {
    const stage = newStage();
    corridor(stage);
    const tank = stage.add(TANK, { x: -60 });
    for (let frame = 1; frame <= 170; frame++) {
      const { x } = stage.move(tank, SPEED, 0);
      if (x > 25 && x < 360) stage.turn(tank, frame % 2 ? 0.05 : -2);
      nearAll(stage.pose(tank), { x: -60 + SPEED * frame, y: 0, angle: 0 }, stage.tolerance);
    }
    nearAll(stage.turn(tank, -2), { x: 450, y: 0, angle: -2 }, stage.tolerance);
  });

  test("turns right round where its diagonal only just fits", () => {
    const stage = newStage();
    const half = Math.hypot(25, 12.5) + 1e-5;
    stage.wall(-200, half, 200, half + 2);
    stage.wall(-200, -half - 2, 200, -half);
    nearAll(stage.turn(stage.add(TANK, { y: 3 }), Math.PI), { x: 0, angle: Math.PI }, stage.tolerance);
  });

  test("turns only as far as fits", () => {
    const stage = newStage();
    stage.wall(-200, 15, 200, 17);
    stage.wall(-200, -17, 200, -15);
    const turned = stage.turn(stage.add(TANK, { y: 1 }), 1.5);
    near(clearance(turned.angle), 15, 5 * stage.tolerance);
    nearAll(turned, { x: 0, y: 0 }, 5 * stage.tolerance);
    for (const { fraction } of turned.hits) near(fraction, turned.angle / 1.5);
    expect(turned.hits.map(({ body }) => body)).toEqual([0, 1]);
  });

  test.each([90, 60, 45, 30, 15])("comes to rest in a corner of %d°", (opening) => {
    for (const [heading, aim] of [
      [0, 0],
      [0.3, 0.1],
      [1.2, -0.5],
    ]) {
      const stage = newStage();
      const [x, y] = [900 * Math.cos(degrees(opening / 2)), 900 * Math.sin(degrees(opening / 2))];
      for (const side of [1, -1])
        stage.add(polygon([0, 0, -x, side * y, -x + 2, side * (y + 2), 2, side * 2]), { static: true });
      const tank = stage.add(TANK, { x: -400, angle: heading });
      const drive = () => stage.move(tank, SPEED * Math.cos(aim), SPEED * Math.sin(aim));
      for (let frame = 0; frame < 700; frame++) drive();
      const rest = stage.pose(tank);
      for (let frame = 0; frame < 20; frame++) {
        const moved = drive();
        nearAll(moved, { ...rest, nextDx: 0, nextDy: 0 }, 1e-9);
        if (aim !== 0) expect(moved.hits.map(({ body }) => body)).toEqual([0, 1]);
      }
      expect([rest.x < 0, stage.world.detect().count]).toEqual([true, 0]);
      near(stage.move(tank, -SPEED, 0).x, rest.x - SPEED, stage.tolerance);
    }
  });

  function arena(stage, random) {
    const figures = [];
    for (const corners of [
      [-202, -202, 202, -200],
      [-202, 200, 202, 202],
      [-202, -200, -200, 200],
      [200, -200, 202, 200],
    ]) {
      stage.wall(...corners);
      figures.push(boxFigure(...corners));
    }
    for (let i = 0; i < 16; i++) {
      const pose = {
        x: (i % 4) * 100 - 150 + random(-20, 20),
        y: (i >> 2) * 100 - 150 + random(-20, 20),
        angle: random(0, 3),
      };
      const size = random(1, 14);
      stage.add(i % 2 ? circle(size) : box(2 * size, 2 * size), { ...pose, static: true });
      figures.push(posed(i % 2 ? pointFigure(0, 0, size) : boxFigure(-size, -size, size, size), pose));
    }
    return figures;
  }

  function throughFloats(stage, id) {
    const columns = { x: new Float32Array(id + 1), y: new Float32Array(id + 1), angle: new Float32Array(id + 1) };
    stage.world.getPoses(columns);
    stage.world.setPoses(columns);
  }

  const frames = IS_LONG ? 10_000 : 2500;

  test(`never overlaps, jumps or escapes in ${frames} frames among pillars`, () => {
    const [stage, random] = [newStage(), seededRandom(11)];
    const figures = arena(stage, random);
    const tank = stage.add(TANK);
    let [pose, steer, speed, driven, touches] = [stage.pose(tank), 0, 0, 0, 0];
    for (let frame = 0; frame < frames; frame++) {
      if (frame % 25 === 0) [steer, speed] = [random(-0.08, 0.08), random(0, 1) < 0.75 ? SPEED : -SPEED];
      const turned = stage.turn(tank, steer);
      // Only two surfaces can jam it.
      if (turned.hits.length < 2) near(turned.angle, pose.angle + steer);
      expect(Math.hypot(turned.x - pose.x, turned.y - pose.y)).toBeLessThan(4 * 28 * Math.abs(steer) + 0.01);
      expect(stage.world.contactsOf(tank)).toEqual([]);
      pose = stage.move(tank, speed * Math.cos(turned.angle), speed * Math.sin(turned.angle));
      const step = Math.hypot(pose.x - turned.x, pose.y - turned.y);
      expect(step).toBeLessThan(SPEED + stage.tolerance);
      expect(Math.max(Math.abs(pose.x), Math.abs(pose.y))).toBeLessThan(188);
      for (const { body } of pose.hits)
        expect(depthOf(figures[body], posed(TANK_FIGURE, pose))).toBeLessThan(stage.tolerance);
      expect(stage.world.contactsOf(tank)).toEqual([]);
      driven += step;
      touches += pose.hits.length;
    }
    expect([driven > frames, touches > frames / 5]).toEqual([true, true]);
  });

  test.runIf(newStage().offset === 0)("drives freely when its pose passes through a Float32Array", () => {
    const stage = newStage();
    corridor(stage);
    const tank = stage.add(TANK, { x: 26 });
    for (let frame = 1; frame <= 150; frame++) {
      throughFloats(stage, tank);
      const before = stage.pose(tank);
      if (before.x < 350) stage.turn(tank, frame % 2 ? 0.05 : -0.05);
      nearAll(
        stage.move(tank, SPEED * Math.cos(before.angle), SPEED * Math.sin(before.angle)),
        { x: before.x + SPEED, y: 0 },
        0.01,
      );
    }
    near(stage.turn(tank, 0.5).angle, 0.5, 0.01);
    tiledWall(stage, 100);
    stage.put(tank, { x: -500, y: 100 - clearance(0.5), angle: 0.5 });
    for (let frame = 1; frame <= 300; frame++) {
      throughFloats(stage, tank);
      nearAll(stage.move(tank, 2, 2), { x: -500 + 2 * frame, y: 100 - clearance(0.5) }, 0.02);
    }
  });
});
