// The frame times of the two back ends, as bars with a legend.

import type { Backend } from "graze2d";
import { COLORS } from "./example";

const LEGEND = { wasm: ["WebAssembly", COLORS.prop], ts: ["TypeScript", COLORS.other] };
const BACKENDS = ["wasm", "ts"] as const;

export class Times {
  readonly element: HTMLElement = Object.assign(document.createElement("div"), { id: "times" });
  #samples: Record<Backend, number[]> = { wasm: [], ts: [] };

  constructor(private readonly hasWasm: boolean) {}

  add(backend: Backend, ms: number): void {
    this.#samples[backend].push(ms);
  }

  /** Shows the median of each back end's frames since the last call. */
  show(): void {
    const medians = BACKENDS.map((backend) => {
      const sorted = this.#samples[backend].sort((a, b) => a - b);
      return sorted.at(sorted.length >> 1);
    });
    const longest = Math.max(...medians.map((ms) => ms ?? 0)) || 1;
    const rows = BACKENDS.map((backend, i) => {
      const [name, color] = LEGEND[backend];
      const absence = backend === "wasm" && !this.hasWasm ? "unavailable" : "off";
      return `
        <span style="color: ${color}">■ ${name}</span>
        <span>${medians[i] === undefined ? absence : `${medians[i].toFixed(1)} ms`}</span>
        <span class="bar" style="color: ${color}; width: ${(100 * (medians[i] ?? 0)) / longest}%"></span>`;
    });
    this.element.innerHTML = rows.join("");
    this.#samples = { wasm: [], ts: [] };
  }
}
