// Bodies as a snapshot has them, which docs/snapshots.md describes. Their numbers are aligned only to four bytes.

import { I32Array, i32sFrom, StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failBecauseOf, failed, Status } from "../core/status";
import { readWords, writeWords } from "../core/structs";
import { isWithinLimit } from "../math/limits";
import { BodyRecord, readBody, setShape, writeBody } from "../world/bodies";
import { isValidScale } from "../world/bulk-poses";
import { Flag } from "../world/columns";

/** Where each field starts, in words. The pose, the mass and the one-way direction lie as in a `BodyRecord`. */
export const enum Packed {
  Id,
  Shape,
  Flags,
  Layer,
  Mask,
  Numbers,
  LeastWords = Packed.Numbers + 10,
  MostWords = Packed.LeastWords + 6,
}

/** Version 1 has only the first three, and version 2 the first five. */
export const enum PackedFlag {
  Static = 1,
  Sensor = 2,
  OneWay = 4,
  Disabled = 8,
  Grouped = 16,
  PartlySolid = 32,
}

/** What `setShape` takes. */
@unmanaged
export class ShapeHandle {
  halfWidth: f64;
  halfHeight: f64;
  shape: i32;
  padding: i32;
}

export function packedWords(flags: i32): i32 {
  return solidToWord(flags) + translated(flags, PackedFlag.PartlySolid, 1);
}

function solidToWord(flags: i32): i32 {
  return Packed.Numbers + numberWords(flags) + translated(flags, PackedFlag.Grouped, 1);
}

function numberWords(flags: i32): i32 {
  return (flags & PackedFlag.OneWay) !== 0 ? 14 : 10;
}

/** `to` if `bits` has `from`, and otherwise 0. */
function translated(bits: i32, from: i32, to: i32): i32 {
  return (bits & from) !== 0 ? to : 0;
}

/** `places` has the place of each one's shape. Returns how many words they take. */
export function packBodies(out: I32Array, ids: I32Array, places: I32Array, count: i32): i32 {
  const body = alloc<BodyRecord>();
  let end = 0;
  for (let i = 0; i < count; i++) {
    readBody(body, ids[i]);
    const flags =
      translated(body.flags, Flag.Static, PackedFlag.Static) |
      translated(body.flags, Flag.Sensor, PackedFlag.Sensor) |
      translated(body.flags, Flag.OneWay, PackedFlag.OneWay) |
      translated(body.flags, Flag.Disabled, PackedFlag.Disabled) |
      translated(body.group, -1, PackedFlag.Grouped) |
      translated(~body.solidTo, -1, PackedFlag.PartlySolid);
    const words = i32sFrom(out, end);
    words[Packed.Id] = ids[i];
    words[Packed.Shape] = places[i];
    words[Packed.Flags] = flags;
    words[Packed.Layer] = body.layer;
    words[Packed.Mask] = body.mask;
    readWords<BodyRecord>(i32sFrom(words, Packed.Numbers), body, numberWords(flags));
    if (body.group !== 0) words[Packed.Numbers + numberWords(flags)] = body.group;
    if (body.solidTo !== -1) words[solidToWord(flags)] = body.solidTo;
    end += packedWords(flags);
  }
  release(body);
  return end;
}

/**
 * Adds bodies whose ids, flags and places of shapes have been checked. The call fails with the first whose numbers are
 * not valid, and the world is then to be dropped.
 */
export function unpackBodies(packed: I32Array, count: i32, shapes: StructArray<ShapeHandle>): void {
  const body = alloc<BodyRecord>();
  let words = packed;
  for (let i = 0; i < count && !failed(); i++) {
    const id = words[Packed.Id];
    const handle = shapes[words[Packed.Shape]];
    unpackBody(body, words);
    setShape(id, handle.shape, handle.halfWidth, handle.halfHeight);
    if (isValid(body, id)) writeBody(id, body);
    else failBecauseOf(Status.BadNumber, id);
    words = i32sFrom(words, packedWords(words[Packed.Flags]));
  }
  release(body);
}

function unpackBody(out: BodyRecord, words: I32Array): void {
  const flags = words[Packed.Flags];
  out.oneWayX = 0;
  out.oneWayY = 0;
  writeWords<BodyRecord>(out, i32sFrom(words, Packed.Numbers), numberWords(flags));
  out.layer = words[Packed.Layer];
  out.mask = words[Packed.Mask];
  out.group = (flags & PackedFlag.Grouped) !== 0 ? words[Packed.Numbers + numberWords(flags)] : 0;
  out.solidTo = (flags & PackedFlag.PartlySolid) !== 0 ? words[solidToWord(flags)] : -1;
  out.flags =
    translated(flags, PackedFlag.Static, Flag.Static) |
    translated(flags, PackedFlag.Sensor, Flag.Sensor) |
    translated(flags, PackedFlag.OneWay, Flag.OneWay) |
    translated(flags, PackedFlag.Disabled, Flag.Disabled);
}

/** By the rules of `add`, for a body that has its shape. */
function isValid(body: BodyRecord, id: i32): bool {
  if (!isWithinLimit(body.x) || !isWithinLimit(body.y) || !isValidScale(id, body.scale)) return false;
  if (!(Math.abs(body.angle) <= Number.MAX_VALUE) || !(body.mass > 0)) return false;
  if ((body.flags & Flag.OneWay) === 0) return true;
  const hasDirection = body.oneWayX !== 0 || body.oneWayY !== 0;
  return hasDirection && isWithinLimit(body.oneWayX) && isWithinLimit(body.oneWayY);
}
