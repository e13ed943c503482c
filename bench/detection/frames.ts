// One contender runs one scene, turn by turn, in a process of its own.

import type { Runner } from "../contenders/contender";
import { CONTENDERS, type ContenderName } from "../contenders/index";
import { elapsedMs, medianOver } from "../measure/timing";
import { makeScene, type Scene, type SceneName } from "../scenes/scenes";

export type Poses = Pick<Scene, "x" | "y" | "angle">;

export interface Findings {
  readonly poses: Poses;
  /** a, b, normalX, normalY, depth, ..., with a < b. */
  readonly contacts: Float64Array;
}

let scene: Scene;
let runner: Runner;
/** The poses that the runner's contacts are of. */
let seen: Poses;

function copyPoses(from: Poses, to: Poses): void {
  for (const column of ["x", "y", "angle"] as const) to[column].set(from[column]);
}

function readContacts(): Float64Array {
  const contacts: number[] = [];
  runner.contacts((a, b, normalX, normalY, depth) => {
    if (a < b) contacts.push(a, b, normalX, normalY, depth);
    else contacts.push(b, a, -normalX, -normalY, depth);
  });
  return Float64Array.from(contacts);
}

/** Runs frames for this long, and at least one. Returns their median milliseconds. */
export function takeTurn(budgetMs: number): number {
  const frame = (): void => runner.frame();
  return medianOver(budgetMs, () => {
    if (runner.isFrameLate) copyPoses(scene, seen);
    scene.step();
    const ms = elapsedMs(frame);
    return runner.ownMs?.() ?? ms;
  });
}

/** Sets up, and runs the first frame. */
export async function start(contender: ContenderName, name: SceneName, count: number): Promise<void> {
  scene = makeScene(name, count);
  runner = await (await CONTENDERS[contender].load())(scene);
  const { x, y, angle } = scene;
  seen = runner.isFrameLate ? structuredClone({ x, y, angle }) : { x, y, angle };
  takeTurn(0);
}

export function findings(): Findings {
  return { poses: seen, contacts: readContacts() };
}

/** The contacts at the poses that another contender has reached. */
export function contactsAt(poses: Poses): Float64Array {
  copyPoses(poses, scene);
  runner.frame();
  return readContacts();
}
