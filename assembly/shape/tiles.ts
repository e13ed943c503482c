// Walks the tiles in a beam, strip by strip. Strips are rows, or columns for a beam that runs more
// along x, and come nearest first. A map holds only its cell values, so an edit has nothing to update.

import { Beam, Convex, Pieces, Placed, Spread, TileKind, Tiles } from "../layout";
import { FAR } from "../math/precision";
import { clamp, greater, greaterInt, lesser, lesserInt } from "../math/scalar";
import { f64At, i32At, setF64, setI32, toBit, toF64, toI32 } from "../platform/memory";
import { beamCentre, searchLimit } from "../tree/beam";
import { convexBytes, edgeCount } from "./convex";
import { convexOf, movePlaced, placedX, placedY, rotatedX, rotatedY, scaleOf, setOneWay, setRecord } from "./placed";

// An axis is 0 for x and 1 for y.

function mapOf(pieces: i32): i32 {
  return convexOf(i32At(pieces + Pieces.Whole));
}

function spreadOf(pieces: i32): i32 {
  return i32At(pieces + Pieces.LocalBeam + Beam.Spread);
}

function direction(pieces: i32, axis: i32): f64 {
  return f64At(pieces + Pieces.LocalBeam + Beam.DirX + axis * 8);
}

function lowSide(pieces: i32, axis: i32): f64 {
  return f64At(pieces + Pieces.LocalBeam + Beam.MinX + axis * 8) - f64At(mapOf(pieces) + Tiles.Overhang);
}

function highSide(pieces: i32, axis: i32): f64 {
  return f64At(pieces + Pieces.LocalBeam + Beam.MaxX + axis * 8) + f64At(mapOf(pieces) + Tiles.Overhang);
}

/** The axis that strips follow each other along. */
function stripAxis(pieces: i32): i32 {
  return spreadOf(pieces) === Spread.Along && Math.abs(direction(pieces, 0)) > Math.abs(direction(pieces, 1)) ? 0 : 1;
}

/** The search's limit in the map's units. */
function reachOf(pieces: i32): f64 {
  return spreadOf(pieces) === Spread.None
    ? 0
    : lesser((1.000001 * searchLimit()) / scaleOf(i32At(pieces + Pieces.Whole)), FAR);
}

function cellsAlong(map: i32, axis: i32): i32 {
  return i32At(map + Tiles.Columns + axis * 4);
}

/** From -1, before the map, to one past its end. */
function cellIndex(map: i32, axis: i32, coordinate: f64): i32 {
  return toI32(Math.floor(clamp(coordinate / f64At(map + Tiles.Width + axis * 8), -1, toF64(cellsAlong(map, axis)))));
}

export function beginTiles(pieces: i32): void {
  const map = mapOf(pieces);
  const axis = stripAxis(pieces);
  const last = cellsAlong(map, axis) - 1;
  const step = spreadOf(pieces) === Spread.Along ? direction(pieces, axis) * reachOf(pieces) : 0;
  const low = greaterInt(cellIndex(map, axis, lowSide(pieces, axis) + lesser(step, 0)), 0);
  const high = lesserInt(cellIndex(map, axis, highSide(pieces, axis) + greater(step, 0)), last);
  if (spreadOf(pieces) === Spread.Around) {
    setI32(pieces + Pieces.Strip, middleRow(pieces));
    setI32(pieces + Pieces.StripsLeft, 2 * (last + 1));
  } else {
    setI32(pieces + Pieces.Strip, direction(pieces, axis) < 0 ? high + 1 : low - 1);
    setI32(pieces + Pieces.StripsLeft, high - low + 1);
  }
  setI32(pieces + Pieces.Cell, 0);
  setI32(pieces + Pieces.LastCell, -1);
  setI32(pieces + Pieces.Record, 0);
  setI32(pieces + Pieces.RecordsEnd, 0);
  setI32(pieces + Pieces.Piece + Placed.Surface, -1);
}

function middleRow(pieces: i32): i32 {
  const row = cellIndex(mapOf(pieces), 1, beamCentre(pieces + Pieces.LocalBeam, 1));
  return lesserInt(greaterInt(row, 0), cellsAlong(mapOf(pieces), 1) - 1);
}

function setCells(pieces: i32, axis: i32, low: f64, high: f64): void {
  const map = mapOf(pieces);
  setI32(pieces + Pieces.Cell, greaterInt(cellIndex(map, axis, low), 0));
  setI32(pieces + Pieces.LastCell, lesserInt(cellIndex(map, axis, high), cellsAlong(map, axis) - 1));
}

/** Steps to the next strip and sets its range of cells, which may be empty. False if there is none. */
function nextStrip(pieces: i32): bool {
  const left = i32At(pieces + Pieces.StripsLeft) - 1;
  if (left < 0 || searchLimit() < 0) return false;
  setI32(pieces + Pieces.StripsLeft, left);
  if (spreadOf(pieces) === Spread.Around) return nextRowAround(pieces, left);

  const axis = stripAxis(pieces);
  const across = 1 - axis;
  const speed = direction(pieces, axis);
  const strip = i32At(pieces + Pieces.Strip) + (speed < 0 ? -1 : 1);
  setI32(pieces + Pieces.Strip, strip);
  let enter: f64 = 0;
  let exit: f64 = 0;
  if (spreadOf(pieces) === Spread.Along) {
    const size = f64At(mapOf(pieces) + Tiles.Width + axis * 8);
    const toLow = (toF64(strip) * size - highSide(pieces, axis)) / speed;
    const toHigh = (toF64(strip + 1) * size - lowSide(pieces, axis)) / speed;
    enter = greater(lesser(toLow, toHigh), 0);
    exit = lesser(greater(toLow, toHigh), reachOf(pieces));
    if (enter > reachOf(pieces)) return false;
  }
  const first = enter * direction(pieces, across);
  const last = exit * direction(pieces, across);
  setCells(
    pieces,
    across,
    lowSide(pieces, across) + lesser(first, last),
    highSide(pieces, across) + greater(first, last),
  );
  return true;
}

