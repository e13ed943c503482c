import { allocating, grownSize } from "../allocate";

/** A set of ids. Listing and clearing it cost by its members, and not by the highest id. */
export class BitSet {
  words: Int32Array = new Int32Array(0);
  /** The indices of the words that are not 0. */
  private readonly usedWords: BitSet | undefined;

  /** Each of `summaries` is a further set, 32 times smaller than the one that it sums up. */
  constructor(summaries: number = 2) {
    this.usedWords = summaries > 0 ? new BitSet(summaries - 1) : undefined;
  }

  reserve(bits: number): void {
    const needed = (bits >> 5) + 2;
    if (needed <= this.words.length) return;
    const words = allocating(() => new Int32Array(grownSize(this.words.length, needed, Number.POSITIVE_INFINITY)));
    this.usedWords?.reserve(words.length);
    words.set(this.words);
    this.words = words;
  }

  has(bit: number): boolean {
    return (this.words[bit >> 5] & (1 << bit)) !== 0;
  }

  add(bit: number): void {
    const word = this.words[bit >> 5];
    this.words[bit >> 5] = word | (1 << bit);
    if (word === 0) this.usedWords?.add(bit >> 5);
  }

  addAll(bits: ArrayLike<number>): void {
    const { words, usedWords } = this;
    for (let i = 0; i < bits.length; i++) {
      const index = bits[i] >> 5;
      if (words[index] === 0) usedWords?.add(index);
      words[index] |= 1 << bits[i];
    }
  }

  delete(bit: number): void {
    this.words[bit >> 5] &= ~(1 << bit);
    if (this.words[bit >> 5] === 0) this.usedWords?.delete(bit >> 5);
  }

  clear(): void {
    if (this.usedWords === undefined) {
      this.words.fill(0);
      return;
    }
    for (const index of this.usedWords.list()) this.words[index] = 0;
    this.usedWords.clear();
  }

  /** The members, ascending. */
  list(): number[] {
    const { words } = this;
    const indices = this.usedWords?.list();
    const members: number[] = [];
    for (let i = 0, count = (indices ?? words).length; i < count; i++) {
      const index = indices ? indices[i] : i;
      for (let bits = words[index]; bits !== 0; bits &= bits - 1)
        members.push(index * 32 + 31 - Math.clz32(bits & -bits));
    }
    return members;
  }
}
