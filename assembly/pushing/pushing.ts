// The state of the pushing that one call does, and which bodies give way to it.

import { List } from "../core/list";
import { alloc } from "../core/stack";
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
export class Pushing {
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

export function allocPushing(bodies: List<Displaced>, layers: i32, platform: i32): Pushing {
  const pushing = alloc<Pushing>();
  pushing.bodies = bodies;
  pushing.layers = layers;
  pushing.platform = platform;
  pushing.mode = PushMode.AlongNormals;
  pushing.legs = 0;
  pushing.jamCount = 0;
  pushing.staleJams = 0;
  return pushing;
}

/** Lets jammed bodies try again, in that mode. */
export function changeMode(pushing: Pushing, mode: PushMode): void {
  pushing.mode = mode;
  pushing.legs = 0;
  pushing.staleJams = pushing.jamCount;
}

/** Renews the budget of legs. A pile that has begun to move as a block goes on as one. */
export function beginRound(pushing: Pushing): void {
  changeMode(pushing, pushing.mode === PushMode.Spent ? PushMode.AsBlock : pushing.mode);
}

export function isOutOfLegs(pushing: Pushing): bool {
  return pushing.legs > FREE_LEGS + LEGS_PER_BODY * pushing.bodies.count;
}

/** Whether a body may give way, where it is met on a surface with that normal. */
export function givesWay(pushing: Pushing, id: i32, normal: Vec2): bool {
  if (pushing.mode === PushMode.Spent || id === pushing.platform) return false;
  if (hasFlag(id, Flag.Static) || (layersOf(id).layer & pushing.layers) === 0) return false;
  const record = findDisplaced(pushing.bodies, id);
  if (record === null) return true;
  if ((record.fate & Fate.Busy) !== 0) return false;
  if (record.jamNumber <= pushing.staleJams) return true;
  return pushing.mode === PushMode.AlongNormals && -(normal.x * record.dirX + normal.y * record.dirY) < SAME_PUSH_COS;
}
