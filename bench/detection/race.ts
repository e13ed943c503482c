// Times the contenders on one scene at one size. They take short turns, so that noise hits them alike.

import { CONTENDERS, type ContenderName } from "../contenders/index";
import { Isolate } from "../measure/isolate";
import { type Sample, sampleOf } from "../measure/timing";
import type { SceneName } from "../scenes/scenes";
import { COARSE, disagreement, EXACT } from "./agreement";
import type { Findings } from "./frames";

export interface FrameResult {
  readonly scene: string;
  readonly count: number;
  readonly ms: Partial<Record<ContenderName, Sample>>;
  /** Why a contender has no time, or how its contacts differ. */
  readonly notes: Partial<Record<ContenderName, string>>;
}

export const SIZES = [100, 10_000, 100_000, 1_000_000];
const WARM_UP_MS = 250;
const TURN_MS = 60;
const TURNS = 7;
/** A contender stops once it has had `FEWEST_TURNS`, and its frames have taken this long. */
const ENOUGH_MS = 2000;
const FEWEST_TURNS = 3;
/** Above this size, only the last frame's contacts are compared, since the engines take seconds to give them. */
const MOST_COMPARED_TWICE = 10_000;

interface Seat {
  readonly name: ContenderName;
  readonly isolate: Isolate;
  readonly times: number[];
  readonly findings: [frame: string, findings: Findings][];
  failure?: string;
}

/** Besides wasm, only the baseline runs a million bodies. */
function enters(name: ContenderName, scene: SceneName, count: number): boolean {
  const { scenes } = CONTENDERS[name];
  return (scenes?.includes(scene) ?? true) && (count < 1e6 || name === "baseline");
}

/** A peer that fails drops out of the race. */
async function attempt(seat: Seat, action: (seat: Seat) => Promise<unknown>): Promise<void> {
  try {
    if (seat.failure === undefined) await action(seat);
  } catch (error) {
    if (!CONTENDERS[seat.name].isPeer) throw error;
    seat.failure = (error as Error).message;
  }
}

async function takeTurn({ isolate, times }: Seat): Promise<void> {
  if (times.length < FEWEST_TURNS || times.reduce((sum, ms) => sum + ms) < ENOUGH_MS)
    times.push(await isolate.call("takeTurn", TURN_MS));
}

/** How a contender's contacts differ from those that `judge` finds at the same poses. */
async function noteOn({ name, findings }: Seat, judge: Isolate): Promise<string> {
  const { isCoarse, isPeer } = CONTENDERS[name];
  const faults: string[] = [];
  for (const [frame, { poses, contacts }] of findings) {
    const fault = disagreement(await judge.call("contactsAt", poses), contacts, isCoarse ? COARSE : EXACT);
    if (fault) faults.push(`in the ${frame} frame, ${fault}`);
  }
  if (faults.length > 0 && !isPeer) process.exitCode = 1;
  return faults.join("; ");
}

export async function raceScene(scene: SceneName, count: number, chosen: ContenderName[]): Promise<FrameResult> {
  const names: ContenderName[] = ["wasm", ...chosen.filter((name) => name !== "wasm" && enters(name, scene, count))];
  const seats = names.map(
    (name): Seat => ({ name, isolate: new Isolate("detection/frames"), times: [], findings: [] }),
  );
  const together = (action: (seat: Seat) => Promise<unknown>): Promise<unknown> =>
    Promise.all(seats.map((seat) => attempt(seat, action)));
  const keepFindings = (frame: string): Promise<unknown> =>
    together(
      async ({ name, isolate, findings }) => name === "wasm" || findings.push([frame, await isolate.call("findings")]),
    );
  try {
    await together(({ name, isolate }) => isolate.call("start", name, scene, count));
    if (count <= MOST_COMPARED_TWICE) await keepFindings("first");
    for (const seat of seats) await attempt(seat, ({ isolate }) => isolate.call("takeTurn", WARM_UP_MS));
    for (let turn = 0; turn < TURNS; turn++) for (const seat of seats) await attempt(seat, takeTurn);
    await keepFindings("last");

    const result: FrameResult = { scene, count, ms: {}, notes: {} };
    for (const seat of seats) {
      const note = seat.failure ?? (await noteOn(seat, seats[0].isolate));
      if (note) result.notes[seat.name] = note;
      if (seat.failure === undefined) result.ms[seat.name] = sampleOf(seat.times);
    }
    return result;
  } finally {
    await Promise.all(seats.map(({ isolate }) => isolate.end()));
  }
}
