// The tables of docs/benchmarks.md: what they need measured, and how they show it.

import { CONTENDERS, type ContenderName } from "../contenders/index";
import type { GameName } from "../games/games";
import type { GameResult } from "../games/play/race";
import type { RowGroup } from "../rows/index";
import { PROGRAMS } from "../rows/size";
import { SCENE_NAMES, type SceneName } from "../scenes/scenes";
import { meanMs } from "./games";
import { figure, table } from "./markdown";
import type { Results } from "./results";

const GAME_LABELS: Record<GameName, string> = {
  horde: "horde: 20,000 circles among 600 walls",
  "horde-100k": "the horde with 100,000 among 3,000",
  "horde-mixed": "the horde with 2% polygons",
  dungeon: "dungeon: 20,000 circles on a tile map",
  "dungeon-shapes": "the dungeon with boxes and capsules",
  village: "village: 20,000 circles in a detailed level",
  door: "door: 5,000 circles queue at a door",
  crowd: "crowd: 100,000 posed circles are parted",
  ricochet: "ricochet: 100,000 bullets among 3,000 walls",
};
const QUALITY_GAMES: readonly string[] = ["horde", "dungeon", "door"];

export const PUBLISHED_FRAMES: readonly (readonly [SceneName, number])[] = [
  ...[100, 10_000].flatMap((count) => (["circles", "mixed", "level"] as const).map((name) => [name, count] as const)),
  ...SCENE_NAMES.map((name) => [name, 100_000] as const),
  ["circles", 1_000_000],
  ["mixed", 1_000_000],
];

export const PUBLISHED_ROWS: readonly RowGroup[] = [
  "pairs",
  "against-rapier",
  "moving-world",
  "geometry-sight",
  "geometry-editing",
  "threads",
  "size",
];

/** Each has its label on the page, the start of its row's name, and the start of what that is compared with. */
const CALLS = [
  ["`collide` of two polygons that turn", "`collide` over 64 polygons that turn", "SAT.js"],
  ["`collide` of two circles", "`collide` over 64 circles", "SAT.js"],
  ["`raycast` among 100,000 bodies", "raycast, among", "Rapier"],
  ["`move` of a character among 100,000", "move with `up`", "Rapier"],
  ["`detectSwept` of 5,000 shots and 20,000 enemies", "shooter", "Rapier"],
  ["`visibility` among 100 edges", "`visibility` among 100 edges", "visibility-polygon"],
  ["`subtract` from hills of 700 vertices", "a crater in hills of 700 ", "clipper2-wasm"],
  ["`subtract` from hills of 7,000 vertices", "a crater in hills of 7,000", "clipper2-wasm"],
  ["`subtract` from a round island of 700", "a crater in an island of 700 ", "clipper2-wasm"],
];

/** Each has its label on the page, and the start of its row's name. */
const THREADED = [
  ["detection of 1,000 circles", "a frame of 1,000 circles, on two"],
  ["detection of 10,000 mixed bodies", "a frame of 10,000 mixed bodies, on two"],
  ["detection of 100,000 polygons", "a frame of 100,000 polygons, on two"],
  ["detection of 1,000,000 circles", "a frame of 1,000,000 circles, on two"],
  ["the horde with 100,000", "a frame of horde-100k, on two"],
  ["ricochet", "`moveAll` in ricochet, on two"],
];

function rowOf({ rows }: Results, start: string, other: string = ""): Results["rows"][number] {
  const row = rows.find(({ name, against }) => name.startsWith(start) && (against?.name ?? "").startsWith(other));
  if (!row) throw new Error(`No row starts with "${start}".`);
  return row;
}

function gameTable(games: readonly GameResult[]): string {
  const ours: ContenderName[] = ["wasm", "scalar", "ts", "baseline"];
  const lines = games.map(({ game, runs }) => {
    const times = new Map(runs.map(({ contender, turns }) => [contender, figure(meanMs(turns.flat()))]));
    const peer = [...times.keys()].find((name) => CONTENDERS[name].isPeer);
    const peerCell = peer ? `${times.get(peer)} (${CONTENDERS[peer].label})` : "";
    return [GAME_LABELS[game], ...ours.map((name) => times.get(name) ?? ""), peerCell];
  });
  return table(["game", ...ours.map((name) => CONTENDERS[name].label), "fastest other library"], lines);
}

function qualityTable(games: readonly GameResult[]): string {
  const names: ContenderName[] = ["wasm", "baseline", "rapier"];
  const cell = ({ runs }: GameResult, name: ContenderName): string => {
    const overlaps = runs.find(({ contender }) => contender === name)?.quality.overlaps;
    return overlaps ? `${figure(overlaps.mean)} (${figure(overlaps.deepest)})` : "";
  };
  const lines = games
    .filter(({ game }) => QUALITY_GAMES.includes(game))
    .map((result) => [result.game, ...names.map((name) => cell(result, name))]);
  return table(["overlap in", ...names.map((name) => CONTENDERS[name].label)], lines);
}

function detectionTable(frames: Results["frames"]): string {
  const names = (Object.keys(CONTENDERS) as ContenderName[]).filter((name) => frames.some(({ ms }) => name in ms));
  const lines = frames.map(({ scene, count, ms, notes }) => [
    scene,
    count.toLocaleString("en"),
    ...names.map((name) => (ms[name] ? figure(ms[name].value) : name in notes ? "failed" : "")),
  ]);
  return table(["scene", "bodies", ...names.map((name) => CONTENDERS[name].label)], lines);
}

function callTable(results: Results): string {
  const lines = CALLS.map(([label, start, other]) => {
    const { value, unit, against } = rowOf(results, start, other);
    return [label, `${figure(value)} ${unit}`, `${figure(against?.value as number)} ${unit} (${other})`];
  });
  return table(["single call", "graze2d", "other library"], lines);
}

/** It gives only ratios, since the times on one thread stand in other tables. */
function threadTable(results: Results): string {
  const lines = THREADED.map(([label, start]) => {
    const { value, against } = rowOf(results, start);
    return [label, ((against?.value as number) / value).toFixed(2)];
  });
  return table(["work", "speed-up on two threads"], lines);
}

function sizeTable(results: Results): string {
  const cells = (name: string): string[] =>
    ["download", "start-up"].map((what) => figure(rowOf(results, `${what} of ${name}`).value));
  const lines = Object.keys(PROGRAMS).map((name) => [name, ...cells(name)]);
  return table(["package", "download, kB", "start-up, ms"], lines);
}

export function pageTables(results: Results): string[] {
  return [
    gameTable(results.games),
    qualityTable(results.games),
    detectionTable(results.frames),
    callTable(results),
    threadTable(results),
    sizeTable(results),
  ];
}
