import { type Character, HitKind } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { namedError, unwritable } from "../call";
import { checkBits, checkBoolean, checkCoordinate, checkFinite, checkOptions, checkOut, checkOutList } from "../check";
import { CollisionError } from "../errors";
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
      overlaps: [],
      squeezed: false,
      onFloor: false,
      onWall: false,
      onCeiling: false,
      floor: null,
    };
  try {
    checkOut(out, "out");
    checkOutList(out.hits, "out.hits");
    checkOutList(out.sensors, "out.sensors");
    checkOutList(out.overlaps, "out.overlaps");
  } catch (error) {
    throw namedError(error);
  }
  return out;
}

function maskOf(state: WorldState, id: number, { mask }: TurnOptions, what: string): number {
  return mask === undefined ? state.bodies.mask(id) : checkBits(mask, what, id);
}

function classifyHits(heap: Heap, character: Character, move: Move): void {
  const floorCos = heap.view(character).floorCos;
  for (const { normalX, normalY } of move.hits) {
    const level = normalX * heap.view(character).upX + normalY * heap.view(character).upY;
    if (level <= -floorCos) move.onCeiling = true;
    else if (level < floorCos) move.onWall = true;
  }
}

/** This comes before the body is moved, since it fails if `move` is the user's, and can't be written to. */
function readMove(heap: Heap, move: Move, character?: Character): void {
  try {
    readPlan(heap, move);
    readHits(heap, move);
    if (character) classifyHits(heap, character, move);
  } catch (cause) {
    throw cause instanceof CollisionError ? cause : unwritable(cause);
  }
}

function readPlan(heap: Heap, move: Move): void {
  const { plan } = heap.slots;
  move.x = heap.view(plan).x;
  move.y = heap.view(plan).y;
  move.angle = heap.view(plan).angle;
  move.nextDx = heap.view(plan).nextDx;
  move.nextDy = heap.view(plan).nextDy;
  move.squeezed = Boolean(heap.view(plan).isSqueezed);
  move.hits ??= [];
  move.sensors ??= [];
  move.overlaps ??= [];
}

function readHits(heap: Heap, move: Move): void {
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
}

/** @internal */
export function move(state: WorldState, id: number, dx: number, dy: number, given?: MoveOptions, out?: Move): Move {
  state.checkBody(id, "move");
  checkCoordinate(dx, "move: dx", id);
  checkCoordinate(dy, "move: dy", id);
  const options = checkOptions(given, "move: options");
  const mask = maskOf(state, id, options, "move: options.mask");
  const result = checkMove(out);
  const { heap } = state;
  const response = writeResponse(heap, options);
  const character = writeCharacter(heap, options);
  if (character) heap.view(response).character = character;
  const dropThrough =
    options.dropThrough !== undefined && checkBoolean(options.dropThrough, "move: options.dropThrough");
  const { plan, hits } = heap.slots;
  heap.run("move", (kernel) => kernel.planBodyMove(plan, hits, id, mask, dx, dy, response, dropThrough));
  readMove(heap, result, character);
  heap.kernel.setPosition(id, heap.view(plan).x, heap.view(plan).y);
  return result;
}

/** @internal */
export function turn(state: WorldState, id: number, angle: number, given?: TurnOptions, out?: Move): Move {
  state.checkBody(id, "turn");
  checkFinite(checkFinite(angle, "turn: angle", id) + state.bodies.angle(id), "turn: the new angle", id);
  const options = checkOptions(given, "turn: options");
  const mask = maskOf(state, id, options, "turn: options.mask");
  const frees = options.free === undefined || checkBoolean(options.free, "turn: options.free");
  const result = checkMove(out);
  const { heap } = state;
  const { plan, hits } = heap.slots;
  heap.run("turn", (kernel) => kernel.planBodyTurn(plan, hits, id, mask, angle, frees));
  readMove(heap, result);
  heap.kernel.setPose(id, heap.view(plan).x, heap.view(plan).y, heap.view(plan).angle, state.bodies.scale(id));
  return result;
}
