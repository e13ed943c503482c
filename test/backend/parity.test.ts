// The TS back end gives the bits of wasm, in every view of a scene. So the scenes of other tests need only one view
// there.

import fc from "fast-check";
import { box, chain, polygon } from "graze2d";
import { expect, test } from "vitest";
import { BACKENDS, fewerRuns } from "../support/checks";
import { KIND_NAMES, pick, randomBody, seededRandom } from "../support/shapes";
import { Stage, VIEWS } from "../support/stage";

const UP = { x: 0, y: 1 };
const RAMP = { shape: polygon([0, 0, 16, 0, 16, 16]) };
const LEDGE = { oneWay: UP };
const ROWS = ["11111111", "10002111", "10000001", "13300441", "10000001", "10000001"];

/** Every kind of call, at random, among tiles, walls and bodies of all kinds. Returns all that they answered. */
function play(stage, random) {
  const place = () => ({ x: random(20, 108), y: random(20, 100), angle: pick(random, [0, random(-3, 3)]) });
  const anyShape = () => randomBody(random, { kind: pick(random, KIND_NAMES) }).shape;
  const step = () => [0, 1].map(() => pick(random, [0, random(-3, 3), random(-40, 40)]));
  stage.tiles(ROWS, { 2: RAMP, 3: LEDGE, 4: { sensor: true } });
  stage.add(chain([0, 110, 40, 120, 90, 105, 128, 115]), { static: true });
  stage.add(polygon([0, 0, 20, 0, 6, 6, 0, 20]), { ...place(), static: true });
  const platform = stage.add(box(30, 4), place());
  const ids = Array.from({ length: 8 }, () => stage.add(anyShape(), place()));
  const steps = () => Object.fromEntries(ids.map((id) => [id, step()]));
  const calls = [
    (id) => stage.move(id, ...step(), { response: pick(random, ["slide", "stop", "bounce"]) }),
    (id) => stage.move(id, ...step(), { up: UP, snap: 2, stepHeight: 4, cornerNudge: 2, push: pick(random, [0, 1]) }),
    (id) => stage.move(id, ...step(), { push: 1 }),
    (id) => stage.turn(id, random(-1, 1)),
    (id) => stage.put(id, place()),
    () => stage.movePlatform(platform, place(), { up: UP }),
    () => [...stage.world.moveAll(stage.steps(steps()), stage.options(pick(random, [{}, { up: UP, snap: 2 }])))],
    () => stage.world.separate(),
    () => stage.step(steps()),
    () => [...stage.world.detectBetween(1, -1)],
    () => [...stage.world.detect()],
    () => stage.detectSwept(steps()),
    () => stage.raycast(place().x, place().y, ...step()),
    () => stage.sweepAll(anyShape(), place(), ...step()),
    () => stage.sweepAll(anyShape(), place(), ...step(), { turn: random(-4, 4), initialOverlaps: random(0, 1) < 0.5 }),
    () => stage.world.visibility(...Object.values(stage.place(place())).slice(0, 2), 90 * stage.scale),
  ];
  const answers = [...calls, ...calls].map((call) => call(pick(random, ids)));
  return [...answers, [...ids, platform].map((id) => stage.world.getPose(id))];
}

test.each(Object.keys(VIEWS))("both back ends answer alike, %s", (view) => {
  const check = (seed) => {
    const [wasm, ts] = BACKENDS.map((backend) => play(new Stage(VIEWS[view], { backend }), seededRandom(seed)));
    expect(ts).toEqual(wasm);
  };
  fc.assert(fc.property(fc.noShrink(fc.nat()), check), fewerRuns(20));
});
