import { inCall } from "../call";
import { CollisionError } from "../errors";
import type { Backend } from "../types";
import type { Machine } from "./machine";
import { TsMachine } from "./ts";
import { WasmMachine } from "./wasm";

/** A browser page gets only about 125 wasm memories, so a few small ones are kept for reuse. */
const spares: Machine[] = [];
const MOST_SPARES = 16;
const LARGEST_SPARE_BYTES = 4 << 20;

/**
 * An engine collects all garbage before it refuses a memory, which can take a second. So after a refusal, "auto" makes
 * this many worlds without asking, and four times as many after each further one.
 */
const FIRST_PAUSE = 64;
const LONGEST_PAUSE = 16384;
let pause = FIRST_PAUSE;
let pauseLeft = 0;

function endPause(): void {
  pause = FIRST_PAUSE;
  pauseLeft = 0;
}

function unavailable(problem: string, options?: { cause: unknown }): CollisionError {
  const remedy = HAS_TS_BACKEND ? '"auto" falls back to TypeScript' : 'only the entry "graze2d" has the TS back end';
  return new CollisionError("BACKEND_UNAVAILABLE", inCall(`${problem}; ${remedy}`), options);
}

export function openMachine(backend: Backend | "auto"): Machine {
  if (backend === "ts") {
    if (HAS_TS_BACKEND) return new TsMachine();
    throw unavailable('backend "ts" is not in "graze2d/wasm"');
  }
  const spare = spares.pop();
  if (spare) return spare;
  if (HAS_TS_BACKEND && backend === "auto" && pauseLeft > 0) {
    pauseLeft--;
    return new TsMachine();
  }
  try {
    const machine = new WasmMachine();
    endPause();
    return machine;
  } catch (cause) {
    pauseLeft = pause;
    pause = Math.min(4 * pause, LONGEST_PAUSE);
    if (HAS_TS_BACKEND && backend === "auto") return new TsMachine();
    throw unavailable(`backend "wasm" can't start here (${cause})`, { cause });
  }
}

export function closeMachine(machine: Machine): void {
  machine.detach?.();
  if (!(machine instanceof WasmMachine)) return;
  if (machine.views.u8.length <= LARGEST_SPARE_BYTES && spares.length < MOST_SPARES) spares.push(machine);
  else endPause();
}
