// The scalar twin of scan.ts.

import { flushPairs } from "../broad/pairs";
import { workColumn } from "../broad/work";
import { Head, Scratch, Staging, WorkColumn } from "../layout";
import { running } from "../store/regions";
import { f32At, i32At, setI32, toBit } from "./memory";

export function scanRun(place: i32, from: i32, to: i32, stagedBefore: i32): i32 {
  const minXs = workColumn(WorkColumn.MinX);
  return scanBoxes(minXs + place * 4, minXs + from * 4, minXs + to * 4, i32At(Head.ColumnSize), stagedBefore);
}

function scanBoxes(box: i32, run: i32, end: i32, column: i32, stagedBefore: i32): i32 {
  const minX = f32At(box);
  const minY = f32At(box + column);
  const maxX = f32At(box + 2 * column);
  const maxY = f32At(box + 3 * column);
  const id = i32At(box + 4 * column);
  let staged = stagedBefore;
  for (let other = run; other < end; other += 4) {
    // Always writing, and advancing only on a hit, is faster than a branch that can't be predicted.
    setI32(Scratch.Staged + staged, id);
    setI32(Scratch.Staged + Staging.Second + staged, i32At(other + 4 * column));
    const inX = toBit(f32At(other) <= maxX) & toBit(f32At(other + 2 * column) >= minX);
    const inY = toBit(f32At(other + column) <= maxY) & toBit(f32At(other + 3 * column) >= minY);
    staged += (inX & inY) << 2;
    if (staged >= Staging.Pairs * 4) staged = flushPairs(staged);
  }
  return staged;
}

export function scanNeighbours(from: i32, to: i32, nextRow: i32, stagedBefore: i32): i32 {
  const minXs = workColumn(WorkColumn.MinX);
  const order = workColumn(WorkColumn.Order);
  const column = i32At(Head.ColumnSize);
  let staged = stagedBefore;
  for (let place = from; place < to && running(); place++) {
    const cell = i32At(order + place * 8 + 4);
    const box = minXs + place * 4;
    staged = scanBoxes(box, box + 4, minXs + i32At(cell + 8) * 4, column, staged);
    staged = scanBoxes(box, minXs + i32At(cell + nextRow) * 4, minXs + i32At(cell + nextRow + 12) * 4, column, staged);
  }
  return staged;
}
