// What `step` promises of crowds.

import { circle } from "graze2d";
import { describe, expect, test } from "vitest";
import { nearAll } from "../support/checks";
import { CROWD_SHAPES, SHAPE_NAMES, spiral, toward } from "../support/crowds";
import { pick, seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const IMMOVABLE = Number.POSITIVE_INFINITY;
const MIXED = SHAPE_NAMES.filter((name) => name !== "small");

/** Plays frames of `step` with the ids from 0 up to `count`. `stepOf` gets a body's place and its id. */
function play(stage, count, frames, stepOf, afterEach = () => {}) {
  const [x, y, dx, dy] = [0, 1, 2, 3].map(() => new Float64Array(count));
  const places = () => {
    stage.world.getPoses({ x, y });
    return Array.from(x, (_, id) => stage.unvector(x[id] - stage.offset, y[id] - stage.offset));
  };
  for (let frame = 0; frame < frames; frame++) {
    places().forEach((place, id) => {
      ({ x: dx[id], y: dy[id] } = stage.vector(...stepOf(place, id)));
    });
    stage.world.step({ dx, dy }, { report: 0 });
    afterEach(frame);
  }
  return places();
}

const deepestOf = (stage) => stage.world.detect().depth.reduce((a, b) => Math.max(a, b), 0) / stage.scale;

describe.each(STAGES)("a crowd, %s", (_, newStage) => {
  test("3,000 bodies that chase one point never have a centre inside another body", () => {
    const stage = newStage();
    for (let i = 0; i < 3000; i++) stage.add(circle(6), spiral(i, 250));
    let deepest = 0;
    const chase = (place, id) => toward(place, 0, 0, 0.5 + (id % 6) / 2);
    const ends = play(stage, 3000, 200, chase, () => {
      deepest = Math.max(deepest, deepestOf(stage));
    });
    expect(deepest).toBeLessThan(4.5);
    // They have packed, into a disc that is about as large as they are together.
    const radii = ends.map(({ x, y }) => Math.hypot(x, y)).sort((a, b) => a - b);
    expect(radii[2700] / Math.sqrt((2700 * 125) / Math.PI)).toBeCloseTo(1, 0.8);
  });

  test.each([...MIXED.slice(1), "all kinds and sizes"])("%s queue at one place, and stay solid", (name) => {
    const stage = newStage();
    const random = seededRandom(3);
    const isMixed = !(name in CROWD_SHAPES);
    for (let i = 0; i < 150; i++) {
      const { shape } = CROWD_SHAPES[isMixed ? pick(random, MIXED) : name];
      stage.add(isMixed && i % 10 === 0 ? circle(4 + (i % 7)) : shape, spiral(i, 600));
    }
    const ends = play(stage, 150, 120, (place, id) => toward(place, 0, 0, 0.5 + (id % 4) / 2));
    expect(deepestOf(stage)).toBeLessThan(4.5);
    expect(ends.filter(({ x, y }) => Math.hypot(x, y) < 100).length).toBeGreaterThan(120);
  });

  test("a crowd that walks together is not slowed", () => {
    for (const speed of [1, 40]) {
      const stage = newStage();
      const starts = Array.from({ length: 100 }, (_, i) => ({ x: 12 * (i % 10), y: 12 * Math.floor(i / 10) }));
      for (const [i, start] of starts.entries()) stage.add(CROWD_SHAPES[["circle", "box", "ell"][i % 3]].shape, start);
      play(stage, 100, 10, () => [speed, speed / 2]).forEach((end, id) => {
        nearAll(end, { x: starts[id].x + 10 * speed, y: starts[id].y + 5 * speed });
      });
    }
  });

  test.each([1, 2.5])("a door five bodies wide passes about what packed bodies could at a speed of %s", (speed) => {
    const stage = newStage();
    const random = seededRandom(1);
    for (let i = 0; i < 600; i++) stage.ball(-15 - 14 * Math.floor(i / 30), 14 * ((i % 30) - 14.5) + random(-1, 1), 6);
    stage.wall(0, 30, 10, 999);
    stage.wall(0, -999, 10, -30);
    const frames = 300 / speed;
    const walk = (place) => (place.x > 0 ? [speed, 0] : toward(place, 10, 0, speed));
    const [before, after] = [frames / 3, frames].map(
      (count) => play(stage, 600, count, walk).filter(({ x }) => x > 10).length,
    );
    // A packed disc takes up a hexagon.
    const packedFlow = (60 * speed) / (2 * Math.sqrt(3) * 36);
    expect((after - before) / frames / packedFlow).toBeGreaterThan(0.4);
    expect((after - before) / frames / packedFlow).toBeLessThan(1.2);
  });

  test("two loose crowds walk through each other", () => {
    const stage = newStage();
    const random = seededRandom(2);
    const sideOf = (id) => (id < 144 ? -1 : 1);
    for (let i = 0; i < 288; i++)
      stage.ball(sideOf(i) * (20 + 30 * (i % 12)) + random(-8, 8), 30 * Math.floor((i % 144) / 12) + random(-8, 8), 6);
    const ends = play(stage, 288, 400, (_, id) => [-2 * sideOf(id), 0]);
    expect(ends.filter(({ x }, id) => -sideOf(id) * x > 200)).toHaveLength(288);
  });

  test.each(["circle", "box", "ell"])(
    "an immovable %s goes through a crowd at full speed, with nobody in it",
    (name) => {
      for (const speed of [2, 45]) {
        const stage = newStage();
        const random = seededRandom(speed);
        const giant = stage.add(CROWD_SHAPES[name].shape, { x: -130, mass: IMMOVABLE });
        stage.world.configure(giant, { scale: 2.5 * stage.scale });
        for (let i = 1; i < 150; i++) stage.add(CROWD_SHAPES[pick(random, SHAPE_NAMES)].shape, spiral(i, 200));
        let met = 0;
        const frames = Math.round(180 / speed);
        const stepOf = (place, id) => (id === giant ? [speed, 0] : toward(place, 0, 0, 1));
        const ends = play(stage, 150, frames, stepOf, () => {
          expect(stage.world.contactsOf(giant).filter(({ depth }) => depth > 1e-4 * stage.scale)).toEqual([]);
          const { x, y } = stage.world.getPose(giant);
          met += stage.world.queryCircle(x, y, 25 * stage.scale).length - 1;
        });
        nearAll(ends[giant], { x: -130 + frames * speed, y: 0 });
        expect(met).toBeGreaterThan(frames);
      }
    },
  );

  test("no pressure gets a body through a thin wall, or down through a one-way one", () => {
    const stage = newStage();
    const random = seededRandom(5);
    for (let i = 0; i < 120; i++) {
      const { shape } = CROWD_SHAPES[pick(random, SHAPE_NAMES)];
      stage.add(shape, { x: 20 * (i % 6) - 50, y: -20 - 20 * Math.floor(i / 6), mass: pick(random, [1, 100]) });
    }
    const press = stage.ball(0, -520, 55, { mass: IMMOVABLE });
    stage.wall(-70, -999, -69.9, 0);
    stage.wall(69.9, -999, 70, 0);
    for (let i = 0; i < 7; i++) stage.wall(20 * i - 70, 0, 20 * i - 50, 0.1, { oneWay: { x: 0, y: -1 } });
    const stepOf = (_, id) => (id === press ? [0, 8] : [random(-3, 3), pick(random, [2, 2, 2, 600])]);
    const ends = play(stage, 121, 60, stepOf);
    expect(ends.filter(({ x, y }) => Math.abs(x) > 69.9 || y > 0)).toEqual([]);
  });
});
