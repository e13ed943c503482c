import { BitSet } from "./bit-set";

/** Hands out ids, and remembers which bodies have gone since the latest contacts were found. */
export class IdPool {
  private readonly alive: BitSet = new BitSet();
  private readonly mentioned: BitSet = new BitSet();
  private readonly removed: BitSet = new BitSet(0);
  /** The bits of `removed`, as a list. */
  readonly removedIds: number[] = [];
  /** The ids of the latest results, until they are entered in `mentioned`; most frames never ask. */
  private unread: ArrayLike<number> = [];
  private anyMentioned = false;
  /** No lower id is without a body. */
  private lowestEmpty = 0;
  /** No lower id can be handed out. */
  private lowestFree = 0;
  /** No id from here on has had a body. */
  private end = 0;

  constructor() {
    this.reserve(0);
  }

  reserve(id: number): void {
    this.alive.reserve(id);
    this.mentioned.reserve(id);
    this.removed.reserve(id);
  }

  /** The lowest id that has no body, and that the latest results don't mention. */
  nextFree(): number {
    if (this.lowestFree >= this.end) return this.end;
    this.readMentions();
    const alive = this.alive.words;
    const mentioned = this.mentioned.words;
    let word = this.lowestFree >> 5;
    while ((alive[word] | mentioned[word]) === -1) word++;
    const free = ~(alive[word] | mentioned[word]);
    this.lowestFree = word * 32 + 31 - Math.clz32(free & -free);
    return this.lowestFree;
  }

  /** The id must have been reserved. */
  take(id: number): void {
    this.alive.add(id);
    if (id === this.lowestEmpty) this.lowestEmpty++;
    if (id === this.lowestFree) this.lowestFree++;
    if (id >= this.end) this.end = id + 1;
  }

  release(id: number): void {
    this.alive.delete(id);
    this.lowestEmpty = Math.min(this.lowestEmpty, id);
    this.lowestFree = Math.min(this.lowestFree, id);
    this.noteRemoved(id);
  }

  private noteRemoved(id: number): void {
    if (this.removed.has(id)) return;
    this.removed.add(id);
    this.removedIds.push(id);
  }

  /** The ids that have a body, ascending. */
  listAlive(): number[] {
    return this.alive.list();
  }

  /** The ids that the latest results name, ascending. */
  listMentioned(): number[] {
    this.readMentions();
    return this.mentioned.list();
  }

  /** Takes over what a saved world's pool remembered. */
  recall(mentioned: Uint32Array, removed: Uint32Array): void {
    for (const id of [...mentioned, ...removed]) this.end = Math.max(this.end, id + 1);
    this.reserve(this.end);
    this.renew(mentioned);
    for (const id of removed) this.noteRemoved(id);
  }

  /** Whether the latest results name an id, and its body is still the one that they meant. */
  isCurrent(id: number): boolean {
    this.readMentions();
    return this.alive.has(id) && this.mentioned.has(id) && !this.removed.has(id);
  }

  /** Starts afresh from the ids of new results. */
  renew(named: ArrayLike<number>): void {
    if (this.removedIds.length > 0) for (const id of this.removedIds.splice(0)) this.removed.delete(id);
    if (this.anyMentioned) this.mentioned.clear();
    this.anyMentioned = false;
    this.unread = named;
    this.lowestFree = this.lowestEmpty;
  }

  private readMentions(): void {
    const { unread } = this;
    if (unread.length === 0) return;
    this.mentioned.addAll(unread);
    this.unread = [];
    this.anyMentioned = true;
  }
}
