import { type Character, Fate, NULL } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { namedError, unwritable } from "../call";
import { checkBits, checkCoordinate, checkFinite, checkObject, checkOptions, checkOut, checkOutList } from "../check";
import type { Optional, Pose, Vector } from "../types";
import { commitDisplaced, listDisplaced } from "./displaced";
import { writeCharacter } from "./options";

/** Options of `world.movePlatform`. */
export interface PlatformOptions {
  /** Makes it carry the bodies that stand on it. */
  up?: Vector | undefined;
  /** With `up`: the steepest surface that a body stands on, in radians, inclusive. Default π/4. */
  maxSlope?: number | undefined;
  /** The layers that it carries and pushes, in place of the body's own mask. */
  mask?: number | undefined;
}

/** What came of a `movePlatform`, as lists of ids, ascending. */
export interface PlatformMove {
  /** The bodies that stood on it, or on another of these. */
  carried: number[];
  /** The other bodies that it moved. */
  pushed: number[];
  /** The bodies that had nowhere to go. They may be in one of the other lists too. */
  crushed: number[];
}

function checkPlatformMove(out: PlatformMove | undefined): PlatformMove {
  if (out === undefined) return { carried: [], pushed: [], crushed: [] };
  checkOut(out, "movePlatform: out");
  checkOutList(out.carried, "movePlatform: out.carried");
  checkOutList(out.pushed, "movePlatform: out.pushed");
  checkOutList(out.crushed, "movePlatform: out.crushed");
  return out;
}

/** @internal */
export function movePlatform(
  state: WorldState,
  id: number,
  pose: Optional<Omit<Pose, "scale">>,
  given?: PlatformOptions,
  out?: PlatformMove,
): PlatformMove {
  state.checkBody(id, "movePlatform");
  const { heap, bodies } = state;
  const from = bodies.readPose(id, { x: 0.5, y: 0.5, angle: 0.5, scale: 0.5 });
  const { x = from.x, y = from.y, angle = from.angle } = checkObject(pose, "movePlatform: pose");
  checkCoordinate(x, "movePlatform: pose.x", id);
  checkCoordinate(y, "movePlatform: pose.y", id);
  checkFinite(angle, "movePlatform: pose.angle", id);
  const { up, maxSlope, mask = bodies.mask(id) } = checkOptions(given, "movePlatform: options");
  const layers = checkBits(mask, "movePlatform: options.mask", id);
  const result = checkPlatformMove(out);
  let character: Character | undefined;
  try {
    character = writeCharacter(heap, { up, maxSlope });
  } catch (error) {
    throw namedError(error);
  }
  heap.run("movePlatform", (kernel, { displaced }) =>
    kernel.planPlatformMove(displaced, id, layers, x, y, angle, character ?? NULL),
  );
  try {
    result.carried ??= [];
    result.pushed ??= [];
    result.crushed ??= [];
    listDisplaced(heap, result.carried, Fate.Carried);
    listDisplaced(heap, result.pushed, Fate.Moved, Fate.Carried);
    listDisplaced(heap, result.crushed, Fate.Crushed);
  } catch (cause) {
    throw unwritable(cause);
  }
  commitDisplaced(heap);
  heap.kernel.setPose(id, x, y, angle, from.scale);
  return result;
}
