import { I32Array, prefetch, pushI32s, StructArray, structsFrom, zeroI32s } from "../core/arrays";
import { bitLength, maxInt, minInt } from "../core/math";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve } from "../core/regions";
import { pop } from "../core/stack";
import { Pair } from "../geometry/primitives";
import { prefixSum } from "./hash-passes";

const MOST_DIGIT_BITS: i32 = 12;
/** A bucket of this many pairs is too many for the insertion sort. A power of two. */
const CROWDED: i32 = 64;
/** Entries after the buckets: the end of the last one, padded to a vector. */
const BUCKET_TAIL: i32 = 4;
/** With 2 to this power as many integers as pairs, the pairs may well use only a narrow range of them. */
const SPARSE_BITS: i32 = 4;

/**
 * Sorts pairs of integers from 0 up to `end` by a, then b. It works in `Region.Work`, and fails without room there.
 * One counting pass leaves about a pair to a bucket, and an insertion sort then has little to do.
 */
export function sortPairs(pairs: StructArray<Pair>, count: i32, end: i32): void {
  const bucketBytes = f64((1 << bitLength(count)) + BUCKET_TAIL) * 4;
  if (!reserve(Region.Work, f64(count) * f64(offsetof<Pair>()) + bucketBytes)) return;
  const spare = regionAs<StructArray<Pair>>(Region.Work);
  const starts = regionAt<I32Array>(Region.Work, count * offsetof<Pair>());
  const bits = bitLength(end);
  const bitsOfA = count < end >> SPARSE_BITS ? varyingBitsOfA(pairs, count) : bits;
  const shift = maxInt(bitsOfA - bitLength(count), 0);
  if (sortByDigit(spare, starts, pairs, count, false, shift, bitsOfA - shift) >= CROWDED) {
    for (let bucket = 0; bucket < 1 << (bitsOfA - shift); bucket++) {
      const size = starts[bucket + 1] - starts[bucket];
      if (size >= CROWDED) radixSort(structsFrom<Pair>(spare, starts[bucket]), size, bits, pairs);
    }
  }
  insertionSort(pairs, spare, count);
}

/** The number of low bits in which the pairs' a differ. Buckets by the bits above those would be one bucket. */
function varyingBitsOfA(pairs: StructArray<Pair>, count: i32): i32 {
  let varying = 0;
  for (let i = 1; i < count; i++) varying |= pairs[i].a ^ pairs[0].a;
  return bitLength(varying);
}

/** The passes are even in number, so the pairs end where they began. */
function radixSort(pairs: StructArray<Pair>, count: i32, bits: i32, spare: StructArray<Pair>): void {
  const digitBits = minInt(bitLength(count), MOST_DIGIT_BITS);
  const starts = pushI32s((1 << digitBits) + BUCKET_TAIL);
  let from = pairs;
  for (let round = 0; round < 2; round++) {
    for (let shift = 0; shift < bits; shift += digitBits) {
      const to = from === pairs ? spare : pairs;
      sortByDigit(to, starts, from, count, round === 0, shift, digitBits);
      from = to;
    }
  }
  pop(starts);
}

/**
 * One stable pass over a digit of each pair's a, or its b. `outStarts` gets where each bucket starts, and after those
 * the count. Returns a number with the bit length of the largest bucket's size.
 */
function sortByDigit(
  out: StructArray<Pair>,
  outStarts: I32Array,
  pairs: StructArray<Pair>,
  count: i32,
  byB: bool,
  shift: i32,
  digitBits: i32,
): i32 {
  const mask = (1 << digitBits) - 1;
  zeroI32s(outStarts, mask + 1 + BUCKET_TAIL);
  let sizes = 0;
  for (let i = 0; i < count; i++) {
    const bucket = ((byB ? pairs[i].b : pairs[i].a) >> shift) & mask;
    const size = outStarts[bucket] + 1;
    outStarts[bucket] = size;
    sizes |= size;
  }
  prefixSum(outStarts, mask + 2);
  prefetch<Pair>(out, count);
  for (let i = count - 1; i >= 0; i--) {
    const a = pairs[i].a;
    const b = pairs[i].b;
    const bucket = ((byB ? b : a) >> shift) & mask;
    const place = outStarts[bucket] - 1;
    outStarts[bucket] = place;
    out[place].a = a;
    out[place].b = b;
  }
  return sizes;
}

function insertionSort(out: StructArray<Pair>, pairs: StructArray<Pair>, count: i32): void {
  let lastA = -1;
  let lastB = -1;
  for (let i = 0; i < count; i++) {
    const a = pairs[i].a;
    const b = pairs[i].b;
    let place = i;
    if ((i32(a < lastA) | (i32(a === lastA) & i32(b < lastB))) === 0) {
      lastA = a;
      lastB = b;
    } else {
      do {
        out[place].a = out[place - 1].a;
        out[place].b = out[place - 1].b;
        place--;
      } while (place > 0 && (out[place - 1].a > a || (out[place - 1].a === a && out[place - 1].b > b)));
    }
    out[place].a = a;
    out[place].b = b;
  }
}
