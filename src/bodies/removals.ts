/** Tells results that the user keeps whether a body has gone since, even if a new one has taken its id. */
export class RemovalLog {
  private count = 0;
  /** By id: the count after its last removal. Nothing is logged until some results ask for a mark. */
  private removedAt: Map<number, number> | undefined;

  /** The present moment. */
  mark(): number {
    this.removedAt ??= new Map();
    return this.count;
  }

  note(id: number): void {
    this.removedAt?.set(id, ++this.count);
  }

  wasRemovedSince(id: number, mark: number): boolean {
    return this.count > mark && (this.removedAt?.get(id) ?? 0) > mark;
  }
}
