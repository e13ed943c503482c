// The tables of one game: its frame, its quality and its calls.

import type { FrameTimes } from "../games/play/play";
import type { Quality } from "../games/play/quality";
import { type GameResult, type GameRun, labelOf } from "../games/play/race";
import { middleHalf } from "../measure/timing";
import { figure, type Section, sampleText, section, table } from "./markdown";

/** The mean milliseconds of one call, or of the whole frame. */
export function meanMs(frames: readonly FrameTimes[], stage?: string): number {
  const times = frames.flatMap((frame) => (stage ? frame[stage] : Object.values(frame)));
  return times.reduce((sum, ms) => sum + ms, 0) / frames.length;
}

/** The mean over the whole run, over its first tenth, and over its last tenth. */
function phases({ turns }: GameRun, stage?: string): string[] {
  const frames = turns.flat();
  const tenth = Math.ceil(frames.length / 10);
  return [frames, frames.slice(0, tenth), frames.slice(-tenth)].map((some) => figure(meanMs(some, stage)));
}

/** The ratio of the whole runs, with the spread of the ratios of their turns. */
function ratio(run: GameRun, ours: GameRun, stage?: string): string {
  if (run === ours || (stage && !(stage in ours.turns[0][0]))) return "";
  const value = meanMs(run.turns.flat(), stage) / meanMs(ours.turns.flat(), stage);
  const spread = middleHalf(run.turns.map((turn, i) => meanMs(turn, stage) / meanMs(ours.turns[i], stage)));
  return sampleText({ value, spread }, "×");
}

const QUALITY_COLUMNS: Record<string, (quality: Quality) => string | undefined> = {
  "overlapping pairs": ({ overlaps }) => overlaps?.count.toLocaleString("en"),
  "mean overlap": ({ overlaps }) => overlaps && figure(overlaps.mean),
  deepest: ({ overlaps }) => overlaps && figure(overlaps.deepest),
  "in walls": ({ buried }) => buried?.toLocaleString("en"),
  "through the door": ({ passed }) => passed?.toLocaleString("en"),
  jitter: ({ calm }) => calm && figure(calm.jitter),
  reversals: ({ calm }) => calm && `${figure(100 * calm.reversals)}%`,
};

export function gameSection({ game, runs }: GameResult): Section {
  const [ours] = runs;
  const timeColumns = ["ms a frame", "early", "late", `÷ ${labelOf(ours)}`];
  const qualities = Object.entries(QUALITY_COLUMNS).filter(([, cell]) => cell(ours.quality) !== undefined);
  const frames = runs.map((run) => [
    labelOf(run),
    ...phases(run),
    ratio(run, ours),
    ...qualities.map(([, cell]) => cell(run.quality) ?? ""),
  ]);
  const calls = runs.flatMap((run) => {
    const stages = Object.keys(run.turns[0][0]);
    return stages.length > 1
      ? stages.map((stage) => [labelOf(run), stage, ...phases(run, stage), ratio(run, ours, stage)])
      : [];
  });
  return section(
    `Game: ${game}`,
    table(["contender", ...timeColumns, ...qualities.map(([name]) => name)], frames),
    calls.length > 0 ? table(["contender", "call", ...timeColumns], calls) : "",
  );
}
