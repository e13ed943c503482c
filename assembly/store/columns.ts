// Where each property of a body lives.

import { Flag, Head, Region, Spot, Stride, Traits } from "../layout";
import { f64At, i32At, setU8, u8At } from "../platform/memory";
import { regionAt } from "./regions";

export function flagsOf(id: i32): i32 {
  return u8At(regionAt(Region.Flags) + id);
}

export function setFlags(id: i32, flags: i32): void {
  setU8(regionAt(Region.Flags) + id, flags);
}

export function isStatic(id: i32): bool {
  return (flagsOf(id) & Flag.Static) !== 0;
}

export function spotAt(id: i32): i32 {
  return regionAt(Region.Spots) + id * Spot.Size;
}

export function bodyX(id: i32): f64 {
  return f64At(spotAt(id) + Spot.X);
}

export function bodyY(id: i32): f64 {
  return f64At(spotAt(id) + Spot.Y);
}

export function bodyShapeAt(id: i32): i32 {
  return regionAt(Region.BodyShapes) + id * Stride.BodyShape;
}

export function scaleAt(id: i32): i32 {
  return regionAt(Region.Scales) + id * Stride.Scale;
}

export function bodyScale(id: i32): f64 {
  return i32At(Head.AnyScaled) !== 0 ? f64At(scaleAt(id)) : 1;
}

export function angleAt(id: i32): i32 {
  return regionAt(Region.Angles) + id * Stride.Angle;
}

export function filterAt(id: i32): i32 {
  return regionAt(Region.Filters) + id * Stride.Filter;
}

export function traitsAt(id: i32): i32 {
  return regionAt(Region.Traits) + id * Traits.Size;
}

export function slotAt(id: i32): i32 {
  return regionAt(Region.Slots) + id * Stride.Slot;
}

export function layerOf(id: i32): i32 {
  return i32At(filterAt(id));
}

export function maskOf(id: i32): i32 {
  return i32At(filterAt(id) + 4);
}

/** Whether two (layer, mask) records accept each other. */
export function filtersMeet(a: i32, b: i32): bool {
  return (i32At(a) & i32At(b + 4)) !== 0 && (i32At(b) & i32At(a + 4)) !== 0;
}
