// A k-d tree that finds the points near a segment.

interface Node {
  // The centre and half extents of its points' bounds.
  readonly x: number;
  readonly y: number;
  readonly halfWidth: number;
  readonly halfHeight: number;
  /** Its range of `order`. */
  readonly start: number;
  readonly end: number;
  low: Node | undefined;
  high: Node | undefined;
}

const LEAF_POINTS = 8;

/** A point is named by the index of its x in `points`. */
export class PointTree {
  /** How many nodes and points all searches have looked at. */
  work = 0;
  private readonly root: Node;
  private readonly pending: Node[] = [];

  /** Holds the points in `order`, which it rearranges. Searches find those within `reach`. */
  constructor(
    private readonly points: readonly number[],
    private readonly order: number[],
    private readonly reach: number,
  ) {
    this.root = this.build(0, order.length);
  }

  /** Halves the longer side of the bounds, but never one shorter than the reach, which limits the depth. */
  private build(start: number, end: number): Node {
    const { points, order } = this;
    let minX = Number.POSITIVE_INFINITY;
    let minY = minX;
    let maxX = -minX;
    let maxY = -minX;
    for (let i = start; i < end; i++) {
      minX = Math.min(minX, points[order[i]]);
      maxX = Math.max(maxX, points[order[i]]);
      minY = Math.min(minY, points[order[i] + 1]);
      maxY = Math.max(maxY, points[order[i] + 1]);
    }
    const halfWidth = (maxX - minX) / 2;
    const halfHeight = (maxY - minY) / 2;
    const x = minX + halfWidth;
    const y = minY + halfHeight;
    const node: Node = { x, y, halfWidth, halfHeight, start, end, low: undefined, high: undefined };
    if (end - start <= LEAF_POINTS || 2 * Math.max(halfWidth, halfHeight) <= this.reach) return node;

    const axis = halfWidth >= halfHeight ? 0 : 1;
    let split = start;
    for (let i = start; i < end; i++) {
      const point = order[i];
      if (points[point + axis] >= (axis === 0 ? x : y)) continue;
      order[i] = order[split];
      order[split++] = point;
    }
    if (split === start || split === end) return node;
    node.low = this.build(start, split);
    node.high = this.build(split, end);
    return node;
  }

  /** The points in the band beside the segment between two others, which are left out; or around one point. */
  near(from: number, to: number, reach: number = this.reach): number[] {
    const { points, order, pending } = this;
    const startX = points[from];
    const startY = points[from + 1];
    const dx = points[to] - startX;
    const dy = points[to + 1] - startY;
    const squaredLength = dx * dx + dy * dy;
    const band = reach * Math.sqrt(squaredLength);
    const found: number[] = [];
    for (let node: Node | undefined = this.root; node; node = pending.pop()) {
      this.work++;
      // Doubling the reach covers the rounding of the node's centre.
      const x = node.x - startX;
      const y = node.y - startY;
      if (Math.abs(x - dx / 2) > node.halfWidth + Math.abs(dx) / 2 + 2 * reach) continue;
      if (Math.abs(y - dy / 2) > node.halfHeight + Math.abs(dy) / 2 + 2 * reach) continue;
      if (Math.abs(dx * y - dy * x) > Math.abs(dx) * node.halfHeight + Math.abs(dy) * node.halfWidth + 2 * band)
        continue;
      if (node.low && node.high) {
        pending.push(node.low, node.high);
        continue;
      }
      this.work += node.end - node.start;
      for (let i = node.start; i < node.end; i++) {
        const point = order[i];
        if (point === from || point === to) continue;
        const offsetX = points[point] - startX;
        const offsetY = points[point + 1] - startY;
        const along = dx * offsetX + dy * offsetY;
        const isNear =
          from === to
            ? offsetX * offsetX + offsetY * offsetY <= reach * reach
            : along > 0 && along < squaredLength && Math.abs(dx * offsetY - dy * offsetX) <= band;
        if (isNear) found.push(point);
      }
    }
    return found;
  }
}
