// The command line.

import { parseArgs } from "node:util";
import { OPERATION_NAMES, type OperationName } from "./against/workloads";
import { CONTENDER_NAMES, type ContenderName } from "./contenders/index";
import { SIZES } from "./detection/race";
import { GAME_NAMES, type GameName } from "./games/games";
import { ROW_NAMES, type RowGroup } from "./rows/index";
import { SCENE_NAMES, type SceneName } from "./scenes/scenes";

export const USAGE = `Usage: npm run bench -- [options]      With no filter, runs everything. Lists take commas, or "all".
  --game       ${GAME_NAMES.join(",")}
  --frames N   play this many frames of each game, and not its whole run
  --scene      ${SCENE_NAMES.join(",")}
  --size       ${SIZES.join(",")} or any other
  --contender  ${CONTENDER_NAMES.join(",")}
  --rows       ${ROW_NAMES.join(",")}
  --profile    where the time of detect() goes, stage by stage
  --against REF  race this build with a commit's. It takes --game, --scene, --size, --contender and:
  --operation  ${OPERATION_NAMES.join(",")}
  --json FILE  also write the results as JSON
  --publish    measure what docs/benchmarks.md shows, and rewrite its tables, its chart and the README's tables`;

/** A list is undefined if it was not given. */
export interface Options {
  readonly games?: GameName[];
  readonly frames?: number;
  readonly scenes?: SceneName[];
  readonly sizes?: number[];
  readonly contenders?: ContenderName[];
  readonly rows?: readonly RowGroup[];
  readonly operations?: OperationName[];
  readonly against?: string;
  readonly json?: string;
  readonly profile?: boolean;
  readonly publish?: boolean;
  readonly help?: boolean;
}

function chosen<T extends string>(list: string | undefined, all: readonly T[]): T[] | undefined {
  const names = list === "all" ? [...all] : (list?.split(",") as T[] | undefined);
  const unknown = names?.find((name) => !all.includes(name));
  if (unknown !== undefined) throw new Error(`There is no "${unknown}".`);
  return names;
}

function positiveInteger(text: string, option: string): number {
  const value = Number(text);
  if (!Number.isInteger(value) || value < 1) throw new Error(`--${option} takes positive integers, got "${text}".`);
  return value;
}

function checkCombination({
  against,
  rows,
  profile,
  publish,
  operations,
  frames,
  games,
  scenes,
  contenders,
  sizes,
}: Options): void {
  if (against !== undefined && (rows || profile || publish))
    throw new Error("--against does not go with --rows, --profile or --publish.");
  if (against === undefined && operations) throw new Error("--operation goes with --against.");
  if (frames && !games) throw new Error("--frames goes with --game.");
  if (publish && (games || scenes || sizes || contenders || rows || profile))
    throw new Error("--publish takes all its figures from one run, so it goes with no filter.");
}

export function readOptions(): Options {
  const text = { type: "string" } as const;
  const flag = { type: "boolean" } as const;
  const { game, frames, scene, size, contender, rows, operation, ...rest } = parseArgs({
    options: {
      game: text,
      frames: text,
      scene: text,
      size: text,
      contender: text,
      rows: text,
      against: text,
      operation: text,
      json: text,
      profile: flag,
      publish: flag,
      help: flag,
    },
  }).values;
  const options: Options = {
    ...rest,
    games: chosen(game, GAME_NAMES),
    frames: frames === undefined ? undefined : positiveInteger(frames, "frames"),
    scenes: chosen(scene, SCENE_NAMES),
    sizes: size === "all" ? SIZES : size?.split(",").map((count) => positiveInteger(count, "size")),
    contenders: chosen(contender, CONTENDER_NAMES),
    rows: chosen(rows, ROW_NAMES),
    operations: chosen(operation, OPERATION_NAMES),
  };
  checkCombination(options);
  return options;
}
