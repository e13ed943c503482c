// The results of the chunk in hand. A kernel is given a list of positions in the chunk to fill.

import { Axis, Chunk, Scratch } from "../layout";
import { f64At, setF64 } from "../platform/memory";

export function depthAt(position: i32): i32 {
  return Scratch.Measured + Chunk.Depth + position * 8;
}

export function setResult(position: i32, normalX: f64, normalY: f64, depth: f64): void {
  const at = Scratch.Measured + position * 8;
  setF64(at + Chunk.NormalX, normalX);
  setF64(at + Chunk.NormalY, normalY);
  setF64(at + Chunk.Depth, depth);
}

export function setResultFromAxis(position: i32): void {
  setResult(position, f64At(Scratch.Least + Axis.X), f64At(Scratch.Least + Axis.Y), f64At(Scratch.Least + Axis.Depth));
}
