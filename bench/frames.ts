// Times one contender on one scene, in a process of its own.

import { CONTENDERS, type ContenderName } from "./contenders/index";
import { makeScene, type SceneName } from "./scenes";
import { medianMs } from "./timing";

export interface FrameTiming {
  ms: number;
  /** The contacts after the first step: a, b, depth, ... */
  contacts: Float64Array;
}

export async function timeFrames(contender: ContenderName, name: SceneName, count: number): Promise<FrameTiming> {
  const scene = makeScene(name, count);
  const runner = await (await CONTENDERS[contender].load())(scene);
  scene.step();
  runner.frame();
  const contacts: number[] = [];
  runner.contacts((a, b, depth) => contacts.push(Math.min(a, b), Math.max(a, b), depth));
  return {
    ms: medianMs(
      () => runner.frame(),
      () => scene.step(),
      runner.ownMs ? 20 : count < 1000 ? 400 : undefined,
      runner.ownMs,
    ),
    contacts: Float64Array.from(contacts),
  };
}
