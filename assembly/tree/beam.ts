import { Beam, Scratch, Search, Spread } from "../layout";
import { f64At, setF64, setI32 } from "../platform/memory";

export function searchLimit(): f64 {
  return f64At(Scratch.Searching + Search.Limit);
}

export function limitSearch(distance: f64): void {
  setF64(Scratch.Searching + Search.Limit, distance);
}

/** Makes every walk in progress yield no more. */
export function endSearch(): void {
  limitSearch(-1);
}

export function setBeamBox(beam: i32, minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  setF64(beam + Beam.MinX, minX);
  setF64(beam + Beam.MinY, minY);
  setF64(beam + Beam.MaxX, maxX);
  setF64(beam + Beam.MaxY, maxY);
}

export function setBeamSpread(beam: i32, spread: i32, dirX: f64, dirY: f64): void {
  setI32(beam + Beam.Spread, spread);
  setF64(beam + Beam.DirX, dirX);
  setF64(beam + Beam.DirY, dirY);
}

/** Starts a search of just the beam's box. */
export function holdBeam(beam: i32): void {
  setBeamSpread(beam, Spread.None, 0, 0);
  limitSearch(0);
}

/** Starts a search along a unit direction. */
export function aimBeam(beam: i32, dirX: f64, dirY: f64, length: f64): void {
  setBeamSpread(beam, length > 0 ? Spread.Along : Spread.None, dirX, dirY);
  limitSearch(length);
}

/** The middle of a beam's box on axis 0 or 1. */
export function beamCentre(beam: i32, axis: i32): f64 {
  return 0.5 * (f64At(beam + Beam.MinX + axis * 8) + f64At(beam + Beam.MaxX + axis * 8));
}
