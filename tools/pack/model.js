// Predicts each bit of the packed stream. `assembly/unpack.ts` must do exactly the same.
//
// It is a logistic regression that learns as it goes. Each of four contexts picks a cell, which holds a weight
// in log odds (24 of its bits are fraction) and, in its lowest byte, how often it was used. Used cells learn slowly.

/** Odds are counted in 4096ths. */
export const CERTAIN = 4096;

/** By log odds from -8 to 8. Only arithmetic is used, so that every engine makes the same table. */
const ODDS = new Int32Array(4096);
for (let i = 0, ratio = 0.000335; i < ODDS.length; i++, ratio *= 1.003915)
  ODDS[i] = Math.trunc((4095 * ratio) / (1 + ratio)) + 1;

/** Of the common instructions: blocks, branches, calls, variables, memory, i32.const and the SIMD prefix. */
function operandsOf(opcode) {
  if (opcode >= 64) return Number(opcode === 65 || opcode === 253);
  // A bit for each opcode that has one. Loads and stores have two.
  return (((opcode < 32 ? 0x1301c : 0x7fffff1f) >> opcode) & 1) + Number(opcode >= 40);
}

/** A rough reading of the wasm before each byte: its latest opcodes, and how many operands are still to come. */
function statesOf(wasm) {
  const states = [];
  let opcodes = 0;
  let operands = 0;
  for (const byte of wasm) {
    states.push({ opcodes, operands });
    if (operands > 0) operands -= Number(byte < 128);
    else [opcodes, operands] = [(opcodes << 8) | byte, operandsOf(byte)];
  }
  return states;
}

export class Model {
  cells = new Int32Array(2 ** 19);
  contexts = new Int32Array(4);

  constructor(wasm) {
    this.wasm = wasm;
    this.states = statesOf(wasm);
  }

  /** Sets the contexts for the token that starts at `at`, after `previous`. */
  focus(at, previous) {
    const { opcodes, operands } = this.states[at];
    const phase = operands | (Number(operands > 0 && this.wasm[at - 1] > 127) << 2);
    const phaseAndCopy = phase | (Number(previous.length > 1) << 3);
    const guess = previous.distance > 0 ? this.wasm[at - previous.distance] : 0;
    const keys = [
      phaseAndCopy,
      ((opcodes & 255) << 4) | phase,
      ((opcodes & 65535) << 14) | phase,
      (guess << 4) | phaseAndCopy,
    ];
    this.contexts.set(keys.map((key, i) => Math.imul(key + i * 4096, 0x9e3779b1) >>> 14));
  }

  /** Of a 1. */
  odds(node) {
    let sum = 0;
    for (const context of this.contexts) sum += this.cells[context + node];
    return ODDS[Math.max(Math.min((sum >> 16) + 2048, 4095), 0)];
  }

  learn(node, bit) {
    const error = (bit * CERTAIN - this.odds(node)) * 16;
    const cells = this.contexts.map((context) => this.cells[context + node]);
    cells.forEach((cell, i) => {
      const uses = cell & 255;
      const step = Math.fround(error / Math.fround(Math.sqrt(uses + 3)));
      this.cells[this.contexts[i] + node] = cell + (step << 8) + Number(uses < 255);
    });
  }
}
