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

export function openMachine(backend: Backend | "auto"): Machine {
  if (backend === "ts") return new TsMachine();
  try {
    return spares.pop() ?? new WasmMachine();
  } catch (cause) {
    if (backend === "auto") return new TsMachine();
    throw new CollisionError(
      "BACKEND_UNAVAILABLE",
      inCall(`backend "wasm" can't start here (${cause}); "auto" falls back to TypeScript`),
      { cause },
    );
  }
}

export function closeMachine(machine: Machine): void {
  const isSmall = machine.views.u8.length <= LARGEST_SPARE_BYTES;
  if (machine.backend === "wasm" && isSmall && spares.length < MOST_SPARES) spares.push(machine);
}
