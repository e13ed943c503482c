import { Scratch, Stride } from "../layout";
import { sumCells } from "../platform/cells";
import { f64At, i32At, i32Cells, setF64, setI32, toBit, toF64, zeroBytes } from "../platform/memory";
import { warm } from "../store/regions";
import { bitLength, greaterInt, lesserInt } from "./scalar";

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
  const shift = greaterInt(bits - bitLength(count), 0);
  const buckets = spare + count * Stride.Pair;
  if (sortByDigit(pairs, spare, count, 0, shift, bits - shift, buckets) >= CROWDED) {
    for (let bucket = buckets; bucket < buckets + (4 << (bits - shift)); bucket += 4) {
      const size = i32At(bucket + 4) - i32At(bucket);
      if (size >= CROWDED) radixSort(spare + i32At(bucket) * Stride.Pair, size, bits, pairs);
    }
  }
  insertionSort(spare, pairs, count);
}

/** The passes are even in number, so the pairs end where they began. */
function radixSort(pairs: i32, count: i32, bits: i32, spare: i32): void {
  const digitBits = lesserInt(bitLength(count), MOST_DIGIT_BITS);
  let from = pairs;
  for (let field = 4; field >= 0; field -= 4) {
    for (let shift = 0; shift < bits; shift += digitBits) {
      sortByDigit(from, from ^ pairs ^ spare, count, field, shift, digitBits, Scratch.Digits);
      from ^= pairs ^ spare;
    }
  }
}

/**
 * One stable pass over a digit of the first (`field` 0) or second (4) of each pair. Leaves where each bucket starts,
 * and after those the count. Returns a number with the bit length of the largest bucket's size.
 */
function sortByDigit(from: i32, to: i32, count: i32, field: i32, shift: i32, digitBits: i32, buckets: i32): i32 {
  const ints = i32Cells();
  const first = from >> 2;
  const last = first + 2 * count - 2;
  const mask = (1 << digitBits) - 1;
  zeroBytes(buckets, (4 << digitBits) + 16);
  let sizes = 0;
  for (let pair = first; pair <= last; pair += 2) {
    const bucket = (buckets >> 2) + ((ints[pair + (field >> 2)] >> shift) & mask);
    const size = ints[bucket] + 1;
    ints[bucket] = size;
    sizes |= size;
  }
  sumCells(buckets, buckets + (4 << digitBits) + 4);
  warm(to, count * Stride.Pair);
  for (let pair = last; pair >= first; pair -= 2) {
    const bucket = (buckets >> 2) + ((ints[pair + (field >> 2)] >> shift) & mask);
    const place = ints[bucket] - 1;
    ints[bucket] = place;
    ints[(to >> 2) + 2 * place] = ints[pair];
    ints[(to >> 2) + 2 * place + 1] = ints[pair + 1];
  }
  return sizes;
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
