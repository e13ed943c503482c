// The bodies of one heap. Input is already checked here, and ids already chosen.

import { Flag, Head, Region, Spot, Stride, Traits } from "../../assembly/layout";
import { MAX_IDS } from "../limits";
import type { Geometry } from "../shapes/geometry";
import type { Pose, Vector } from "../types";
import { grownSize, type Heap } from "./heap";
import { ShapeStore } from "./shapes";

/** Everything about a body but its shape. */
export interface BodyState extends Pose {
  static: boolean;
  sensor: boolean;
  layer: number;
  mask: number;
  mass: number;
  oneWay: Vector | null;
}

const COLUMNS: readonly (readonly [Region, number])[] = [
  [Region.Flags, Stride.Flags],
  [Region.Spots, Spot.Size],
  [Region.BodyShapes, Stride.BodyShape],
  [Region.Scales, Stride.Scale],
  [Region.Angles, Stride.Angle],
  [Region.Filters, Stride.Filter],
  [Region.Traits, Traits.Size],
  [Region.Slots, Stride.Slot],
  [Region.Movers, 4],
];

export class BodyStore {
  /** By id; undefined where there is no body. */
  readonly geometries: (Geometry | undefined)[] = [];
  readonly shapes: ShapeStore;
  private capacity = 0;

  constructor(readonly heap: Heap) {
    this.shapes = new ShapeStore(heap);
  }

  /** Makes room for the ids below `count`. */
  reserve(count: number): void {
    if (count <= this.capacity) return;
    const { heap, geometries } = this;
    const capacity = Math.min(grownSize(this.capacity, Math.max(count, 32), 1 << 14), MAX_IDS);
    heap.resize(COLUMNS.map(([region, stride]) => [region, (capacity + 1) * stride]));
    heap.u8.fill(0, heap.at(Region.Flags) + this.capacity, heap.at(Region.Flags) + capacity);
    // Filled one by one, since an array with a far-off index would turn into a slow dictionary.
    while (geometries.length < capacity) geometries.push(undefined);
    this.capacity = capacity;
  }

  /** Creates a body or replaces all that it is. If this throws, nothing has changed. */
  put(id: number, geometry: Geometry, state: BodyState): void {
    this.setShape(id, geometry);
    const { kernel } = this.heap;
    const options =
      (state.static ? Flag.Static : 0) | (state.sensor ? Flag.Sensor : 0) | (state.oneWay ? Flag.OneWay : 0);
    if (state.oneWay) this.heap.f64.set([state.oneWay.x, state.oneWay.y], (this.traitsAt(id) + Traits.OneWayX) >> 3);
    kernel.setRole(id, options, state.layer, state.mask, state.mass);
    kernel.setPose(id, state.x, state.y, state.angle, state.scale);
  }

  /** Gives a slot a shape and a pose for one test, without making it a body. */
  standIn(id: number, geometry: Geometry, pose: Pose): void {
    this.setShape(id, geometry);
    this.heap.kernel.setPose(id, pose.x, pose.y, pose.angle, pose.scale);
  }

  private setShape(id: number, geometry: Geometry): void {
    this.reserve(id + 1);
    const previous = this.geometries[id];
    if (geometry === previous) return;
    const shape = this.shapes.acquire(geometry);
    if (previous) this.shapes.release(previous);
    this.geometries[id] = geometry;
    this.heap.kernel.setShape(id, shape, geometry.halfWidth, geometry.halfHeight);
  }

  remove(id: number): void {
    this.heap.kernel.removeBody(id);
    this.shapes.release(this.geometries[id] as Geometry);
    this.geometries[id] = undefined;
  }

  private traitsAt(id: number): number {
    return this.heap.at(Region.Traits) + id * Traits.Size;
  }

  flags(id: number): number {
    return this.heap.u8[this.heap.at(Region.Flags) + id];
  }

  x(id: number): number {
    return this.heap.number(this.heap.at(Region.Spots) + id * Spot.Size + Spot.X);
  }

  y(id: number): number {
    return this.heap.number(this.heap.at(Region.Spots) + id * Spot.Size + Spot.Y);
  }

  angle(id: number): number {
    return this.heap.number(this.heap.at(Region.Angles) + id * Stride.Angle);
  }

  scale(id: number): number {
    return this.heap.number(this.heap.at(Region.Scales) + id * Stride.Scale);
  }

  layer(id: number): number {
    return this.heap.int(this.heap.at(Region.Filters) + id * Stride.Filter);
  }

  mask(id: number): number {
    return this.heap.int(this.heap.at(Region.Filters) + id * Stride.Filter + 4);
  }

  state(id: number): BodyState {
    const { heap } = this;
    const traits = this.traitsAt(id);
    return {
      x: this.x(id),
      y: this.y(id),
      angle: this.angle(id),
      scale: this.scale(id),
      static: (this.flags(id) & Flag.Static) !== 0,
      sensor: (this.flags(id) & Flag.Sensor) !== 0,
      layer: this.layer(id) >>> 0,
      mask: this.mask(id) >>> 0,
      mass: heap.number(traits + Traits.Mass),
      oneWay:
        this.flags(id) & Flag.OneWay
          ? { x: heap.number(traits + Traits.OneWayX), y: heap.number(traits + Traits.OneWayY) }
          : null,
    };
  }

  /** One more than the highest id that has had a body. */
  get idEnd(): number {
    return this.heap.int(Head.IdEnd);
  }

  get count(): number {
    return this.heap.int(Head.MoverCount) + this.heap.int(Head.StaticCount);
  }
}
