// Turns a list of pairs into contacts, a chunk at a time and in the list's order.

import { measureBatch } from "../batch/measure";
import { Chunk, ContactColumn, Head, Hit, Region, Scratch, Source, Status, Stride } from "../layout";
import { FAR } from "../math/precision";
import { greaterInt, lesserInt, quotient } from "../math/scalar";
import { f64At, i32At, setF64, setI32, toBit, toI32, zeroBytes } from "../platform/memory";
import { hitAt, hitCount, keepHits } from "../store/hits";
import { halt, regionAt, regionSize, reserveItems, running } from "../store/regions";
import { measureBodies } from "./routes";

/** Leaves the normal and depth of each pair in `Scratch.Measured`. A miss has a depth within the tolerance. */
function measureChunk(pairs: i32, count: i32): void {
  keepHits(0);
  if (i32At(Head.Source) === Source.Bodies) measureBodies(pairs, count);
  else measureBatch(pairs, count);
}

function touchesBit(position: i32): i32 {
  return toBit(f64At(Scratch.Measured + Chunk.Depth + position * 8) > f64At(Head.Tolerance));
}

/** Packs the pairs that touch to the front of their list, and counts them. */
export function keepTouching(pairs: i32, count: i32): i32 {
  let kept = 0;
  for (let first = 0; first < count && running(); first += Chunk.Pairs) {
    const chunk = pairs + first * Stride.Pair;
    const size = lesserInt(count - first, Chunk.Pairs);
    measureChunk(chunk, size);
    for (let i = 0; i < size; i++) {
      setI32(pairs + kept * Stride.Pair, i32At(chunk + i * Stride.Pair));
      setI32(pairs + kept * Stride.Pair + 4, i32At(chunk + i * Stride.Pair + 4));
      kept += touchesBit(i);
    }
  }
  return kept;
}

export function contactColumn(column: i32): i32 {
  return regionAt(Region.Work) + column * i32At(Head.ContactCapacity);
}

/** Fills the contact columns. If they prove too small, counts on, so that their region has to grow only once. */
export function findContacts(pairs: i32, count: i32): void {
  const capacity = quotient(regionSize(Region.Work), ContactColumn.Size);
  setI32(Head.HasParts, 0);
  setI32(Head.ContactCapacity, capacity);
  let contacts = 0;
  let spare = 0;
  let fits = true;
  for (let first = 0; first < count && running(); first += Chunk.Pairs) {
    const chunk = pairs + first * Stride.Pair;
    const size = lesserInt(count - first, Chunk.Pairs);
    measureChunk(chunk, size);
    if (contacts + size + hitCount() > capacity) fits = false;
    if (!fits) contacts += countChunk(size);
    else contacts = hitCount() > 0 ? appendWithParts(chunk, size, contacts) : appendChunk(chunk, 0, size, contacts);
    spare = greaterInt(spare, size + hitCount());
    if (contacts > i32At(Head.MaxContacts)) halt(Status.TooManyContacts);
  }
  if (!fits) reserveItems(Region.Work, contacts + spare, ContactColumn.Size);
  setI32(Head.ContactCount, contacts);
}

/** Writes every pair, and advances only past those that touch. Adding 0 turns -0 into 0. */
function appendChunk(pairs: i32, from: i32, to: i32, before: i32): i32 {
  const normalXs = contactColumn(ContactColumn.NormalX);
  const normalYs = contactColumn(ContactColumn.NormalY);
  const depths = contactColumn(ContactColumn.Depth);
  const firsts = contactColumn(ContactColumn.A);
  const seconds = contactColumn(ContactColumn.B);
  const tolerance = f64At(Head.Tolerance);
  let next = before;
  for (let i = from; i < to; i++) {
    const depth = f64At(Scratch.Measured + Chunk.Depth + i * 8);
    setF64(normalXs + next * 8, f64At(Scratch.Measured + Chunk.NormalX + i * 8) + 0);
    setF64(normalYs + next * 8, f64At(Scratch.Measured + Chunk.NormalY + i * 8) + 0);
    setF64(depths + next * 8, depth);
    setI32(firsts + next * 4, i32At(pairs + i * Stride.Pair));
    setI32(seconds + next * 4, i32At(pairs + i * Stride.Pair + 4));
    next += toBit(depth > tolerance);
  }
  return next;
}

function hasParts(position: i32): bool {
  return f64At(Scratch.Measured + Chunk.Depth + position * 8) === FAR;
}

function countChunk(size: i32): i32 {
  let count = hitCount();
  for (let i = 0; i < size; i++) if (!hasParts(i)) count += touchesBit(i);
  return count;
}

function appendWithParts(pairs: i32, count: i32, before: i32): i32 {
  if (i32At(Head.HasParts) === 0) zeroBytes(contactColumn(ContactColumn.PartA), i32At(Head.ContactCapacity) * 8);
  setI32(Head.HasParts, 1);
  let next = before;
  for (let i = 0; i < count; i++) {
    if (!hasParts(i)) {
      next = appendChunk(pairs, i, i + 1, next);
      continue;
    }
    const end = hitAt(toI32(f64At(Scratch.Measured + Chunk.NormalY + i * 8)));
    for (let row = hitAt(toI32(f64At(Scratch.Measured + Chunk.NormalX + i * 8))); row < end; row += Hit.Size) {
      setF64(contactColumn(ContactColumn.NormalX) + next * 8, f64At(row + Hit.NormalX));
      setF64(contactColumn(ContactColumn.NormalY) + next * 8, f64At(row + Hit.NormalY));
      setF64(contactColumn(ContactColumn.Depth) + next * 8, f64At(row + Hit.Distance));
      setI32(contactColumn(ContactColumn.A) + next * 4, i32At(pairs + i * Stride.Pair));
      setI32(contactColumn(ContactColumn.B) + next * 4, i32At(pairs + i * Stride.Pair + 4));
      setI32(contactColumn(ContactColumn.PartA) + next * 4, i32At(row + Hit.Mover));
      setI32(contactColumn(ContactColumn.PartB) + next * 4, i32At(row + Hit.Part));
      next++;
    }
  }
  return next;
}
