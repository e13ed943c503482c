import { type Character, Fate, NULL } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { namedError, unwritable } from "../call";
import { checkBits, checkCoordinate, checkFinite, checkObject, checkOptions, checkOut, checkOutList } from "../check";
import { checkPoseNames, fieldsOf, hasOtherPoseNames, misnamed, unlessMethod, unsupported } from "../misnamed";
import type { Optional, Pose, Vector } from "../types";
import { listDisplaced } from "./displaced";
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

function checkPlatformNames(pose: Optional<Pose>, options: PlatformOptions | undefined, scale: number): void {
  const { x, y, dx, dy, up } = fieldsOf(pose);
  if (hasOtherPoseNames(pose)) checkPoseNames(pose, false, "movePlatform: pose");
  if (pose.scale !== undefined && unlessMethod(pose.scale, scale) !== scale)
    throw unsupported("movePlatform: pose", "another scale", "change that with setPose");
  if (x === undefined && y === undefined && (dx || dy))
    throw unsupported("movePlatform: pose", "a step", "give the x and y to go to");
  if (options === undefined) {
    if (up) throw unsupported("movePlatform: pose", "up", "the options are the next argument");
    return;
  }
  const { ignore, dryRun, layer } = fieldsOf(options);
  if (ignore !== undefined) throw unsupported("movePlatform: options", "ignore", "use a mask or a group");
  if (dryRun) throw unsupported("movePlatform: options", "dryRun", "use a checkpoint");
  if (layer !== undefined && options.mask === undefined) throw misnamed("movePlatform: options", "layer", "mask");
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
  const { x = from.x, y = from.y, angle: givenAngle = from.angle } = checkObject(pose, "movePlatform: pose");
  const angle = unlessMethod(givenAngle, from.angle);
  checkCoordinate(x, "movePlatform: pose.x", id);
  checkCoordinate(y, "movePlatform: pose.y", id);
  checkFinite(angle, "movePlatform: pose.angle", id);
  const { up, maxSlope, mask = bodies.mask(id) } = checkOptions(given, "movePlatform: options");
  checkPlatformNames(pose, given, from.scale);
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
  heap.kernel.commitDisplaced(heap.slots.displaced);
  heap.kernel.setPose(id, x, y, angle, from.scale);
  return result;
}
