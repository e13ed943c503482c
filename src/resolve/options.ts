import type { Character, MoveSettings } from "../../assembly/abi";
import { namedError } from "../call";
import { checkBoolean, checkChoice, checkDirection, checkSize, invalid } from "../check";
import { rotationOf } from "../geometry/rotation";
import { fieldsOf, unsupported } from "../misnamed";
import { checkFilterNames } from "../query/filter";
import type { Heap } from "../store/heap";
import type { Vector } from "../types";
import { unit } from "../vector";

/** What a moving body does at a surface. */
export type MoveResponse = "slide" | "stop" | "bounce";

/** Options of `world.turn`. */
export interface TurnOptions {
  /** The layers that can be in the way, in place of the body's own mask. */
  mask?: number | undefined;
  /** The id of a body to pass over, or a list of them. */
  ignore?: number | ArrayLike<number> | undefined;
  /** False never displaces the body to free it, or to make room for a turn. It still can't go deeper. Default true. */
  free?: boolean | undefined;
  /** Passes through one-way bodies and tiles. Default false. */
  dropThrough?: boolean | undefined;
  /** True gives the answer, and moves nothing. Default false. */
  dryRun?: boolean | undefined;
}

/** What makes a mover a character, and how it walks. */
interface CharacterOptions {
  /** Makes the body a character: it stands on floors without sliding, and can't walk up walls. */
  up?: Vector | undefined;
  /** With `up`: the steepest floor, in radians, inclusive. Default π/4. */
  maxSlope?: number | undefined;
  /** With `up`: how far down a walking character reaches to stay on the floor. Default 0. */
  snap?: number | undefined;
  /** With `up`: the highest kerb that it walks up. Default 0. */
  stepHeight?: number | undefined;
  /** With `up`: how far a rising character is shifted sideways to clear a corner. Default 0. */
  cornerNudge?: number | undefined;
  /** With `up`: true keeps its speed along a slope, rather than sideways. Default false. */
  constantSpeed?: boolean | undefined;
  /** With `up`: false ends a rise at a slanted ceiling. Default true. */
  slideOnCeiling?: boolean | undefined;
}

/** Options of `world.move`. */
export interface MoveOptions extends TurnOptions, CharacterOptions {
  /** Default `"slide"`. */
  response?: MoveResponse | undefined;
  /** The share of its speed into a surface that a bounce keeps, from 0 to 1. Default 1. */
  restitution?: number | undefined;
  /** The layers of the bodies that it pushes along, unless they are static. Default 0. */
  push?: number | undefined;
}

/** In the order of the kernels' `ResponseKind`. */
const RESPONSES: readonly MoveResponse[] = ["slide", "stop", "bounce"];

/** @internal */
export function checkRestitution(value: unknown, what: string): number {
  if (value === undefined) return 1;
  if (typeof value === "number" && value >= 0 && value <= 1) return value;
  throw invalid(what, "a number from 0 to 1", value);
}

/**
 * @internal For `move`, `turn` and `moveAll`, which can share one object of options. Its errors don't name the call.
 */
export function checkMoveNames(options: TurnOptions): void {
  const { layer, layers, exclude, oneWays } = fieldsOf(options);
  if ((layer ?? layers ?? exclude ?? oneWays) === undefined) return;
  if (oneWays === false && !options.dropThrough) throw unsupported("options", "oneWays", "give dropThrough");
  checkFilterNames(options, "options");
}

/** @internal Checks the options that `move` and `moveAll` share, and writes them for the kernels. */
export function writeMoveSettings(heap: Heap, options: MoveOptions): MoveSettings {
  const { response: kind = "slide", restitution, free = true, dropThrough = false } = options;
  const settings = heap.slots.moveSettings;
  try {
    heap.view(settings).restitution = checkRestitution(restitution, "options.restitution");
    if (restitution && options.response === undefined)
      throw unsupported("options", "restitution", 'give response: "bounce" too');
    heap.view(settings).kind = RESPONSES.indexOf(checkChoice(kind, RESPONSES, "options.response"));
    heap.view(settings).frees = checkBoolean(free, "options.free");
    heap.view(settings).isCharacter = writeCharacter(heap, options) !== undefined;
    heap.view(settings).dropsThrough = checkBoolean(dropThrough, "options.dropThrough");
  } catch (error) {
    throw namedError(error);
  }
  return settings;
}

/** Keeps `maxSlope` inclusive, also for a slope whose corners were rounded to f32. */
const SLOPE_SLACK = 1e-6;

/**
 * @internal Checks a character's options, and writes them for the kernels. Without `up`, it is none. Its errors don't
 * name the call.
 */
export function writeCharacter(heap: Heap, options: CharacterOptions): Character | undefined {
  const { up, maxSlope, snap = 0, stepHeight = 0, cornerNudge = 0 } = options;
  const { constantSpeed = false, slideOnCeiling = true } = options;
  if (maxSlope !== undefined && !(checkSize(maxSlope, "options.maxSlope") <= Math.PI / 2)) {
    throw invalid("options.maxSlope", "in radians, at most π/2", maxSlope);
  }
  const character = heap.slots.moveSettings;
  heap.view(character).snap = checkSize(snap, "options.snap");
  heap.view(character).stepHeight = checkSize(stepHeight, "options.stepHeight");
  heap.view(character).cornerNudge = checkSize(cornerNudge, "options.cornerNudge");
  heap.view(character).hasConstantSpeed = checkBoolean(constantSpeed, "options.constantSpeed");
  heap.view(character).slidesOnCeiling = checkBoolean(slideOnCeiling, "options.slideOnCeiling");
  if (up === undefined) {
    if (maxSlope !== undefined) throw invalid("options.up", "given for maxSlope to work", up);
    if (snap > 0 || stepHeight > 0) throw invalid("options.up", "given for snap and stepHeight to work", up);
    if (cornerNudge > 0 || constantSpeed || !slideOnCeiling)
      throw invalid("options.up", "given for cornerNudge, constantSpeed and slideOnCeiling to work", up);
    return undefined;
  }
  const given = checkDirection(up, "options.up");
  const direction = unit(given.x, given.y);
  const floorCos = maxSlope === undefined ? Math.SQRT1_2 : rotationOf(maxSlope).x;
  heap.view(character).upX = direction.x;
  heap.view(character).upY = direction.y;
  heap.view(character).floorCos = Math.max(floorCos - SLOPE_SLACK, SLOPE_SLACK);
  return character;
}
