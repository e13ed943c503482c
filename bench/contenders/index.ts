import { useVariant } from "../measure/variants";
import type { SceneName } from "../scenes/scenes";
import type { Contender } from "./contender";

interface Entry {
  readonly label: string;
  /** Runs only in the process that times it. */
  load(): Promise<Contender>;
  readonly isPeer?: boolean;
  /** It works in f32, so shallow contacts may differ. */
  readonly isCoarse?: boolean;
  readonly scenes?: readonly SceneName[];
}

const graze = async (backend: "wasm" | "ts"): Promise<Contender> => (await import("./graze")).graze({ backend });

const ENTRIES = {
  wasm: { label: "graze2d", load: () => graze("wasm") },
  split: { label: "graze2d without step", scenes: [], load: () => graze("wasm") },
  scalar: {
    label: "no SIMD",
    load() {
      useVariant("scalar");
      return graze("wasm");
    },
  },
  ts: { label: "TS back end", load: () => graze("ts") },
  baseline: {
    label: "hand-tuned TS",
    scenes: ["circles", "boxes", "polygons", "mixed"],
    load: async () => (await import("./baseline")).baseline,
  },
  flatbush: { label: "Flatbush + SAT.js", isPeer: true, load: async () => (await import("./flatbush")).flatbush },
  "box-intersect": {
    label: "box-intersect + SAT.js",
    isPeer: true,
    load: async () => (await import("./box-intersect")).boxIntersect,
  },
  check2d: { label: "check2d", isPeer: true, load: async () => (await import("./check2d")).check2d },
  rapier: { label: "Rapier", isPeer: true, isCoarse: true, load: async () => (await import("./rapier")).rapier },
  box2d: { label: "Box2D", isPeer: true, isCoarse: true, load: async () => (await import("./box2d")).box2d },
} satisfies Record<string, Entry>;

export type ContenderName = keyof typeof ENTRIES;
export const CONTENDERS: Record<ContenderName, Entry> = ENTRIES;
export const CONTENDER_NAMES = Object.keys(CONTENDERS) as ContenderName[];
