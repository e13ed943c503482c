import type { ContenderName } from "../contenders/index";
import type { GameResult } from "../games/race";
import type { Row } from "../rows/row";
import type { Sample } from "../timing";

export interface FrameResult {
  readonly scene: string;
  readonly count: number;
  readonly ms: Partial<Record<ContenderName, Sample>>;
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
  readonly games: GameResult[];
  readonly frames: FrameResult[];
  readonly stages: { scene: string; count: number; ms: Record<string, number> }[];
  readonly rows: (Row & { readonly group: string })[];
  readonly comparisons: Comparison[];
}
