// XXH64 with a seed of 0, which is zstd's checksum. The packages that need no wasm take longer than a whole load.

const PRIME_1 = 0x9e3779b185ebca87n;
const PRIME_2 = 0xc2b2ae3d27d4eb4fn;
const PRIME_3 = 0x165667b19e3779f9n;
const PRIME_4 = 0x85ebca77c2b2ae63n;
const PRIME_5 = 0x27d4eb2f165667c5n;

function u64(value: bigint): bigint {
  return BigInt.asUintN(64, value);
}

function rotated(value: bigint, bits: bigint): bigint {
  return u64(value << bits) | (value >> (64n - bits));
}

/** V8 keeps these in registers if `asUintN` is written in place, which is ten times as fast. */
function round(sum: bigint, input: bigint): bigint {
  const mixed = BigInt.asUintN(64, sum + input * PRIME_2);
  return BigInt.asUintN(64, ((mixed << 31n) | (mixed >> 33n)) * PRIME_1);
}

/** The hash of the first `end` bytes, which are whole stripes of 32. */
function hashStripes(view: DataView, end: number): bigint {
  const lanes = BigUint64Array.of(PRIME_1 + PRIME_2, PRIME_2, 0n, -PRIME_1);
  for (let at = 0; at < end; at += 8) {
    const lane = (at >> 3) & 3;
    lanes[lane] = round(lanes[lane], view.getBigUint64(at, true));
  }
  const sum = rotated(lanes[0], 1n) + rotated(lanes[1], 7n) + rotated(lanes[2], 12n) + rotated(lanes[3], 18n);
  return lanes.reduce((hash, lane) => u64((hash ^ round(0n, lane)) * PRIME_1 + PRIME_4), sum);
}

export function xxh64(bytes: Uint8Array): bigint {
  const { length } = bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  let at = length - (length % 32);
  let hash = u64((at > 0 ? hashStripes(view, at) : PRIME_5) + BigInt(length));
  for (; at + 8 <= length; at += 8) {
    hash = u64(rotated(hash ^ round(0n, view.getBigUint64(at, true)), 27n) * PRIME_1 + PRIME_4);
  }
  for (; at + 4 <= length; at += 4) {
    hash = u64(rotated(hash ^ u64(BigInt(view.getUint32(at, true)) * PRIME_1), 23n) * PRIME_2 + PRIME_3);
  }
  for (; at < length; at++) hash = u64(rotated(hash ^ u64(BigInt(bytes[at]) * PRIME_5), 11n) * PRIME_1);
  hash = u64((hash ^ (hash >> 33n)) * PRIME_2);
  hash = u64((hash ^ (hash >> 29n)) * PRIME_3);
  return hash ^ (hash >> 32n);
}
