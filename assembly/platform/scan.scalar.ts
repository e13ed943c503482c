// The scalar twin of scan.ts.

import { flushPlaces } from "../broad/pairs";
import { workColumn } from "../broad/work";
import { Scratch, Staging, WorkColumn } from "../layout";
import { running } from "../store/regions";
import { f32At, i32At, setI32, toBit } from "./memory";

export function scanRun(place: i32, from: i32, to: i32, stagedBefore: i32): i32 {
  const sorted = workColumn(WorkColumn.Sorted);
  const box = sorted + place * 16;
  let staged = stagedBefore;
  for (let other = from; other < to; other++) {
    // Always writing, and advancing only on a hit, is faster than a branch that can't be predicted.
    const at = sorted + other * 16;
    setI32(Scratch.Staged + staged, place);
    setI32(Scratch.Staged + Staging.Second + staged, other);
    const inX = toBit(f32At(at) + f32At(box + 8) <= 0) & toBit(f32At(at + 8) + f32At(box) <= 0);
    const inY = toBit(f32At(at + 4) + f32At(box + 12) <= 0) & toBit(f32At(at + 12) + f32At(box + 4) <= 0);
    staged += (inX & inY) << 2;
    if (staged >= Staging.Pairs * 4) staged = flushPlaces(staged);
  }
  return staged;
}

export function scanNeighbours(from: i32, to: i32, nextRow: i32, stagedBefore: i32): i32 {
  const cellsOf = workColumn(WorkColumn.Owners) + 4;
  let staged = stagedBefore;
  for (let place = from; place < to && running(); place++) {
    const cell = i32At(cellsOf + place * 8);
    staged = scanRun(place, place + 1, i32At(cell + 8), staged);
    staged = scanRun(place, i32At(cell + nextRow), i32At(cell + nextRow + 12), staged);
  }
  return staged;
}
