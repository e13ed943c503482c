import { bisect } from "../bisect";
import { BitSet } from "./bit-set";
import { RemovedBodies } from "./removed-bodies";

/** Hands out ids, and remembers which bodies have gone since the latest contacts were found. */
export class IdPool {
  private readonly alive: BitSet = new BitSet();
  private readonly mentioned: BitSet = new BitSet();
  /** The ids of the latest results, with repeats. */
  named: Int32Array = new Int32Array(0);
  /** Whether they are entered in `mentioned`. Most frames never ask. */
  private areRead = false;
  removed: RemovedBodies = new RemovedBodies();
  /** The ids in `removed`. */
  private readonly removedSet: BitSet = new BitSet(0);
  /** No lower id is without a body. */
  private lowestEmpty = 0;
  /** No lower id can be handed out. */
  private lowestFree = 0;
  /** No id from here on has had a body. */
  end = 0;

  constructor() {
    this.reserve(0);
  }

  reserve(id: number): void {
    this.alive.reserve(id);
    this.mentioned.reserve(id);
    this.removedSet.reserve(id);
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

  /** `reserve` and `take` for ascending ids, in a pool that has none. */
  takeAll(ids: Int32Array): void {
    this.end = (ids[ids.length - 1] ?? -1) + 1;
    this.reserve(this.end);
    this.alive.addAll(ids);
    this.lowestEmpty = bisect(ids, (id, index) => id > index);
  }

  release(id: number): void {
    this.alive.delete(id);
    this.lowestEmpty = Math.min(this.lowestEmpty, id);
    this.lowestFree = Math.min(this.lowestFree, id);
  }

  noteRemoved(id: number, layer: number): void {
    if (this.removedSet.has(id)) return;
    this.removedSet.add(id);
    this.removed.ids.push(id);
    this.removed.layers.push(layer | 0);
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

  /** The entries of `removed` that the latest results name, by id. Nothing depends on the rest. */
  listRemovedMentions(): (readonly [number, number])[] {
    const { ids, layers } = this.removed;
    return ids.flatMap((id, i) => (this.isMentioned(id) ? [[id, layers[i]] as const] : [])).sort(([a], [b]) => a - b);
  }

  isMentioned(id: number): boolean {
    this.readMentions();
    return this.mentioned.has(id);
  }

  /** Takes over what a saved pool remembered. No id in that is as high as `end`, which must have been reserved. */
  recall(named: Int32Array, removed: Iterable<readonly [number, number]>, end: number): void {
    this.end = Math.max(this.end, end);
    this.renew(named);
    for (const [id, layer] of removed) this.noteRemoved(id, layer);
  }

  /** Whether the latest results name an id, and its body is still the one that they meant. */
  isCurrent(id: number): boolean {
    return this.alive.has(id) && this.isMentioned(id) && !this.removedSet.has(id);
  }

  /** Starts afresh from the ids of new results. The old `removed` stays as it is. */
  renew(named: Int32Array): void {
    for (const id of this.removed.ids) this.removedSet.delete(id);
    if (this.removed.ids.length > 0) this.removed = new RemovedBodies();
    if (this.areRead) this.mentioned.clear();
    this.areRead = false;
    this.named = named;
    this.lowestFree = this.lowestEmpty;
  }

  private readMentions(): void {
    if (this.areRead) return;
    this.mentioned.addAll(this.named);
    this.areRead = true;
  }
}
