// Events and impacts with a map whose tiles have layers, and impacts of shapes that have no thickness.

import { box, chain, circle, point, segment } from "graze2d";
import { describe, expect, test } from "vitest";
import { near } from "../support/checks";
import { pick, seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const [GROUND, WATER, LAVA, HERO] = [1, 2, 4, 8];
const KINDS = { 2: { sensor: true, layer: WATER }, 3: { sensor: true, layer: LAVA } };
const LAYER_OF_TILE = [0, GROUND, WATER, LAVA];

describe.each(STAGES)("%s", (_, newStage) => {
  test("between reports each layer as it is entered and left, and the plain lists only the pair", () => {
    const random = seededRandom(6);
    const row = "0223320132";
    const stage = newStage({ events: true });
    const first = stage.ball(0, 8, 3, { layer: HERO, mask: ~HERO });
    const map = stage.tiles([row], KINDS);
    const heroes = [first, stage.ball(0, 8, 3, { layer: HERO, mask: ~HERO })];
    let before = [0, 0];
    let changes = 0;
    for (let frame = 0; frame < 80; frame++) {
      const now = heroes.map((id) => {
        const x = 8 * Math.floor(random(1, 20));
        stage.put(id, { x, y: 8 });
        return LAYER_OF_TILE[row[(x - 3) >> 4]] | LAYER_OF_TILE[row[(x + 3) >> 4]];
      });
      if (frame % 7 === 3) stage.world.restore(stage.world.save());
      const { began, ended } = stage.world.detect();
      for (const [events, gained, lost] of [
        [began, now, before],
        [ended, before, now],
      ]) {
        for (const layers of [GROUND, WATER, LAVA, WATER | LAVA]) {
          const ids = heroes.filter((_, i) => gained[i] & ~lost[i] & layers);
          expect([...events.between(HERO, layers)]).toEqual(ids.map((a) => ({ a, b: map })));
          expect([...events.between(layers, HERO)]).toEqual(ids.map((b) => ({ a: map, b })));
          changes += ids.length;
        }
        expect(events.count).toBe(heroes.filter((_, i) => gained[i] !== 0 && lost[i] === 0).length);
      }
      before = now;
    }
    expect(changes).toBeGreaterThan(200);
  });

  test("a hero that is removed is in no later event of the loop, and one with its id begins anew", () => {
    const stage = newStage({ events: true });
    stage.tiles(["23"], KINDS);
    const heroes = [1, 2].map(() => stage.ball(8, 8, 3, { layer: HERO, mask: ~HERO }));
    stage.world.detect();
    for (const id of heroes) stage.put(id, { x: 24, y: 8 });
    const burnt = [];
    for (const { a } of stage.world.detect().began.between(HERO, LAVA)) {
      burnt.push(a);
      stage.world.remove(2);
    }
    expect(burnt).toEqual([1]);
    stage.ball(16, 8, 3, { id: 2, layer: HERO, mask: ~HERO });
    const { began } = stage.world.detect();
    for (const layer of [WATER, LAVA]) expect([...began.between(HERO, layer)]).toEqual([{ a: 2, b: 0 }]);
  });

  test.each([circle(1), box(2, 2)])(
    "a map has an impact for its first solid tile, and each layer's first sensor",
    (shape) => {
      const stage = newStage();
      const bullet = stage.add(shape, { x: 4, y: 8, layer: HERO });
      const map = stage.tiles(["02231123"], KINDS);
      const impactsOf = (dx) =>
        stage
          .detectSwept({ [bullet]: [dx, 0] })
          .map(({ partB, fraction }) => [stage.world.tileOf(map, partB).value, fraction]);
      const at = (value, fraction) => [value, expect.closeTo(fraction, 4)];
      expect(impactsOf(200)).toEqual([at(2, 11 / 200), at(3, 43 / 200), at(1, 59 / 200)]);
      stage.put(bullet, { x: 24, y: 8 });
      expect(impactsOf(100)).toEqual([at(2, 0), at(3, 0.23), at(1, 0.39)]);
      expect(impactsOf(0)).toEqual([at(2, 0)]);
      stage.world.configure(bullet, { mask: GROUND | LAVA });
      expect(impactsOf(100)).toEqual([at(3, 0.23), at(1, 0.39)]);
      stage.world.configure(map, { sensor: true });
      expect(impactsOf(100)).toEqual([at(3, 0.23), at(1, 0.39)]);
    },
  );

  test("a shape without thickness meets a fence once, whatever its steps, and at a joint too", () => {
    const random = seededRandom(7);
    const fences = [segment(10, -9, 10, 9), chain([12, -9, 10, -2, 10, 0, 10, 2, 12, 9])];
    for (let shot = 0; shot < 40; shot++) {
      const stage = newStage();
      const y = pick(random, [0, 0, 1, 2, random(-2, 2)]);
      const bullet = stage.add(pick(random, [point(), point(), segment(0, -0.5, 0, 0)]), { y: Math.max(y, -1) });
      stage.add(pick(random, fences), { static: shot % 2 === 0 });
      const speed = pick(random, [2.5, 5, 10, 90, random(1, 9)]);
      const places = [];
      for (let x = 0; x < 20; x += speed) {
        stage.put(bullet, { x, y: Math.max(y, -1) });
        places.push(...stage.detectSwept({ [bullet]: [speed, 0] }).map(({ fraction }) => x + fraction * speed));
      }
      expect(places).toHaveLength(1);
      near(places[0], 10, 1e-3);
    }
  });

  test("a point that passes the end of a fence, or runs along it, has no impact", () => {
    const stage = newStage();
    const bullet = stage.add(point());
    stage.add(segment(10, 0.01, 10, 9), { static: true });
    stage.add(segment(20, 0, 30, 0), { static: true });
    expect(stage.detectSwept({ [bullet]: [90, 0] })).toEqual([]);
  });
});
