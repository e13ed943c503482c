// Large worlds on one thread, and what a second thread gains.

import * as library from "../../dist/index.js";
import { FIRST_RELEASE, loadCommit } from "../against/checkout";
import { baseline } from "../contenders/baseline";
import { makeScene } from "../scenes";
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

/** Gives `measure` the same load on one thread and on two. */
export async function onOneAndTwo<T>(make: MakeLoad, measure: (one: Load, two: Load) => T): Promise<T> {
  const loads = [make(library, 1), make(library, 2)];
  await loads[1].world.threadsReady;
  const result = measure(loads[0], loads[1]);
  if (loads[1].world.threads !== 2) throw new Error("the world has no second thread");
  for (const { world } of loads) world.dispose();
  return result;
}

const FRAMES: Record<string, MakeLoad> = {
  "a frame of 1,000 circles": frameOf("circles", 1000),
  "a frame of 10,000 mixed bodies": frameOf("mixed", 10_000),
  "a frame of 100,000 polygons": frameOf("polygons", 100_000),
  "a frame of 1,000,000 circles": frameOf("circles", 1_000_000),
  "a frame of crowd": frameOfGame("crowd"),
};

async function onTwoThreads(loads: Record<string, MakeLoad>): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, make] of Object.entries(loads)) {
    const measure = (one: Load, two: Load): Row =>
      compared(`${name}, on two threads`, "ms", timerOfLoad(two), "on one", timerOfLoad(one), LOAD_TURNS);
    rows.push(await onOneAndTwo(make, measure));
  }
  return rows;
}

export function framesOnTwoThreads(): Promise<Row[]> {
  return onTwoThreads(FRAMES);
}

export function callsOnTwoThreads(): Promise<Row[]> {
  return onTwoThreads(CALLS);
}
