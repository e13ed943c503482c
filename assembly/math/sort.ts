import { Scratch, Stride } from "../layout";
import { sumCells } from "../platform/cells";
import { copyBytes, f64At, i32At, setF64, setI32, toBit, toF64, zeroBytes } from "../platform/memory";
import { warm } from "../store/regions";
import { bitLength, greaterInt, lesserInt, quotient } from "./scalar";

const MOST_DIGIT_BITS: i32 = 12;
/** A bucket of this many pairs is too many for the insertion sort. A power of two. */
const CROWDED: i32 = 64;

/** The spare room that `sortPairs` needs. */
export function sortBytes(count: i32): f64 {
  return toF64(count) * toF64(Stride.Pair) + toF64(4 << bitLength(count)) + 64;
}

/**
 * Sorts pairs of non-negative integers by their first, then their second. Each has at most `bits` bits.
 * One counting pass leaves about a pair to a bucket, and an insertion sort then has little to do.
 */
export function sortPairs(pairs: i32, count: i32, bits: i32, spare: i32): void {
  const end = pairs + count * Stride.Pair;
  const shift = greaterInt(bits - bitLength(count), 0);
  const buckets = spare + count * Stride.Pair;
  const bucketsEnd = buckets + (4 << (bits - shift));
  zeroBytes(buckets, bucketsEnd - buckets + 16);
  let crowded = 0;
  for (let pair = pairs; pair < end; pair += Stride.Pair) {
    const bucket = buckets + ((i32At(pair) >> shift) << 2);
    const size = i32At(bucket) + 1;
    setI32(bucket, size);
    crowded |= size;
  }
  sumCells(buckets, bucketsEnd);
  warm(spare, count * Stride.Pair);
  for (let pair = pairs; pair < end; pair += Stride.Pair) {
    const first = i32At(pair);
    const bucket = buckets + ((first >> shift) << 2);
    const place = i32At(bucket) - 1;
    setI32(bucket, place);
    setI32(spare + place * Stride.Pair, first);
    setI32(spare + place * Stride.Pair + 4, i32At(pair + 4));
  }
  if (crowded >= CROWDED) {
    setI32(bucketsEnd, count);
    for (let bucket = buckets; bucket < bucketsEnd; bucket += 4) {
      const size = i32At(bucket + 4) - i32At(bucket);
      if (size >= CROWDED) radixSort(spare + i32At(bucket) * Stride.Pair, size, bits, pairs);
    }
  }
  insertionSort(spare, pairs, count);
}

function radixSort(pairs: i32, count: i32, bits: i32, spare: i32): void {
  const widest = lesserInt(bitLength(count), MOST_DIGIT_BITS);
  const passes = quotient(2 * bits + widest - 1, widest);
  const digitBits = quotient(2 * bits + passes - 1, passes);
  let from = pairs;
  let to = spare;
  for (let shift = 0; shift < 2 * bits; shift += digitBits) {
    sortByDigit(from, to, count, bits, shift, digitBits);
    const filled = to;
    to = from;
    from = filled;
  }
  if (from !== pairs) copyBytes(pairs, from, count * Stride.Pair);
}

/** One stable pass over the digit at `shift` of the number `first << bits | second`. */
function sortByDigit(from: i32, to: i32, count: i32, bits: i32, shift: i32, digitBits: i32): void {
  const end = from + count * Stride.Pair;
  const mask = (1 << digitBits) - 1;
  const secondDown = shift < bits ? shift : 31;
  const firstDown = shift < bits ? 0 : shift - bits;
  const firstUp = shift < bits ? bits - shift : 0;

  zeroBytes(Scratch.Digits, 4 << digitBits);
  for (let pair = from; pair < end; pair += Stride.Pair) {
    const digit = (((i32At(pair) >> firstDown) << firstUp) | (i32At(pair + 4) >> secondDown)) & mask;
    const counter = Scratch.Digits + (digit << 2);
    setI32(counter, i32At(counter) + Stride.Pair);
  }
  let next = to;
  for (let counter: i32 = Scratch.Digits; counter <= Scratch.Digits + (mask << 2); counter += 4) {
    const bytes = i32At(counter);
    setI32(counter, next);
    next += bytes;
  }
  for (let pair = from; pair < end; pair += Stride.Pair) {
    const first = i32At(pair);
    const second = i32At(pair + 4);
    const counter = Scratch.Digits + (((((first >> firstDown) << firstUp) | (second >> secondDown)) & mask) << 2);
    const place = i32At(counter);
    setI32(counter, place + Stride.Pair);
    setI32(place, first);
    setI32(place + 4, second);
  }
}

function insertionSort(from: i32, to: i32, count: i32): void {
  let lastFirst = -1;
  let lastSecond = -1;
  for (let at = 0; at < count * Stride.Pair; at += Stride.Pair) {
    const first = i32At(from + at);
    const second = i32At(from + at + 4);
    let place = to + at;
    if ((toBit(first < lastFirst) | (toBit(first === lastFirst) & toBit(second < lastSecond))) === 0) {
      lastFirst = first;
      lastSecond = second;
    } else {
      do {
        setI32(place, i32At(place - 8));
        setI32(place + 4, i32At(place - 4));
        place -= Stride.Pair;
      } while (place > to && (i32At(place - 8) > first || (i32At(place - 8) === first && i32At(place - 4) > second)));
    }
    setI32(place, first);
    setI32(place + 4, second);
  }
}

/** For a few f64. */
export function sortNumbers(values: i32, count: i32): void {
  for (let at = values + 8; at < values + count * 8; at += 8) {
    const value = f64At(at);
    let place = at;
    for (; place > values && f64At(place - 8) > value; place -= 8) setF64(place, f64At(place - 8));
    setF64(place, value);
  }
}

/** The median of a few f64, which it sorts in place. */
export function median(values: i32, count: i32): f64 {
  sortNumbers(values, count);
  return f64At(values + (count >> 1) * 8);
}
