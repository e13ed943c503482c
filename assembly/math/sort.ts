import { Scratch, Stride } from "../layout";
import { copyBytes, f64At, i32At, setF64, setI32, zeroBytes } from "../platform/memory";
import { bitLength, lesserInt, quotient } from "./scalar";

const MOST_DIGIT_BITS: i32 = 12;
const FEW_PAIRS: i32 = 48;

/**
 * Sorts pairs of non-negative integers by their first, then their second.
 * Each has at most `bits` bits. `spare` is as large as the pairs.
 */
export function sortPairs(pairs: i32, count: i32, bits: i32, spare: i32): void {
  if (count <= FEW_PAIRS) {
    insertionSort(pairs, count);
    return;
  }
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

function insertionSort(pairs: i32, count: i32): void {
  for (let pair = pairs + Stride.Pair; pair < pairs + count * Stride.Pair; pair += Stride.Pair) {
    const first = i32At(pair);
    const second = i32At(pair + 4);
    let place = pair;
    for (; place > pairs; place -= Stride.Pair) {
      const otherFirst = i32At(place - 8);
      const otherSecond = i32At(place - 4);
      if (otherFirst < first || (otherFirst === first && otherSecond <= second)) break;
      setI32(place, otherFirst);
      setI32(place + 4, otherSecond);
    }
    setI32(place, first);
    setI32(place + 4, second);
  }
}

/** The median of a few f64, which it sorts in place. */
export function median(values: i32, count: i32): f64 {
  for (let at = values + 8; at < values + count * 8; at += 8) {
    const value = f64At(at);
    let place = at;
    for (; place > values && f64At(place - 8) > value; place -= 8) setF64(place, f64At(place - 8));
    setF64(place, value);
  }
  return f64At(values + (count >> 1) * 8);
}