/** Rows go outward from the middle one, above and below in turn. */
function nextRowAround(pieces: i32, left: i32): bool {
  const map = mapOf(pieces);
  const turn = 2 * cellsAlong(map, 1) - 1 - left;
  const away = (turn + 1) >> 1;
  const row = middleRow(pieces) + ((turn & 1) === 0 ? away : -away);
  const reach = reachOf(pieces);
  const height = f64At(map + Tiles.Height);
  if (toF64(away - 1) * height > reach + (highSide(pieces, 1) - lowSide(pieces, 1))) return false;
  setI32(pieces + Pieces.Strip, row);
  setCells(pieces, 0, lowSide(pieces, 0) - reach, highSide(pieces, 0) + reach);
  if (row < 0 || row >= cellsAlong(map, 1)) setI32(pieces + Pieces.LastCell, -1);
  return true;
}

/** The `TileKind` of a cell, or 0 if it is empty or off the map. */
function kindAt(map: i32, column: i32, row: i32): i32 {
  if (column < 0 || row < 0 || column >= cellsAlong(map, 0) || row >= cellsAlong(map, 1)) return 0;
  const value = i32At(map + i32At(map + Tiles.Cells) + (row * cellsAlong(map, 0) + column) * 4);
  if (value === 0) return 0;
  const kinds = map + i32At(map + Tiles.Kinds);
  let low = 0;
  let high = i32At(map + Tiles.KindCount);
  while (low < high) {
    const middle = (low + high) >> 1;
    const listed = i32At(kinds + middle * TileKind.Size + TileKind.Value);
    if (listed === value) return kinds + middle * TileKind.Size;
    if (listed < value) low = middle + 1;
    else high = middle;
  }
  return kinds - TileKind.Size;
}

function enterCell(pieces: i32, column: i32, row: i32, kind: i32): void {
  const whole = i32At(pieces + Pieces.Whole);
  const map = convexOf(whole);
  const piece = pieces + Pieces.Piece;
  const x = toF64(column) * f64At(map + Tiles.Width) * scaleOf(whole);
  const y = toF64(row) * f64At(map + Tiles.Height) * scaleOf(whole);
  movePlaced(piece, placedX(whole) + rotatedX(whole, x, y), placedY(whole) + rotatedY(whole, x, y));
  setI32(piece + Placed.Part, row * cellsAlong(map, 0) + column);
  setF64(piece + Placed.OneWayX, f64At(whole + Placed.OneWayX));
  setF64(piece + Placed.OneWayY, f64At(whole + Placed.OneWayY));
  if (f64At(kind + TileKind.OneWayX) !== 0 || f64At(kind + TileKind.OneWayY) !== 0)
    setOneWay(piece, kind + TileKind.OneWayX);
  setI32(pieces + Pieces.Record, i32At(kind + TileKind.First));
  setI32(pieces + Pieces.RecordsEnd, i32At(kind + TileKind.End));
  if (spreadOf(pieces) === Spread.Along && kind < map + i32At(map + Tiles.Kinds)) markSeams(map, column, row, kind);
}

/** Tells rays which sides of a full cell are against another. Its edges run bottom, right, top, left. */
function markSeams(map: i32, column: i32, row: i32, full: i32): void {
  const seams =
    toBit(kindAt(map, column, row - 1) === full) |
    (toBit(kindAt(map, column + 1, row) === full) << 1) |
    (toBit(kindAt(map, column, row + 1) === full) << 2) |
    (toBit(kindAt(map, column - 1, row) === full) << 3);
  setI32(map + i32At(full + TileKind.First) + Convex.Seams, seams);
}

export function nextTilePiece(pieces: i32): i32 {
  const map = mapOf(pieces);
  while (i32At(pieces + Pieces.Record) === i32At(pieces + Pieces.RecordsEnd)) {
    const cell = i32At(pieces + Pieces.Cell);
    if (cell > i32At(pieces + Pieces.LastCell) || searchLimit() < 0) {
      if (!nextStrip(pieces)) return 0;
      continue;
    }
    setI32(pieces + Pieces.Cell, cell + 1);
    const inColumns = stripAxis(pieces) === 0;
    const column = inColumns ? i32At(pieces + Pieces.Strip) : cell;
    const row = inColumns ? cell : i32At(pieces + Pieces.Strip);
    const kind = kindAt(map, column, row);
    if (kind !== 0) enterCell(pieces, column, row, kind);
  }
  const piece = pieces + Pieces.Piece;
  const offset = i32At(pieces + Pieces.Record);
  setI32(pieces + Pieces.Record, offset + convexBytes(edgeCount(map + offset)));
  setRecord(piece, map + offset, scaleOf(piece));
  setI32(piece + Placed.Piece, offset);
  return piece;
}
