import type { Contender } from "./contender";

/** Each is loaded only in the process that times it. */
export const CONTENDERS = {
  wasm: async () => (await import("./graze")).graze({ backend: "wasm" }),
  ts: async () => (await import("./graze")).graze({ backend: "ts" }),
  flatbush: async () => (await import("./flatbush")).flatbush,
} satisfies Record<string, () => Promise<Contender>>;

export type ContenderName = keyof typeof CONTENDERS;
export const CONTENDER_NAMES = Object.keys(CONTENDERS) as ContenderName[];
