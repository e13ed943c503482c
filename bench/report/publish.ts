// Writes one run's figures into the manual.

import { readFileSync, writeFileSync } from "node:fs";
import { chart } from "./chart";
import { pageTables } from "./page";
import type { Results } from "./results";

const PAGES = ["../../docs/benchmarks.md", "../../README.md"].map((path) => new URL(path, import.meta.url));
const CHART = new URL("../../docs/benchmarks.svg", import.meta.url);

/** A table is known by the first cell of its header. */
const firstCellOf = (table: string): string => table.split("|")[1].trim();

/** It replaces the tables, and the name of the machine. The rest of the text is left alone. */
export function publish(results: Results): void {
  const tables = new Map(pageTables(results).map((table) => [firstCellOf(table), `${table}\n`]));
  for (const page of PAGES) {
    const text = readFileSync(page, "utf8")
      .replace(/(^\|.*\n)+/gm, (old) => tables.get(firstCellOf(old)) ?? old)
      .replace(/(?<=one run on ).*(?=\.$)/m, results.machine);
    writeFileSync(page, text);
  }
  writeFileSync(CHART, chart(results));
}
