import { type Character, HitKind } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { checkBits, checkBoolean, checkCoordinate, checkFinite, checkOptions, checkOut, checkOutList } from "../check";
import { type Hit, hitAt, hitCount, hitsByDistance, readHit } from "../query/hit";
import type { Heap } from "../store/heap";
import { type MoveOptions, type TurnOptions, writeCharacter, writeResponse } from "./options";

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
  const { hits, sensors } = move;
  let count = 0;
  let anySensor = false;
  let floor: Hit | null = null;
  for (let i = 0; i < hitCount(heap); i++) {
    const row = hitAt(heap, i);
    if (heap.view(row).kind === HitKind.Surface) hits[count] = readHit(heap, row, hits[count++]);
    else if (heap.view(row).kind === HitKind.Floor) floor = readHit(heap, row, move.floor);
    else anySensor = true;
  }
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
  const mask = maskOf(state, id, options);
  const result = checkMove(out);
  const { heap } = state;
  const response = writeResponse(heap, options);
  const character = writeCharacter(heap, options);
  if (character) heap.view(response).character = character;
  const dropThrough = options.dropThrough !== undefined && checkBoolean(options.dropThrough, "options.dropThrough");
  heap.run("move", (kernel) => kernel.move(heap.slots.plan, heap.slots.hits, id, mask, dx, dy, response, dropThrough));
  readMove(heap, result);
  if (character) classifyHits(heap, character, result);
  return result;
}

/** @internal */
export function turn(state: WorldState, id: number, angle: number, given?: TurnOptions, out?: Move): Move {
  state.checkBody(id, "turn");
  checkFinite(checkFinite(angle, "turn: angle", id) + state.bodies.angle(id), "turn: the new angle", id);
  const mask = maskOf(state, id, checkOptions(given, "turn: options"));
  const result = checkMove(out);
  const { heap } = state;
  heap.run("turn", (kernel) => kernel.turn(heap.slots.plan, heap.slots.hits, id, mask, angle));
  return readMove(heap, result);
}
