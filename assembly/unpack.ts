// A wasm module of its own, which unpacks the main one. `tools/pack/` writes the stream and describes it.
// Cold JavaScript would take ten times as long over this.

/** Addresses of tables of i32, all within the first `WORK_BYTES` of `src/backend/embedded.ts`. */
const enum Table {
  Odds = 0,
  Cells = 16384,
}

/** Each tree of bits has its nodes just after this number. */
const enum Tree {
  Bytes = 0,
  IsCopy = 255,
  LengthWidths = 256,
  IsNewDistance = 271,
  DistanceWidths = 272,
  Lengths = 288,
}

let range: u32 = 1;
let code: u32 = 0;
let input: i32 = 0;

function refill(): void {
  for (; range < 1 << 24; range <<= 8) code = (code << 8) | load<u8>(input++);
}

/** Reads `count` bits, and returns them after a leading 1. */
function bits(contexts: v128, tree: i32, count: i32): i32 {
  let node = 1;
  for (; count > 0; count--) {
    refill();
    const addresses = i32x4.shl(i32x4.add(contexts, i32x4.splat(tree + node)), 2);
    const a = i32x4.extract_lane(addresses, 0);
    const b = i32x4.extract_lane(addresses, 1);
    const c = i32x4.extract_lane(addresses, 2);
    const d = i32x4.extract_lane(addresses, 3);
    const cellA = load<i32>(a, Table.Cells);
    const cellB = load<i32>(b, Table.Cells);
    const cellC = load<i32>(c, Table.Cells);
    const cellD = load<i32>(d, Table.Cells);
    const odds = load<i32>(max(min(((cellA + cellB + cellC + cellD) >> 16) + 2048, 4095), 0) * 4, Table.Odds);
    const bound = (range >> 12) * odds;
    const bit = i32(code < bound);
    // Masks, as a branch on the bit would often be mispredicted.
    code -= bound & (bit - 1);
    range = bound + ((range - 2 * bound) & (bit - 1));
    node = 2 * node + bit;

    let cells = i32x4(cellA, cellB, cellC, cellD);
    const uses = i32x4.shr_u(i32x4.shl(cells, 24), 24);
    const error = f32x4.splat(<f32>(((bit << 12) - odds) << 4));
    const steps = i32x4.trunc_sat_f32x4_s(
      f32x4.div(error, f32x4.sqrt(f32x4.convert_i32x4_s(i32x4.add(uses, i32x4.splat(3))))),
    );
    cells = i8x16.add_sat_u(i32x4.add(cells, i32x4.shl(steps, 8)), i32x4.splat(1));
    v128.store32_lane(a, cells, 0, Table.Cells);
    v128.store32_lane(b, cells, 1, Table.Cells);
    v128.store32_lane(c, cells, 2, Table.Cells);
    v128.store32_lane(d, cells, 3, Table.Cells);
  }
  return node;
}

function operandsOf(opcode: i32): i32 {
  if (opcode >= 64) return i32(opcode === 65 || opcode === 253);
  return ((select(0x1301c, 0x7fffff1f, opcode < 32) >> opcode) & 1) + i32(opcode >= 40);
}

/** Unpacks the stream at `from` to the addresses from `to` up to `end`. */
export function unpack(from: i32, to: i32, end: i32): void {
  let ratio: f64 = 0.000335;
  for (let i = 0; i < 4096; i++, ratio *= 1.003915)
    store<i32>(i * 4, <i32>((4095 * ratio) / (1 + ratio)) + 1, Table.Odds);
  input = from;
  for (let at = to, opcodes = 0, operands = 0, distance = 0, length = 1; at < end; ) {
    const phase = operands | (i32(operands > 0 && load<u8>(at - 1) > 127) << 2);
    const phaseAndCopy = phase | (i32(length > 1) << 3);
    const keys = i32x4(
      phaseAndCopy,
      ((opcodes & 255) << 4) + phase + 4096,
      ((opcodes & 65535) << 14) + phase + 8192,
      ((<i32>load<u8>(at - distance)) << 4) + phaseAndCopy + 12288,
    );
    const contexts = i32x4.shr_u(i32x4.mul(keys, i32x4.splat(0x9e3779b1)), 14);
    length = 1;
    if (bits(contexts, Tree.IsCopy, 1) & 1) {
      if (bits(contexts, Tree.IsNewDistance, 1) & 1) {
        const width = bits(contexts, Tree.DistanceWidths, 4) - 16;
        refill();
        range >>= width;
        distance = (1 << width) + code / range;
        code %= range;
      }
      const width = bits(contexts, Tree.LengthWidths, 4) - 16;
      length = bits(contexts, Tree.Lengths + (1 << width), width) + 1;
    } else store<u8>(at, bits(contexts, Tree.Bytes, 8));
    for (const stop = at + length; at < stop; at++) {
      const byte = <i32>load<u8>(length > 1 ? at - distance : at);
      store<u8>(at, byte);
      if (operands > 0) operands -= i32(byte < 128);
      else {
        opcodes = (opcodes << 8) | byte;
        operands = operandsOf(byte);
      }
    }
  }
}
