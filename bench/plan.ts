// Turns the options into tasks, each of which adds to the results.

import type { Backend } from "../dist/index.js";
import { againstTasks } from "./against/race";
import { OPERATION_NAMES } from "./against/workloads";
import { CONTENDER_NAMES, type ContenderName } from "./contenders/index";
import { raceScene, SIZES } from "./detection/race";
import { framesOf, GAME_NAMES, type GameName } from "./games/games";
import { type Entrant, entrantsOf, raceGame } from "./games/play/race";
import { resolveCommit } from "./measure/checkout";
import { isolated } from "./measure/isolate";
import type { Task } from "./measure/task";
import { buildVariant } from "./measure/variants";
import type { Options } from "./options";
import { PUBLISHED_FRAMES, PUBLISHED_ROWS } from "./report/page";
import type { Results } from "./report/results";
import { ROW_NAMES, ROWS, type RowGroup } from "./rows/index";
import type { Row } from "./rows/row";
import { SCENE_NAMES, type SceneName } from "./scenes/scenes";

const BACKENDS: Backend[] = ["wasm", "ts"];
const BUILD_SCALAR: Task = ["building without SIMD", () => buildVariant("scalar")];

function gameTask(game: GameName, entrants: Entrant[], { frames }: Options, results: Results): Task {
  return [game, async () => results.games.push(await raceGame(game, entrants, frames ?? framesOf(game)))];
}

function sceneTask(scene: SceneName, count: number, contenders: ContenderName[], results: Results): Task {
  return [`${scene}, ${count}`, async () => results.frames.push(await raceScene(scene, count, contenders))];
}

function rowTasks(group: RowGroup, results: Results): Task[] {
  const file = `rows/${group.replace(/^(cliffs|geometry)-/, "$1/")}`;
  return ROWS[group].map((name) => [
    name,
    async () => results.rows.push(...(await isolated<Row[]>(file, name)).map((row) => ({ ...row, group }))),
  ]);
}

function planPage(options: Options, results: Results): Task[] {
  const shownIn = (game: GameName): Entrant[] => entrantsOf(game).filter(({ contender }) => contender !== "split");
  return [
    BUILD_SCALAR,
    ...GAME_NAMES.map((game) => gameTask(game, shownIn(game), options, results)),
    ...PUBLISHED_FRAMES.map(([scene, count]) => sceneTask(scene, count, CONTENDER_NAMES, results)),
    ...PUBLISHED_ROWS.flatMap((group) => rowTasks(group, results)),
  ];
}

function planAgainst(commit: string, options: Options, results: Results): Task[] {
  const { games, scenes, sizes, operations, contenders } = options;
  const runsAll = !(games || scenes || sizes || operations);
  const frames = (sizes ?? [100_000]).flatMap((count) => (scenes ?? SCENE_NAMES).map((scene) => ({ scene, count })));
  const subjects = [
    ...(runsAll || scenes || sizes ? frames : []),
    ...(operations ?? (runsAll ? OPERATION_NAMES : [])).map((operation) => ({ operation })),
  ];
  const backends = BACKENDS.filter((backend) => contenders?.includes(backend) ?? true);
  if (subjects.length > 0 && contenders && backends.length < contenders.length)
    throw new Error("Only wasm and ts race a commit on scenes and operations.");

  const tasks = againstTasks(commit, subjects, backends, results.comparisons);
  if (contenders?.includes("scalar")) tasks.push(BUILD_SCALAR);
  for (const game of games ?? (runsAll ? GAME_NAMES : [])) {
    const entrants = entrantsOf(game, contenders ?? ["split", "baseline"]).flatMap((entrant) =>
      BACKENDS.includes(entrant.contender as Backend) ? [entrant, { ...entrant, commit }] : entrant,
    );
    tasks.push(gameTask(game, entrants, options, results));
  }
  return tasks;
}

export function plan(options: Options, results: Results): Task[] {
  if (options.against !== undefined) return planAgainst(resolveCommit(options.against), options, results);
  if (options.publish) return planPage(options, results);
  const { games, scenes, sizes, contenders, rows, profile } = options;
  const runsAll = !(games || scenes || sizes || contenders || rows || profile);
  const racesScenes = runsAll || (!profile && (scenes || sizes || (contenders && !games)));

  const tasks: Task[] = [];
  if ((games || racesScenes) && (contenders?.includes("scalar") ?? true)) tasks.push(BUILD_SCALAR);
  for (const game of games ?? (runsAll ? GAME_NAMES : []))
    tasks.push(gameTask(game, entrantsOf(game, contenders), options, results));
  for (const count of racesScenes ? (sizes ?? SIZES) : []) {
    for (const scene of scenes ?? SCENE_NAMES)
      tasks.push(sceneTask(scene, count, contenders ?? CONTENDER_NAMES, results));
  }
  if (runsAll || profile) {
    tasks.push(["building with stages", () => buildVariant("staged")]);
    for (const count of sizes ?? [100_000, 1_000_000]) {
      for (const scene of scenes ?? SCENE_NAMES.slice(0, 4)) {
        tasks.push([
          `stages of ${scene}`,
          async () =>
            results.stages.push({ scene, count, ms: await isolated("detection/profile", "profile", scene, count) }),
        ]);
      }
    }
  }
  for (const group of rows ?? (runsAll ? ROW_NAMES : [])) tasks.push(...rowTasks(group, results));
  return tasks;
}
