// Turns a run's results into Markdown tables and a chart.

import { CONTENDER_NAMES, CONTENDERS, type ContenderName } from "./contenders/index";
import type { Row } from "./rows/row";

export interface FrameResult {
  readonly scene: string;
  readonly count: number;
  readonly ms: Partial<Record<ContenderName, number>>;
  /** Why a contender has no time, or how its contacts differ. */
  readonly notes: Partial<Record<ContenderName, string>>;
}

/** One workload on this build, and on an earlier commit's. */
export interface Comparison {
  readonly name: string;
  readonly backend: string;
  readonly commit: string;
  readonly ms: number;
  readonly earlierMs: number;
  /** Of our time to the earlier one in the same turn: the median, and the two quartiles. */
  readonly ratio: number;
  readonly spread: readonly [number, number];
  readonly sameResults: boolean;
}

export interface Results {
  readonly machine: string;
  readonly frames: FrameResult[];
  readonly stages: { scene: string; count: number; ms: Record<string, number> }[];
  readonly rows: Row[];
  readonly comparisons: Comparison[];
}

const figure = (value: number): string =>
  Number(value.toPrecision(value < 1 ? 2 : 3)).toLocaleString("en", { maximumFractionDigits: 5 });

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function frameTable(frames: readonly FrameResult[]): string {
  const names = CONTENDER_NAMES.filter((name) => frames.some(({ ms }) => name in ms));
  const cell = ({ ms, notes }: FrameResult, name: ContenderName): string => {
    const time = ms[name];
    if (time === undefined) return name in notes ? "†" : "";
    const ratio = name === "wasm" || !ms.wasm ? "" : ` (${Number((time / ms.wasm).toPrecision(2))}×)`;
    return `${figure(time)}${ratio}${name in notes ? " †" : ""}`;
  };
  const rows = frames.map((frame) => [
    frame.scene,
    frame.count.toLocaleString("en"),
    ...names.map((name) => cell(frame, name)),
  ]);
  const notes = frames.flatMap(({ scene, count, notes }) =>
    names.flatMap((name) =>
      name in notes ? [`- † ${CONTENDERS[name].label}, ${scene}, ${count.toLocaleString("en")}: ${notes[name]}`] : [],
    ),
  );
  return [table(["scene", "bodies", ...names.map((name) => CONTENDERS[name].label)], rows), notes.join("\n")]
    .join("\n\n")
    .trim();
}

function comparisonTable(comparisons: readonly Comparison[]): string {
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
  return table(["workload", "back end", "ms", `ms at ${commit}`, "ours ÷ that", "middle half", "results"], lines);
}

export function markdown({ machine, frames, stages, rows, comparisons }: Results): string {
  const sections = [`Measured on ${machine}.`];
  if (frames.length > 0)
    sections.push("### Frames", "Milliseconds per frame, and how many times graze2d's that is.", frameTable(frames));
  if (stages.length > 0) {
    const lines = stages.map(({ scene, count, ms }) => [
      scene,
      count.toLocaleString("en"),
      ...Object.values(ms).map((time) => time.toFixed(2)),
    ]);
    sections.push(
      "### Stages",
      "Milliseconds per frame, on wasm.",
      table(["scene", "bodies", ...Object.keys(stages[0].ms)], lines),
    );
  }
  if (rows.length > 0) {
    const lines = rows.map(({ name, value, unit, against }) => [
      name,
      `${figure(value)} ${unit}`,
      against ? `${against.name}: ${figure(against.value)} ${unit}` : "",
      against ? `${Number((value / against.value).toPrecision(3))}×` : "",
    ]);
    sections.push("### Operations", table(["operation", "graze2d", "compared with", "ours ÷ that"], lines));
  }
  if (comparisons.length > 0) sections.push(`### Against ${comparisons[0].commit}`, comparisonTable(comparisons));
  return `${sections.join("\n\n")}\n`;
}

/** A panel of bars for each of the first four scenes at 100,000 bodies. */
export function chart({ frames }: Results): string {
  const panels = frames.filter(({ count }) => count === 100_000).slice(0, 4);
  const marks = panels.flatMap(({ scene, ms }, panel) => {
    const [left, top] = [20 + (panel % 2) * 440, 30 + (panel >> 1) * 230];
    const times = Object.entries(ms) as [ContenderName, number][];
    const perMs = 220 / Math.max(...times.map(([, time]) => time));
    const bars = times.map(([name, time], i) => {
      const y = top + 22 + i * 21;
      const colour = name === "wasm" ? "#d9480f" : CONTENDERS[name].isPeer ? "#adb5bd" : "#f3a683";
      const width = Math.max(time * perMs, 1);
      return `<text x="${left + 140}" y="${y}" text-anchor="end">${CONTENDERS[name].label}</text><rect x="${left + 148}" y="${y - 12}" width="${width.toFixed(1)}" height="15" fill="${colour}"/><text x="${(left + 153 + width).toFixed(1)}" y="${y}">${figure(time)}</text>`;
    });
    return [`<text x="${left}" y="${top}" font-weight="bold">${scene}: ms per frame, 100,000 bodies</text>`, ...bars];
  });
  const frame =
    'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 480" font-family="sans-serif" font-size="12" fill="#212529"';
  return `<svg ${frame}>\n<title>Milliseconds per frame</title>\n<rect width="900" height="480" fill="#fff"/>\n${marks.join("\n")}\n</svg>\n`;
}
