import { type Character, HitKind } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { checkBits, checkBoolean, checkCoordinate, checkFinite, checkOptions, checkOut, checkOutList } from "../check";
import { type Hit, hitAt, hitCount, hitsByDistance, readHit } from "../query/hit";
import type { Heap } from "../store/heap";
import {
  type ArgumentNames,
  argumentNames,
  type MoveOptions,
  type TurnOptions,
  writeCharacter,
  writeResponse,
} from "./options";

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
  /** The solid bodies that it started in, by id. Each has its deepest contact, with the depth as `distance`. */
  overlaps: Hit[];
  /** Whether it still overlaps something solid at the end. */
  squeezed: boolean;
  /** With `up`: whether it ends standing on a floor, and whether it ran into a wall or a ceiling. */
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  /** What it stands on, or null. */
  floor: Hit | null;
}

const MOVE = /* @__PURE__ */ argumentNames("move");
const TURN = /* @__PURE__ */ argumentNames("turn");

function checkMove(out: Move | undefined, names: ArgumentNames): Move {
  if (out === undefined)
    return {
      x: 0.5,
      y: 0.5,
      angle: 0.5,
      nextDx: 0.5,
      nextDy: 0.5,
      hits: [],
      sensors: [],
      overlaps: [],
      squeezed: false,
      onFloor: false,
      onWall: false,
      onCeiling: false,
      floor: null,
    };
  checkOut(out, names.out);
  out.hits = checkOutList(out.hits, names.hits);
  out.sensors = checkOutList(out.sensors, names.sensors);
  out.overlaps = checkOutList(out.overlaps, names.overlaps);
  return out;
}

function maskOf(state: WorldState, id: number, { mask }: TurnOptions, names: ArgumentNames): number {
  return mask === undefined ? state.bodies.mask(id) : checkBits(mask, names.mask, id);
}

function classifyHits(heap: Heap, character: Character, move: Move): void {
  const floorCos = heap.view(character).floorCos;
  for (const { normalX, normalY } of move.hits) {
    const level = normalX * heap.view(character).upX + normalY * heap.view(character).upY;
    if (level <= -floorCos) move.onCeiling = true;
    else if (level < floorCos) move.onWall = true;
  }
}

function readMove(heap: Heap, move: Move): Move {
  const { plan } = heap.slots;
  move.x = heap.view(plan).x;
  move.y = heap.view(plan).y;
  move.angle = heap.view(plan).angle;
  move.nextDx = heap.view(plan).nextDx;
  move.nextDy = heap.view(plan).nextDy;
  move.squeezed = Boolean(heap.view(plan).isSqueezed);
  const { hits, sensors, overlaps } = move;
  let count = 0;
  let overlapCount = 0;
  let anySensor = false;
  let floor: Hit | null = null;
  for (let i = 0; i < hitCount(heap); i++) {
    const row = hitAt(heap, i);
    if (heap.view(row).kind === HitKind.Surface) hits[count] = readHit(heap, row, hits[count++]);
    else if (heap.view(row).kind === HitKind.Floor) floor = readHit(heap, row, move.floor);
    else if (heap.view(row).kind === HitKind.Overlap)
      overlaps[overlapCount] = readHit(heap, row, overlaps[overlapCount++]);
    else anySensor = true;
  }
  if (overlaps.length !== overlapCount) overlaps.length = overlapCount;
  if (hits.length !== count) hits.length = count;
  move.floor = floor;
  move.onFloor = floor !== null;
  move.onWall = false;
  move.onCeiling = false;
  if (sensors.length !== 0) sensors.length = 0;
  if (anySensor) {
    const crossed = hitsByDistance(heap, HitKind.Sensor).map((row) => heap.view(row).body);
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
  const mask = maskOf(state, id, options, MOVE);
  const result = checkMove(out, MOVE);
  const { heap } = state;
  const response = writeResponse(heap, options, MOVE);
  const character = writeCharacter(heap, options);
  if (character) heap.view(response).character = character;
  const dropThrough =
    options.dropThrough !== undefined && checkBoolean(options.dropThrough, "move: options.dropThrough");
  heap.run("move", (kernel) => kernel.move(heap.slots.plan, heap.slots.hits, id, mask, dx, dy, response, dropThrough));
  readMove(heap, result);
  if (character) classifyHits(heap, character, result);
  return result;
}

/** @internal */
export function turn(state: WorldState, id: number, angle: number, given?: TurnOptions, out?: Move): Move {
  state.checkBody(id, "turn");
  checkFinite(checkFinite(angle, "turn: angle", id) + state.bodies.angle(id), "turn: the new angle", id);
  const options = checkOptions(given, "turn: options");
  const mask = maskOf(state, id, options, TURN);
  const frees = options.free === undefined || checkBoolean(options.free, TURN.free);
  const result = checkMove(out, TURN);
  const { heap } = state;
  heap.run("turn", (kernel) => kernel.turn(heap.slots.plan, heap.slots.hits, id, mask, angle, frees));
  return readMove(heap, result);
}
