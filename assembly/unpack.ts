// A wasm module of its own, which unpacks the main one. LZMA takes a third off what the embedded wasm adds to a
// download, and cold JavaScript would need ten times as long to undo it. This reads only what the build writes:
// a bare stream less its first byte, with the default settings lc = 3, lp = 0, pb = 2.

/** Where each group of adaptive odds starts, counted in i16. They are stored less a half, so they start as 0. */
const enum Odds {
  /** In place of a group: bits with even odds. */
  Even = 0,
  IsMatch = 1024,
  IsRepeat = Odds.IsMatch + 48,
  IsOlder = Odds.IsRepeat + 12,
  IsLong = Odds.IsOlder + 36,
  Slots = Odds.IsLong + 48,
  LowBits = Odds.Slots + 256,
  AlignBits = Odds.LowBits + 128,
  Lengths = Odds.AlignBits + 16,
  RepeatLengths = Odds.Lengths + 512,
  Literals = Odds.RepeatLengths + 512,
}

/** The distances of the last four matches, less 1, latest first. */
const DISTANCES: i32 = 1024;

let range: u32 = 0xffffffff;
let code: u32 = 0;
let input: i32 = 0;

function bit(index: i32): i32 {
  const odds = 1024 + <i32>load<i16>(index * 2);
  const bound = index < Odds.IsMatch ? range >> 1 : (range >> 11) * odds;
  const value = i32(code >= bound);
  code -= bound * value;
  range = select(range - bound, bound, value & i32(index >= Odds.IsMatch));
  if (index >= Odds.IsMatch) store<i16>(index * 2, odds - 1024 + select(-(odds >> 5), (2048 - odds) >> 5, value));
  if (range < 1 << 24) {
    range <<= 8;
    code = (code << 8) | load<u8>(input++);
  }
  return value;
}

function bits(tree: i32, count: i32, lowestFirst: bool): i32 {
  let node = 1;
  let reversed = 0;
  for (let i = 0; i < count; i++) {
    node = 2 * node + bit(tree === Odds.Even ? tree : tree + node);
    reversed |= (node & 1) << i;
  }
  return lowestFirst ? reversed : node - (1 << count);
}

function lengthFrom(tree: i32, phase: i32): i32 {
  if (!bit(tree)) return 2 + bits(tree + 8 + phase * 8, 3, false);
  return bit(tree + 1) ? 18 + bits(tree + 72, 8, false) : 10 + bits(tree + 40 + phase * 8, 3, false);
}

function distanceFor(length: i32): i32 {
  const slot = bits(Odds.Slots + min(length - 2, 3) * 64, 6, false);
  if (slot < 4) return slot;
  const extra = (slot >> 1) - 1;
  const base = (2 | (slot & 1)) << extra;
  if (slot < 14) return base + bits(Odds.LowBits + base - slot, extra, true);
  return base + bits(Odds.Even, extra - 4, false) * 16 + bits(Odds.AlignBits, 4, true);
}

/** Unpacks the stream at `from` to the addresses from `to`, a multiple of 4, up to `end`. The first 32 KiB are its own. */
export function unpack(from: i32, to: i32, end: i32): void {
  code = bswap(load<u32>(from));
  input = from + 4;
  for (let at = to, state = 0; at < end; ) {
    const phase = at & 3;
    if (!bit(Odds.IsMatch + state * 4 + phase)) {
      const tree = Odds.Literals + (<i32>load<u8>(at - 1) >> 5) * 768;
      // Just after a match, the byte that would have come next is a guide for as long as it agrees.
      const guide = state < 7 ? 0 : 256 + <i32>load<u8>(at - 1 - load<i32>(DISTANCES));
      let node = 1;
      for (let shift = 7; shift >= 0; shift--)
        node = 2 * node + bit(tree + node + (guide >> (shift + 1) === node ? 256 << ((guide >> shift) & 1) : 0));
      store<u8>(at++, node);
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let age = 0;
    let length = 1;
    if (bit(Odds.IsRepeat + state)) {
      while (age < 3 && bit(Odds.IsOlder + age * 12 + state)) age++;
      if (age > 0 || bit(Odds.IsLong + state * 4 + phase)) length = lengthFrom(Odds.RepeatLengths, phase);
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    } else {
      age = 3;
      length = lengthFrom(Odds.Lengths, phase);
      store<i32>(DISTANCES + 12, distanceFor(length));
      state = state < 7 ? 7 : 10;
    }
    const distance = load<i32>(DISTANCES + age * 4);
    memory.copy(DISTANCES + 4, DISTANCES, age * 4);
    store<i32>(DISTANCES, distance);
    for (; length > 0; length--, at++) store<u8>(at, load<u8>(at - 1 - distance));
  }
}
