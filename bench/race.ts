// Times the contenders on one scene at one size.

import { countDisagreements } from "./agreement";
import { CONTENDERS, type ContenderName } from "./contenders/index";
import type { FrameTiming } from "./frames";
import { isolated } from "./isolate";
import type { FrameResult } from "./report";
import type { SceneName } from "./scenes";
import { median } from "./timing";

export type Task = [label: string, run: () => Promise<unknown>];

/** Besides wasm, only the baseline runs a million bodies. */
function enters(name: ContenderName, scene: SceneName, count: number): boolean {
  const { scenes } = CONTENDERS[name];
  return (scenes?.includes(scene) ?? true) && (count < 1e6 || name === "baseline");
}

/** A noisy spell can last a whole process, so those in the headline ratios take three turns. */
function turnsOf(name: ContenderName, count: number): number {
  return count >= 100_000 && (!CONTENDERS[name].isPeer || name === "flatbush") ? 3 : 1;
}

/** The first task adds a result to `frames`, and the rest fill it in. */
export function raceTasks(scene: SceneName, count: number, chosen: ContenderName[], frames: FrameResult[]): Task[] {
  const names: ContenderName[] = ["wasm", ...chosen.filter((name) => name !== "wasm" && enters(name, scene, count))];
  const frame: FrameResult = { scene, count, ms: {}, notes: {} };
  const times = new Map(names.map((name) => [name, [] as number[]]));
  let expected: Float64Array | undefined;

  /** Every contender's contacts are checked against those of wasm before its time counts. */
  async function measure(name: ContenderName): Promise<void> {
    const { ms, contacts } = await isolated<FrameTiming>("./frames", "timeFrames", name, scene, count);
    if (!expected) frames.push(frame);
    expected ??= contacts;
    const { isCoarse, isPeer } = CONTENDERS[name];
    const differing = countDisagreements(expected, contacts, isCoarse ? 0.2 : undefined);
    if (differing > 0 && !isPeer) process.exitCode = 1;
    if (differing > 0)
      frame.notes[name] = `${differing} of ${(expected.length / 3).toLocaleString("en")} contacts differ`;
    const soFar = times.get(name) as number[];
    soFar.push(ms);
    frame.ms[name] = median(soFar);
  }

  async function attempt(name: ContenderName): Promise<void> {
    if (name in frame.notes && !(name in frame.ms)) return;
    try {
      await measure(name);
    } catch (error) {
      if (!CONTENDERS[name].isPeer) throw error;
      frame.notes[name] = (error as Error).message;
    }
  }

  return [0, 1, 2].flatMap((turn) =>
    names
      .filter((name) => turn < turnsOf(name, count))
      .map((name): Task => [`${scene}, ${count}: ${name}`, () => attempt(name)]),
  );
}
