import { HitKind, Motion, Hit as Row, Scratch } from "../../assembly/layout";
import { checkBits, checkBoolean, checkCoordinate, checkFinite, checkOptions, checkOut, checkOutList } from "../check";
import { byDistance, type Hit, hitAt, hitCount, readHit, sortedRows } from "../query/hit";
import type { Heap } from "../store/heap";
import type { WorldState } from "../world/state";
import { type MoveOptions, type TurnOptions, useCharacter, useResponse } from "./options";

/** What came of a `move` or a `turn`. */
export interface Move {
  /** The new pose. */
  x: number;
  y: number;
  angle: number;
  /** The whole step as the surfaces redirected it: next frame's step. 0 after a stop, or a turn. */
  nextDx: number;
  nextDy: number;
  /** The surfaces met, in order. */
  hits: Hit[];
  /** The ids of the sensors that the body was in at any time on its way, in the order met. */
  sensors: number[];
  /** With `up`: whether it ends standing on a floor, and whether it ran into a wall or a ceiling. */
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  /** What it stands on, or null. */
  floor: Hit | null;
}

function checkMove(out: Move | undefined): Move {
  if (out === undefined)
    return {
      x: 0.5,
      y: 0.5,
      angle: 0.5,
      nextDx: 0.5,
      nextDy: 0.5,
      hits: [],
      sensors: [],
      onFloor: false,
      onWall: false,
      onCeiling: false,
      floor: null,
    };
  checkOut(out, "out");
  out.hits = checkOutList(out.hits, "out.hits");
  out.sensors = checkOutList(out.sensors, "out.sensors");
  return out;
}

function maskOf(state: WorldState, id: number, { mask }: TurnOptions): number {
  return mask === undefined ? state.bodies.mask(id) : checkBits(mask, "options.mask", id);
}

function classifyHits(heap: Heap, move: Move): void {
  const upX = heap.number(Scratch.Moving + Motion.UpX);
  const upY = heap.number(Scratch.Moving + Motion.UpY);
  const floorCos = heap.number(Scratch.Moving + Motion.FloorCos);
  move.onFloor = move.floor !== null;
  move.onWall = false;
  move.onCeiling = false;
  if (upX === 0 && upY === 0) return;
  for (const { normalX, normalY } of move.hits) {
    const level = normalX * upX + normalY * upY;
    if (level <= -floorCos) move.onCeiling = true;
    else if (level < floorCos) move.onWall = true;
  }
}

function readMove({ heap, bodies }: WorldState, id: number, move: Move): Move {
  move.x = bodies.x(id);
  move.y = bodies.y(id);
  move.angle = bodies.angle(id);
  move.nextDx = heap.number(Scratch.Moving + Motion.NextX) + 0;
  move.nextDy = heap.number(Scratch.Moving + Motion.NextY) + 0;
  const { hits, sensors } = move;
  let count = 0;
  let anySensor = false;
  let floor: Hit | null = null;
  for (let i = 0; i < hitCount(heap); i++) {
    const row = hitAt(heap, i);
    if (heap.int(row + Row.Kind) === HitKind.Surface) hits[count] = readHit(heap, row, hits[count++]);
    else if (heap.int(row + Row.Kind) === HitKind.Floor) floor = readHit(heap, row, move.floor);
    else anySensor = true;
  }
  if (hits.length !== count) hits.length = count;
  move.floor = floor;
  classifyHits(heap, move);
  if (sensors.length !== 0) sensors.length = 0;
  if (anySensor) {
    const crossed = sortedRows(heap, HitKind.Sensor, byDistance(heap)).map((row) => heap.int(row + Row.Body));
    for (const sensor of new Set(crossed)) sensors.push(sensor);
  }
  return move;
}

/** @internal */
export function move(state: WorldState, id: number, dx: number, dy: number, given?: MoveOptions, out?: Move): Move {
  state.checkBody(id, "move");
  checkCoordinate(dx, "move: dx", id);
  checkCoordinate(dy, "move: dy", id);
  const options = checkOptions(given, "move: options");
  const mask = maskOf(state, id, options);
  const result = checkMove(out);
  const { heap } = state;
  useResponse(heap, options);
  useCharacter(heap, options);
  const dropThrough = options.dropThrough !== undefined && checkBoolean(options.dropThrough, "options.dropThrough");
  do heap.kernel.moveBody(id, mask, dx, dy, dropThrough);
  while (heap.mustRetry("move"));
  return readMove(state, id, result);
}

/** @internal */
export function turn(state: WorldState, id: number, angle: number, given?: TurnOptions, out?: Move): Move {
  state.checkBody(id, "turn");
  checkFinite(checkFinite(angle, "turn: angle", id) + state.bodies.angle(id), "turn: the new angle", id);
  const mask = maskOf(state, id, checkOptions(given, "turn: options"));
  const result = checkMove(out);
  const { heap } = state;
  do heap.kernel.turnBody(id, mask, angle);
  while (heap.mustRetry("turn"));
  return readMove(state, id, result);
}
