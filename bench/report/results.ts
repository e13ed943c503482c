import type { Comparison } from "../against/race";
import type { FrameResult } from "../detection/race";
import type { GameResult } from "../games/play/race";
import type { Row } from "../rows/row";

export interface Results {
  readonly machine: string;
  readonly games: GameResult[];
  readonly frames: FrameResult[];
  readonly stages: { scene: string; count: number; ms: Record<string, number> }[];
  readonly rows: (Row & { readonly group: string })[];
  readonly comparisons: Comparison[];
}
