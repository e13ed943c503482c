// The scalar twin of scan.ts.

import { flushPlaces } from "../broad/pairs";
import { workColumn } from "../broad/work";
import { Scratch, Staging, WorkColumn } from "../layout";
import { running } from "../store/regions";
import { f32At, f32Cells, i32Cells, setI32, toBit } from "./memory";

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
  const floats = f32Cells();
  const ints = i32Cells();
  const sorted = workColumn(WorkColumn.Sorted) >> 2;
  const cellsOf = (workColumn(WorkColumn.Owners) >> 2) + 1;
  const rowStep = nextRow >> 2;
  let staged = stagedBefore >> 2;
  for (let place = from; place < to; place++) {
    const cell = ints[cellsOf + 2 * place] >> 2;
    const inRow = ints[cell + 2] - place - 1;
    const above = ints[cell + rowStep];
    const total = inRow + ints[cell + rowStep + 3] - above;
    if (total > Staging.Slack) {
      staged =
        scanRun(place, above, above + total - inRow, scanRun(place, place + 1, place + 1 + inRow, staged << 2)) >> 2;
      if (!running()) break;
      continue;
    }
    const maxX = -floats[sorted + 4 * place + 2];
    const maxY = -floats[sorted + 4 * place + 3];
    const leastX = -floats[sorted + 4 * place];
    const leastY = -floats[sorted + 4 * place + 1];
    // One loop over both runs has one unpredictable exit instead of two.
    const jump = above - place - 1 - inRow;
    for (let i = 0; i < total; i++) {
      const other = place + 1 + i + (jump & ((inRow - 1 - i) >> 31));
      const at = sorted + (other << 2);
      ints[(Scratch.Staged >> 2) + staged] = place;
      ints[((Scratch.Staged + Staging.Second) >> 2) + staged] = other;
      staged +=
        toBit(floats[at] <= maxX) &
        toBit(floats[at + 1] <= maxY) &
        toBit(floats[at + 2] <= leastX) &
        toBit(floats[at + 3] <= leastY);
    }
    if (staged < Staging.Pairs) continue;
    staged = flushPlaces(staged << 2);
    if (!running()) break;
  }
  return staged << 2;
}
