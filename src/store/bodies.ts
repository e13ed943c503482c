// The bodies of one heap. Input is already checked here, and ids already chosen.

import { type BodyRecord, bytesForBodies, Flag } from "../../assembly/abi";
import { grownSize } from "../allocate";
import { unwritable } from "../call";
import { MAX_IDS } from "../limits";
import type { Geometry } from "../shapes/geometry";
import type { Pose, Vector } from "../types";
import type { Heap } from "./heap";
import { ShapeStore } from "./shapes";

/** Everything about a body but its shape. */
export interface BodyState extends Pose {
  static: boolean;
  sensor: boolean;
  layer: number;
  mask: number;
  group: number;
  solidTo: number;
  enabled: boolean;
  mass: number;
  oneWay: Vector | null;
}

export class BodyStore {
  /** By id; undefined where there is no body. */
  readonly geometries: (Geometry | undefined)[] = [];
  readonly shapes: ShapeStore;
  /** The ids of the bodies whose layer is 0. */
  readonly layerless: Set<number> = new Set();
  private capacity = 0;

  constructor(readonly heap: Heap) {
    this.shapes = new ShapeStore(heap);
  }

  /** Makes room for the ids below `count`. */
  reserve(count: number): void {
    if (count <= this.capacity) return;
    const { heap, geometries } = this;
    const capacity = Math.min(grownSize(this.capacity, Math.max(count, 32), 1 << 14), MAX_IDS);
    heap.resize((region) => bytesForBodies(region, capacity));
    heap.kernel.clearRows(this.capacity, capacity);
    // Filled one by one, since an array with a far-off index would turn into a slow dictionary.
    while (geometries.length < capacity) geometries.push(undefined);
    this.capacity = capacity;
  }

  /** Creates a body or replaces all that it is. If this throws, nothing has changed. */
  put(id: number, geometry: Geometry, state: BodyState): void {
    const { heap } = this;
    const { body } = heap.slots;
    heap.view(body).x = state.x;
    heap.view(body).y = state.y;
    heap.view(body).angle = state.angle;
    heap.view(body).scale = state.scale;
    heap.view(body).mass = state.mass;
    heap.view(body).oneWayX = state.oneWay?.x ?? 0;
    heap.view(body).oneWayY = state.oneWay?.y ?? 0;
    heap.view(body).layer = state.layer;
    heap.view(body).mask = state.mask;
    heap.view(body).group = state.group;
    heap.view(body).solidTo = state.solidTo;
    heap.view(body).flags =
      (state.static ? Flag.Static : 0) |
      (state.sensor ? Flag.Sensor : 0) |
      (state.oneWay ? Flag.OneWay : 0) |
      (state.enabled ? 0 : Flag.Disabled);
    this.putRecord(id, geometry, body);
  }

  /** `put` from a record. Memory may grow, so that must lie in a slot, unless the id and the shape have their room. */
  putRecord(id: number, geometry: Geometry, record: BodyRecord): void {
    const { heap } = this;
    this.setShape(id, geometry);
    heap.kernel.writeBody(id, record);
    if (heap.view(record).layer === 0) this.layerless.add(id);
    else if (this.layerless.size > 0) this.layerless.delete(id);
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
    if (this.layerless.size > 0) this.layerless.delete(id);
  }

  readPose(id: number, out: Pose): Pose {
    const { heap } = this;
    const position = heap.kernel.positionOf(id);
    try {
      out.x = heap.view(position).x;
      out.y = heap.view(position).y;
      out.angle = this.angle(id);
      out.scale = this.scale(id);
    } catch (cause) {
      throw unwritable(cause);
    }
    return out;
  }

  angle(id: number): number {
    return this.heap.kernel.angleOf(id);
  }

  scale(id: number): number {
    return this.heap.kernel.scaleOf(id);
  }

  layer(id: number): number {
    return this.heap.kernel.layerOf(id);
  }

  /** A tile may have a layer of its own. */
  layerOfPart(id: number, part: number): number {
    return this.heap.kernel.layerOfPart(id, part);
  }

  isEnabled(id: number): boolean {
    return (this.heap.kernel.flagsOf(id) & Flag.Disabled) === 0;
  }

  isStatic(id: number): boolean {
    return (this.heap.kernel.flagsOf(id) & Flag.Static) !== 0;
  }

  mask(id: number): number {
    return this.heap.view(this.heap.kernel.layersOf(id)).mask;
  }

  state(id: number): BodyState {
    const { heap } = this;
    const { body } = heap.slots;
    heap.kernel.readBody(body, id);
    const flags = heap.view(body).flags;
    return {
      x: heap.view(body).x,
      y: heap.view(body).y,
      angle: heap.view(body).angle,
      scale: heap.view(body).scale,
      static: (flags & Flag.Static) !== 0,
      sensor: (flags & Flag.Sensor) !== 0,
      layer: heap.view(body).layer >>> 0,
      mask: heap.view(body).mask >>> 0,
      group: heap.view(body).group >>> 0,
      solidTo: heap.view(body).solidTo >>> 0,
      enabled: (flags & Flag.Disabled) === 0,
      mass: heap.view(body).mass,
      oneWay: flags & Flag.OneWay ? { x: heap.view(body).oneWayX, y: heap.view(body).oneWayY } : null,
    };
  }

  get count(): number {
    const { heap } = this;
    const { header } = heap;
    return heap.view(header).dynamicCount + heap.view(header).staticCount + heap.view(header).disabledCount;
  }
}
