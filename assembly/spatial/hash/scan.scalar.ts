// The scalar twin of scan.ts. Always writing a pair, and advancing only on a hit, is faster than a branch that
// can't be predicted.

import { failed } from "../../core/status";
import { Buffered, Flush, flushPlaces, PairBuffer } from "./pair-buffer";

export function scanRun<T extends PairBuffer>(buffer: T, place: i32, from: i32, to: i32, flush: Flush<T>): void {
  const sorted = buffer.hash.sorted;
  const columns = buffer.columns;
  const box = sorted[place];
  let count = buffer.count;
  for (let other = from; other < to; other++) {
    const near = sorted[other];
    columns[count] = place;
    columns[Buffered.Column + count] = other;
    count +=
      i32(near.minX <= -box.negatedMaxX) &
      i32(near.minY <= -box.negatedMaxY) &
      i32(near.negatedMaxX <= -box.minX) &
      i32(near.negatedMaxY <= -box.minY);
    if (count < Buffered.Pairs) continue;
    buffer.count = count;
    flushPlaces<T>(buffer, flush);
    count = 0;
  }
  buffer.count = count;
}

export function scanNeighbors<T extends PairBuffer>(
  buffer: T,
  from: i32,
  to: i32,
  nextRow: i32,
  flush: Flush<T>,
): void {
  const sorted = buffer.hash.sorted;
  const owners = buffer.hash.owners;
  const cellStarts = buffer.hash.cellStarts;
  const columns = buffer.columns;
  for (let place = from; place < to; place++) {
    const cell = owners[place].cell;
    const inRow = cellStarts[cell + 2] - place - 1;
    const above = cellStarts[cell + nextRow];
    const total = inRow + cellStarts[cell + nextRow + 3] - above;
    if (total > Buffered.Slack) {
      scanRun<T>(buffer, place, place + 1, place + 1 + inRow, flush);
      scanRun<T>(buffer, place, above, above + total - inRow, flush);
      if (failed()) return;
      continue;
    }
    const box = sorted[place];
    const maxX = -box.negatedMaxX;
    const maxY = -box.negatedMaxY;
    const negatedMinX = -box.minX;
    const negatedMinY = -box.minY;
    // One loop over both runs has one unpredictable exit instead of two.
    const jump = above - place - 1 - inRow;
    let count = buffer.count;
    for (let i = 0; i < total; i++) {
      const other = place + 1 + i + (jump & ((inRow - 1 - i) >> 31));
      const near = sorted[other];
      columns[count] = place;
      columns[Buffered.Column + count] = other;
      count +=
        i32(near.minX <= maxX) &
        i32(near.minY <= maxY) &
        i32(near.negatedMaxX <= negatedMinX) &
        i32(near.negatedMaxY <= negatedMinY);
    }
    buffer.count = count;
    if (count < Buffered.Pairs) continue;
    flushPlaces<T>(buffer, flush);
    if (failed()) return;
  }
}
