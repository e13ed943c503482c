import type { Shape } from "../shapes/shape";
import type { Backend, Optional, Pose, Vector } from "../types";

/** Options of `new World()`. */
export interface WorldOptions {
  /**
   * `"auto"`, the default, takes wasm where it can run and TS elsewhere. `"wasm"` throws where it can't. In
   * `graze2d/wasm`, which has no TS back end, `"auto"` means `"wasm"`.
   */
  backend?: Backend | "auto" | undefined;
  /** An overlap no deeper than this is no contact. Default 1e-6. */
  tolerance?: number | undefined;
  /** Whether `detect()` also gives `began` and `ended`. Default false. */
  events?: boolean | undefined;
  /** How many bodies to make room for at once. Only a hint. */
  capacity?: number | undefined;
  /** More contacts than this throw `LIMIT_EXCEEDED`, as do 64 times as many candidate pairs. Default 2^23. */
  maxContacts?: number | undefined;
  /** How many threads share the bulk calls, with the caller's own, or `"auto"` for one on each core. Default 1. */
  threads?: number | "auto" | undefined;
}

/** All that there is to a body. */
export interface Body extends Pose {
  /** Your own entity id, below 2^22. By default the lowest free one, which one of yours may later clash with. */
  id: number;
  shape: Shape;
  /** Never pushed, and costs nothing per frame. `setPose` still moves it. Default false. */
  static: boolean;
  /** Detected, but never blocks, pushes or is pushed. Default false. */
  sensor: boolean;
  /** The 32 bits that it belongs to. Default 1. */
  layer: number;
  /** The layers that it meets. Two bodies interact only if each one's mask has a layer of the other. Default all. */
  mask: number;
  /** Bodies with the same group, of 32 bits, never meet, unless it is 0. Default 0. */
  group: number;
  /**
   * Two bodies that meet also block, push and carry each other only if each one's `solidTo` has a layer of the other.
   * Otherwise they are only reported. Default all.
   */
  solidTo: number;
  /** A disabled body keeps its id and options, meets nothing, and costs nothing per frame. Default true. */
  enabled: boolean;
  /** Decides who gives way in `step` and `separate`. `Infinity` pushes and is not pushed. Default 1. */
  mass: number;
  /** In the body's frame: the normal of its only solid side. Default null. */
  oneWay: Vector | null;
  /** Of a tile map only. It can't be changed. */
  tiles?: TileMapSize;
}

/** The dimensions of a tile map, before scaling. */
export interface TileMapSize {
  columns: number;
  rows: number;
  tileWidth: number;
  tileHeight: number;
}

/** Options of `world.add`. The pose defaults to x 0, y 0, angle 0 and scale 1. */
export type BodyOptions = Optional<Omit<Body, "shape" | "tiles">>;
