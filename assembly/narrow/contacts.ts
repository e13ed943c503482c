// Turns a list of pairs into contacts, a chunk at a time and in the list's order.

import { measureBatch } from "../batch/measure";
import { Chunk, ContactColumn, Head, Region, Scratch, Source, Status, Stride } from "../layout";
import { lesserInt, quotient } from "../math/scalar";
import { f64At, i32At, setF64, setI32, toBit } from "../platform/memory";
import { halt, regionAt, regionSize, reserveItems, running } from "../store/regions";
import { measureBodies } from "./routes";

/** Leaves the normal and depth of each pair in `Scratch.Measured`. A miss has a depth within the tolerance. */
function measureChunk(pairs: i32, count: i32): void {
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
  const capacity = lesserInt(quotient(regionSize(Region.Work), ContactColumn.Size), count);
  setI32(Head.ContactCapacity, capacity);
  let contacts = 0;
  let fits = true;
  for (let first = 0; first < count && running(); first += Chunk.Pairs) {
    const chunk = pairs + first * Stride.Pair;
    const size = lesserInt(count - first, Chunk.Pairs);
    measureChunk(chunk, size);
    if (contacts + size > capacity) fits = false;
    if (fits) contacts = appendChunk(chunk, size, contacts);
    else for (let i = 0; i < size; i++) contacts += touchesBit(i);
    if (contacts > i32At(Head.MaxContacts)) halt(Status.TooManyContacts);
  }
  if (!fits) reserveItems(Region.Work, contacts + Chunk.Pairs, ContactColumn.Size);
  setI32(Head.ContactCount, contacts);
}

/** Writes every pair, and advances only past those that touch. Adding 0 turns -0 into 0. */
function appendChunk(pairs: i32, count: i32, before: i32): i32 {
  const normalXs = contactColumn(ContactColumn.NormalX);
  const normalYs = contactColumn(ContactColumn.NormalY);
  const depths = contactColumn(ContactColumn.Depth);
  const firsts = contactColumn(ContactColumn.A);
  const seconds = contactColumn(ContactColumn.B);
  const tolerance = f64At(Head.Tolerance);
  let next = before;
  for (let i = 0; i < count; i++) {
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
