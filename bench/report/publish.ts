// Rewrites in docs/ what a run measured, and keeps the rest.

import { readFileSync, writeFileSync } from "node:fs";
import { SIZES } from "../detection/race";
import { GAME_NAMES } from "../games/games";
import { ROW_NAMES } from "../rows/index";
import { chart } from "./chart";
import { gameHeading } from "./games";
import { markdown } from "./markdown";
import type { Results } from "./results";
import { framesHeading, rowsHeading, STAGES_HEADING, sectionsOf } from "./sections";

const PAGE = new URL("../../docs/benchmarks.md", import.meta.url);
const CHART = new URL("../../docs/benchmarks.svg", import.meta.url);
const ORDER = [
  ...GAME_NAMES.map(gameHeading),
  ...SIZES.map(framesHeading),
  STAGES_HEADING,
  ...ROW_NAMES.map(rowsHeading),
];

export function publish(results: Results): void {
  const [method, published] = readFileSync(PAGE, "utf8").split("## Results");
  const texts = new Map<string, string>();
  for (const part of published.split("\n### ").slice(1)) {
    const [heading, ...lines] = part.split("\n");
    texts.set(heading, lines.join("\n").trim());
  }
  const measured = sectionsOf(results);
  const keepsAny = [...texts.keys()].some((kept) => !measured.some(({ heading }) => heading === kept));
  const machine = (keepsAny && /Measured on (.*)\./.exec(published)?.[1]) || results.machine;
  const note = machine === results.machine ? "" : `This section was measured on ${results.machine}.\n\n`;
  for (const { heading, text } of measured) texts.set(heading, note + text);
  // A section that the benchmark does not write stays at the end, until all that it does write are there.
  const headings = ORDER.every((heading) => texts.has(heading)) ? ORDER : [...new Set([...ORDER, ...texts.keys()])];
  const sections = headings
    .filter((heading) => texts.has(heading))
    .map((heading) => ({ heading, text: texts.get(heading) as string }));
  writeFileSync(PAGE, `${method}## Results\n\n${markdown(machine, sections)}`);
  if (results.games.length > 0 || results.frames.some(({ count }) => count === 100_000))
    writeFileSync(CHART, chart(results, readFileSync(CHART, "utf8")));
}
