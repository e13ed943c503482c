import { type BodyFilter, Fate, HitKind, Side } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { namedError, unwritable } from "../call";
import { checkBits, checkBoolean, checkCoordinate, checkFinite, checkOptions, checkOut, checkOutList } from "../check";
import { CollisionError } from "../errors";
import { writeIgnored } from "../query/filter";
import { type Hit, hitAt, hitCount, readFirstHitOfEachPart, readHit } from "../query/hit";
import type { Heap } from "../store/heap";
import { listDisplaced } from "./displaced";
import { checkMoveNames, type MoveOptions, type TurnOptions, writeMoveSettings } from "./options";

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
  /** Where it entered each part of those, in order. A part that it started in has a `distance` of 0. */
  crossed: Hit[];
  /** The solid bodies that it started in, by id. Each has its deepest contact, with the depth as `distance`. */
  overlaps: Hit[];
  /** The ids of the bodies that it pushed, ascending. */
  pushed: number[];
  /** Whether it still overlaps something solid at the end. */
  squeezed: boolean;
  /** With `up`: whether it ends standing on a floor, and whether it ran into a wall or a ceiling. */
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  /** What it stands on, or null. */
  floor: Hit | null;
  /** The last wall that it ran into, or else one that it rests against, or null. */
  wall: Hit | null;
  /** The last ceiling that it ran into, or null. */
  ceiling: Hit | null;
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
      crossed: [],
      overlaps: [],
      pushed: [],
      squeezed: false,
      onFloor: false,
      onWall: false,
      onCeiling: false,
      floor: null,
      wall: null,
      ceiling: null,
    };
  try {
    checkOut(out, "out");
    checkOutList(out.hits, "out.hits");
    checkOutList(out.sensors, "out.sensors");
    checkOutList(out.crossed, "out.crossed");
    checkOutList(out.overlaps, "out.overlaps");
    checkOutList(out.pushed, "out.pushed");
  } catch (error) {
    throw namedError(error);
  }
  return out;
}

/** Only the filter's mask and its list of ignored bodies are set. */
function writeMoveFilter({ heap, bodies }: WorldState, id: number, options: TurnOptions): BodyFilter {
  const { mask, ignore } = options;
  const { filter } = heap.slots;
  try {
    checkMoveNames(options);
    const ignoredCount = writeIgnored(heap, ignore, "options.ignore");
    heap.view(filter).ignoredCount = ignoredCount;
    heap.view(filter).mask = mask === undefined ? bodies.mask(id) : checkBits(mask, "options.mask", id);
  } catch (error) {
    throw namedError(error);
  }
  return filter;
}

function isDryRun({ dryRun }: TurnOptions, what: string): boolean {
  return dryRun !== undefined && checkBoolean(dryRun, what);
}

/** This comes before the body is moved, since it fails if `move` is the user's, and can't be written to. */
function readMove(heap: Heap, move: Move): void {
  try {
    readPlan(heap, move);
    readHits(heap, move);
    listDisplaced(heap, move.pushed, Fate.Moved, Fate.Pusher);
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
  move.onFloor = (heap.view(plan).sides & Side.Floor) !== 0;
  move.onWall = (heap.view(plan).sides & Side.Wall) !== 0;
  move.onCeiling = (heap.view(plan).sides & Side.Ceiling) !== 0;
  move.hits ??= [];
  move.sensors ??= [];
  move.crossed ??= [];
  move.overlaps ??= [];
  move.pushed ??= [];
}

function readHits(heap: Heap, move: Move): void {
  const { hits, sensors, crossed, overlaps } = move;
  let count = 0;
  let overlapCount = 0;
  let anySensor = false;
  let floor: Hit | null = null;
  let wall: Hit | null = null;
  let ceiling: Hit | null = null;
  for (let i = 0; i < hitCount(heap); i++) {
    const row = hitAt(heap, i);
    const kind = heap.view(row).kind;
    if (kind === HitKind.Surface) hits[count] = readHit(heap, row, hits[count++]);
    else if (kind === HitKind.Floor) floor = readHit(heap, row, move.floor);
    else if (kind === HitKind.Wall) wall = readHit(heap, row, move.wall);
    else if (kind === HitKind.Ceiling) ceiling = readHit(heap, row, move.ceiling);
    else if (kind === HitKind.Overlap) overlaps[overlapCount] = readHit(heap, row, overlaps[overlapCount++]);
    else anySensor = true;
  }
  if (overlaps.length !== overlapCount) overlaps.length = overlapCount;
  if (hits.length !== count) hits.length = count;
  move.floor = floor;
  move.wall = wall;
  move.ceiling = ceiling;
  if (sensors.length !== 0) sensors.length = 0;
  if (anySensor) {
    readFirstHitOfEachPart(heap, HitKind.Sensor, crossed);
    for (const sensor of new Set(crossed.map(({ body }) => body))) sensors.push(sensor);
  } else if (crossed.length !== 0) {
    crossed.length = 0;
  }
}

/** @internal */
export function move(state: WorldState, id: number, dx: number, dy: number, given?: MoveOptions, out?: Move): Move {
  state.checkBody(id, "move");
  checkCoordinate(dx, "move: dx", id);
  checkCoordinate(dy, "move: dy", id);
  const options = checkOptions(given, "move: options");
  const filter = writeMoveFilter(state, id, options);
  const result = checkMove(out);
  const { heap } = state;
  const settings = writeMoveSettings(heap, options);
  const dryRun = isDryRun(options, "move: options.dryRun");
  const pushes = options.push === undefined ? 0 : checkBits(options.push, "move: options.push", id);
  const { plan, hits, displaced } = heap.slots;
  heap.run("move", (kernel) => kernel.planBodyMove(plan, hits, displaced, id, filter, pushes, dx, dy, settings));
  readMove(heap, result);
  if (dryRun) return result;
  if (pushes !== 0) heap.kernel.commitDisplaced(displaced);
  heap.kernel.commitMove(id, plan, settings);
  return result;
}

/** @internal */
export function turn(state: WorldState, id: number, angle: number, given?: TurnOptions, out?: Move): Move {
  state.checkBody(id, "turn");
  checkFinite(checkFinite(angle, "turn: angle", id) + state.bodies.angle(id), "turn: the new angle", id);
  const options = checkOptions(given, "turn: options");
  const filter = writeMoveFilter(state, id, options);
  const frees = options.free === undefined || checkBoolean(options.free, "turn: options.free");
  const drops = options.dropThrough !== undefined && checkBoolean(options.dropThrough, "turn: options.dropThrough");
  const dryRun = isDryRun(options, "turn: options.dryRun");
  const result = checkMove(out);
  const { heap } = state;
  const { plan, hits } = heap.slots;
  heap.view(heap.slots.displaced).count = 0;
  heap.run("turn", (kernel) => kernel.planBodyTurn(plan, hits, id, filter, angle, frees, drops));
  readMove(heap, result);
  if (dryRun) return result;
  heap.kernel.setPose(id, heap.view(plan).x, heap.view(plan).y, heap.view(plan).angle, state.bodies.scale(id));
  return result;
}
