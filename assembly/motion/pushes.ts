// The state of the pushing that one call does, and which bodies give way to it.

import { List } from "../core/list";
import { push } from "../core/stack";
import { Vec2 } from "../geometry/primitives";
import { Flag, hasFlag, layersOf } from "../world/columns";
import { Displaced, Fate, findDisplaced } from "./displaced";

/** A jammed body is tried again in a direction that is further than this cosine from the one in which it jammed. */
const SAME_PUSH_COS: f64 = 0.99;

/** The legs that one mode of pushing may take in a round: some to start with, and more for each body. */
const FREE_LEGS: i32 = 256;
const LEGS_PER_BODY: i32 = 16;

/** In a pile, pushes along the normals branch out without end. So each way of pushing gives up for the next in time. */
export const enum PushMode {
  /** A body is pushed along the normal of its contact, as far as is needed. */
  AlongNormals,
  /** A body takes the whole step of the one that pushes it, and is taken back afterwards if that was too far. */
  AsBlock,
  /** Nothing more gives way. */
  Spent,
}

@unmanaged
export class Pushes {
  bodies: List<Displaced>;
  /** The layers that give way. */
  layers: i32;
  /** A platform, or -1. It never gives way. A body that it pushes passes over it, on its way out. */
  platform: i32;
  mode: PushMode;
  /** Bounds a leg along a wall. A wedge lengthens a push, and a chain of wedges must not multiply it. */
  longestSlide: f64;
  /** How many legs the pushed bodies have taken, in this mode and this round. */
  legs: i32;
  /** How many pushes have been blocked, and how many of those were before this round, and are forgotten. */
  jamCount: i32;
  staleJams: i32;
}

export function pushPushes(bodies: List<Displaced>, layers: i32, platform: i32): Pushes {
  const pushes = push<Pushes>();
  pushes.bodies = bodies;
  pushes.layers = layers;
  pushes.platform = platform;
  pushes.mode = PushMode.AlongNormals;
  pushes.legs = 0;
  pushes.jamCount = 0;
  pushes.staleJams = 0;
  return pushes;
}

/** Lets jammed bodies try again, in that mode. */
export function changeMode(pushes: Pushes, mode: PushMode): void {
  pushes.mode = mode;
  pushes.legs = 0;
  pushes.staleJams = pushes.jamCount;
}

/** A pile stays a block. */
export function beginRound(pushes: Pushes): void {
  changeMode(pushes, pushes.mode === PushMode.Spent ? PushMode.AsBlock : pushes.mode);
}

export function isOutOfLegs(pushes: Pushes): bool {
  return pushes.legs > FREE_LEGS + LEGS_PER_BODY * pushes.bodies.count;
}

/** Whether a body may give way, where it is met on a surface with that normal. */
export function givesWay(pushes: Pushes, id: i32, normal: Vec2): bool {
  if (pushes.mode === PushMode.Spent || id === pushes.platform) return false;
  if (hasFlag(id, Flag.Static) || (layersOf(id).layer & pushes.layers) === 0) return false;
  const record = findDisplaced(pushes.bodies, id);
  if (record === null) return true;
  if ((record.fate & Fate.Busy) !== 0) return false;
  if (record.jamNumber <= pushes.staleJams) return true;
  return pushes.mode === PushMode.AlongNormals && -(normal.x * record.dirX + normal.y * record.dirY) < SAME_PUSH_COS;
}
