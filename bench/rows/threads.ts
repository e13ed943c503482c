// Large worlds on one thread, and what a second thread gains.

import * as library from "../../dist/index.js";
import { baseline } from "../contenders/baseline";
import { FIRST_RELEASE, loadCommit } from "../measure/checkout";
import { sampleOf, type Timer } from "../measure/timing";
import { makeScene } from "../scenes/scenes";
import { CALLS, frameOf, frameOfGame, LOAD_TURNS, type Load, type MakeLoad, timerOfLoad } from "./bulk-loads";
import { compared, type Row } from "./row";

export async function millionCircles(): Promise<Row[]> {
  const make = frameOf("circles", 1_000_000);
  const [ours, released] = [library, await loadCommit(FIRST_RELEASE)].map((build) => timerOfLoad(make(build, 1)));
  const scene = makeScene("circles", 1_000_000);
  const handTuned = timerOfLoad({ prepare: () => scene.step(), run: baseline(scene).frame });
  const name = "a frame of 1,000,000 circles, on one thread";
  return [
    compared(name, "ms", ours, `in ${FIRST_RELEASE}`, released, LOAD_TURNS),
    compared(name, "ms", ours, "hand-tuned TS", handTuned, LOAD_TURNS),
  ];
}

/**
 * Makes each load on one thread and on two, and gives the figures of its timers, turn by turn. All loads take turns, so
 * that each is sampled over the whole run.
 */
export async function turnsOnOneAndTwo(
  makers: readonly MakeLoad[],
  timersOf: (one: Load, two: Load) => Timer[],
): Promise<number[][][]> {
  const loads = makers.map((make) => [make(library, 1), make(library, 2)]);
  await Promise.all(loads.map(([, two]) => two.world.threadsReady));
  const timers = loads.map(([one, two]) => timersOf(one, two));
  const turns = Array.from({ length: LOAD_TURNS }, () => timers.map((own) => own.map((timer) => timer())));
  if (loads.some(([, two]) => two.world.threads !== 2)) throw new Error("a world has no second thread");
  return loads.map((_, load) => turns.map((turn) => turn[load]));
}

const FRAMES: Record<string, MakeLoad> = {
  "a frame of 1,000 circles": frameOf("circles", 1000),
  "a frame of 10,000 mixed bodies": frameOf("mixed", 10_000),
  "a frame of 100,000 polygons": frameOf("polygons", 100_000),
  "a frame of 1,000,000 circles": frameOf("circles", 1_000_000),
  "a frame of crowd": frameOfGame("crowd"),
  "a frame of horde-100k": frameOfGame("horde-100k"),
};

async function onTwoThreads(loads: Record<string, MakeLoad>): Promise<Row[]> {
  const turns = await turnsOnOneAndTwo(Object.values(loads), (one, two) => [timerOfLoad(one), timerOfLoad(two)]);
  return Object.keys(loads).map((name, load) => {
    const [one, two] = [0, 1].map((side) => sampleOf(turns[load].map((turn) => turn[side])));
    return { name: `${name}, on two threads`, unit: "ms", ...two, against: { name: "on one", ...one } };
  });
}

export function framesOnTwoThreads(): Promise<Row[]> {
  return onTwoThreads(FRAMES);
}

export function callsOnTwoThreads(): Promise<Row[]> {
  return onTwoThreads(CALLS);
}
