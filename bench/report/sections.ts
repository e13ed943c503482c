// Turns a run's results into Markdown tables.

import type { Comparison } from "../against/race";
import { CONTENDER_NAMES, CONTENDERS, type ContenderName } from "../contenders/index";
import type { FrameResult } from "../detection/race";
import { gameSection } from "./games";
import { figure, type Section, sampleText, section, table } from "./markdown";
import type { Results } from "./results";

function frameSection(frames: readonly FrameResult[]): Section {
  const names = CONTENDER_NAMES.filter((name) => frames.some(({ ms, notes }) => name in ms || name in notes));
  const cell = ({ ms, notes }: FrameResult, name: ContenderName): string => {
    const time = ms[name];
    if (time === undefined) return name in notes ? "†" : "";
    const ratio = name === "wasm" || !ms.wasm ? "" : ` (${Number((time.value / ms.wasm.value).toPrecision(2))}×)`;
    return `${sampleText(time)}${ratio}${name in notes ? " †" : ""}`;
  };
  const rows = frames.map((frame) => [frame.scene, ...names.map((name) => cell(frame, name))]);
  const notes = frames.flatMap(({ scene, notes }) =>
    names.flatMap((name) => (name in notes ? [`- † ${CONTENDERS[name].label}, ${scene}: ${notes[name]}`] : [])),
  );
  return section(
    `Frames of ${frames[0].count.toLocaleString("en")} bodies`,
    "Milliseconds per frame, the middle half of the turns, and how many times graze2d's that is.",
    table(["scene", ...names.map((name) => CONTENDERS[name].label)], rows),
    notes.join("\n"),
  );
}

function stageSection(stages: Results["stages"]): Section {
  const lines = stages.map(({ scene, count, ms }) => [
    scene,
    count.toLocaleString("en"),
    ...Object.values(ms).map((time) => time.toFixed(2)),
  ]);
  const header = ["scene", "bodies", ...Object.keys(stages[0].ms)];
  return section("Stages", "Milliseconds per frame, on wasm.", table(header, lines));
}

function rowSection(rows: Results["rows"]): Section {
  const lines = rows.map(({ name, unit, against, ...ours }) => [
    name,
    sampleText(ours, ` ${unit}`),
    against ? `${against.name}: ${sampleText(against, ` ${unit}`)}` : "",
    against ? `${Number((ours.value / against.value).toPrecision(3))}×` : "",
  ]);
  return section(
    `Operations: ${rows[0].group}`,
    table(["operation", "graze2d", "compared with", "ours ÷ that"], lines),
  );
}

function comparisonSection(comparisons: readonly Comparison[]): Section {
  const lines = comparisons.map(({ name, backend, ms, earlierMs, ratio, spread, sameResults }) => [
    name,
    backend,
    figure(ms),
    figure(earlierMs),
    `${ratio.toFixed(2)}×`,
    spread.map((quartile) => quartile.toFixed(2)).join(" to "),
    sameResults ? "same" : "differ",
  ]);
  const { commit } = comparisons[0];
  const header = ["workload", "back end", "ms", `ms at ${commit}`, "ours ÷ that", "middle half", "results"];
  return section(`Against ${commit}`, table(header, lines));
}

function groupedBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}

export function sectionsOf({ games, frames, stages, rows, comparisons }: Results): Section[] {
  return [
    ...games.map(gameSection),
    ...groupedBy(frames, ({ count }) => count).map(frameSection),
    ...(stages.length > 0 ? [stageSection(stages)] : []),
    ...groupedBy(rows, ({ group }) => group).map(rowSection),
    ...(comparisons.length > 0 ? [comparisonSection(comparisons)] : []),
  ];
}
