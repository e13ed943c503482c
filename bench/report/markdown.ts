import type { Sample } from "../measure/timing";

export interface Section {
  readonly heading: string;
  readonly text: string;
}

export function figure(value: number): string {
  return Number(value.toPrecision(value < 1 ? 2 : 3)).toLocaleString("en", { maximumFractionDigits: 5 });
}

/** A value, followed by its spread where it has one. */
export function sampleText({ value, spread }: Sample, unit: string = ""): string {
  return `${figure(value)}${unit}${spread ? ` [${spread.map(figure).join("–")}]` : ""}`;
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function section(heading: string, ...paragraphs: string[]): Section {
  return { heading, text: paragraphs.join("\n\n").trim() };
}

export function markdown(machine: string, sections: readonly Section[]): string {
  return `${[`Measured on ${machine}.`, ...sections.map(({ heading, text }) => `### ${heading}\n\n${text}`)].join("\n\n")}\n`;
}
