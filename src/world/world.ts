import { closeMachine, openMachine } from "../backend/open";
import { addBody, configureBody, getBody, setBodyPose } from "../bodies/edit";
import type { Body, BodyOptions, WorldOptions } from "../bodies/options";
import { getPoses, type PoseColumns, setPoses } from "../bodies/poses";
import { WorldState } from "../bodies/state";
import { addTiles, getTile, setTile, type Tile, type TileMap, tileAt, tileOf } from "../bodies/tiles";
import { beginCall } from "../call";
import {
  checkBackend,
  checkBoolean,
  checkInteger,
  checkMaxContacts,
  checkOptions,
  checkOut,
  checkSize,
} from "../check";
import { type Checkpoint, checkpoint, rollback } from "../checkpoint/checkpoint";
import { detectBetween } from "../contacts/between";
import { type Contacts, WorldContacts } from "../contacts/contacts";
import { type DetectSweptOptions, detectSwept, type Impacts } from "../contacts/impacts";
import type { Contact } from "../contacts/overlaps";
import { CollisionError } from "../errors";
import { DEFAULT_TOLERANCE, MAX_IDS } from "../limits";
import { fieldsOf, misnamed } from "../misnamed";
import { rememberSelf, unproxied } from "../proxy";
import { type Bounds, bounds } from "../query/bounds";
import { type RayHits, raycast, raycastAll, raycastMany } from "../query/casts";
import type { Filter } from "../query/filter";
import type { Hit } from "../query/hit";
import { nearest, nearestAll } from "../query/nearest";
import { type Neighbors, neighbors } from "../query/neighbors";
import {
  type BodyPart,
  contactsOf,
  queryCircle,
  queryParts,
  queryPoint,
  queryRect,
  queryShape,
} from "../query/overlaps";
import { sceneOf } from "../query/scene";
import { type SweepOptions, sweep, sweepAll } from "../query/sweep";
import { type Visibility, type VisibilityOptions, visibility } from "../query/visibility";
import { type Move, move, turn } from "../resolve/move";
import { type MoveAllOptions, type MoveHits, moveAll } from "../resolve/move-all";
import type { MoveOptions, TurnOptions } from "../resolve/options";
import { movePlatform, type PlatformMove, type PlatformOptions } from "../resolve/platform";
import { type SeparateOptions, type StepOptions, separate, step, type Touches } from "../resolve/step";
import { SCENE_READER, type SceneReader } from "../scene";
import { checkShape } from "../shapes/geometry";
import type { Shape } from "../shapes/shape";
import { load, save } from "../snapshot/world";
import type { SharedMachine } from "../threads/shared-machine";
import type { Backend, Column, Optional, Pose } from "../types";
import { checkThreads, shareHeap } from "./threads";

/** The options of a world that is given its state afterwards, and so takes none of the scarce wasm memories. */
const WITHOUT_STATE: WorldOptions = {};

/** A set of bodies. Every answer reflects every change made so far, and there is nothing to await or free. */
export class World {
  #backend!: Backend;
  /** What the user asked for, which a restored world asks for again. */
  #wanted: Backend | "auto";
  #wantedThreads: number;
  #shared: SharedMachine | undefined;
  #state: WorldState | undefined;
  #contacts: WorldContacts | undefined;
  /** Its checkpoints know it by this, which does not keep it alive. */
  readonly #identity: symbol = Symbol();

  constructor(options?: WorldOptions) {
    const {
      backend,
      tolerance = DEFAULT_TOLERANCE,
      events = false,
      capacity = 0,
      maxContacts,
      threads,
    } = checkOptions(options, "World: options");
    if (options && fieldsOf(options).event && !events) throw misnamed("World: options", "event", "events");
    const settings = {
      tolerance: checkSize(tolerance, "World: tolerance"),
      maxContacts: checkMaxContacts(maxContacts, "World: maxContacts"),
      events: checkBoolean(events, "World: events"),
    };
    checkInteger(capacity, 0, "World: capacity");
    this.#wanted = checkBackend(backend, "World: backend");
    this.#wantedThreads = checkThreads(threads, "World: threads");
    rememberSelf(this);
    const readScene: SceneReader = (call, view, wantsMarks) => sceneOf(this.#open(call), call, view, wantsMarks);
    Object.defineProperty(this, SCENE_READER, { value: readScene, configurable: true });
    if (options === WITHOUT_STATE) return;
    beginCall("World");
    const state = new WorldState(openMachine(this.#wanted), settings);
    state.bodies.reserve(Math.min(capacity, MAX_IDS));
    this.#take(state);
  }

  /** A new world from the bytes of `save()`, on either back end. */
  static load(bytes: Uint8Array | ArrayBuffer, options?: Pick<WorldOptions, "backend" | "threads">): World {
    const { backend, threads } = checkOptions(options, "load: options");
    const wanted = checkBackend(backend, "load: backend");
    const wantedThreads = checkThreads(threads, "load: threads");
    const world = new World(WITHOUT_STATE);
    beginCall("load");
    world.#wanted = wanted;
    world.#wantedThreads = wantedThreads;
    world.#take(load(bytes, wanted, "load"));
    return world;
  }

  #take(state: WorldState): void {
    this.#shared = shareHeap(state.heap, this.#wantedThreads, this.#shared);
    if (this.#state && this.#state.heap.machine !== this.#shared) closeMachine(this.#state.heap.machine);
    this.#contacts?.endLoops();
    this.#state = state;
    this.#backend = state.heap.machine.backend;
  }

  /** The kernels in use. */
  get backend(): Backend {
    return unproxied(this).#backend;
  }

  /** How many threads are at work, with the caller's own. It is 1 until workers join, and where they can't be had. */
  get threads(): number {
    return unproxied(this).#shared?.workers.threadCount ?? 1;
  }

  /** Resolves once every worker has joined or failed to start, and never rejects. No call has to wait for it. */
  get threadsReady(): Promise<void> {
    return unproxied(this).#shared?.workers.ready ?? Promise.resolve();
  }

  #open(call: string): WorldState {
    beginCall(call);
    if (this.#state) return this.#state;
    throw new CollisionError("DISPOSED", `${call}: this world has been disposed`);
  }

  /** How many bodies there are. */
  get size(): number {
    return unproxied(this).#open("size").bodies.count;
  }

  /** Adds a body, and returns its id. */
  add(shape: Shape, options?: BodyOptions): number {
    return addBody(unproxied(this).#open("add"), checkShape(shape, "add: shape"), options, "add");
  }

  /** Adds a tile map as one static body, and returns its id. Each tile is a part: `row * columns + column`. */
  addTiles(map: TileMap, options?: BodyOptions): number {
    return addTiles(unproxied(this).#open("addTiles"), map, options);
  }

  /** Changes one tile of a map. */
  setTile(id: number, column: number, row: number, value: number): void {
    setTile(unproxied(this).#open("setTile"), id, column, row, value);
  }

  /** The value of one tile. An empty one reads as 0, and a value with its top bit set as unsigned. */
  getTile(id: number, column: number, row: number): number {
    return getTile(unproxied(this).#open("getTile"), id, column, row);
  }

  /** The cell of a tile map that holds a world point, or null outside the map. */
  tileAt(id: number, x: number, y: number): Tile | null {
    return tileAt(unproxied(this).#open("tileAt"), id, x, y);
  }

  /** The cell of a tile map that a result names by its part. */
  tileOf(id: number, part: number): Tile {
    return tileOf(unproxied(this).#open("tileOf"), id, part);
  }

  /** Changes a body's shape or options. What is left out stays as it was. */
  configure(id: number, options: Optional<Body>): void {
    configureBody(unproxied(this).#open("configure"), id, options);
  }

  /** Removes a body. This is safe inside a loop over contacts. */
  remove(id: number): void {
    const state = unproxied(this).#open("remove");
    state.checkBody(id, "remove");
    state.remove(id);
  }

  /** Removes every body. */
  clear(): void {
    const state = unproxied(this).#open("clear");
    for (const id of state.listIds()) state.remove(id);
  }

  /** Whether a body has this id. */
  has(id: number): boolean {
    return unproxied(this).#open("has").has(id);
  }

  /** A copy of a body's options, with its shape. */
  get(id: number): Body {
    return getBody(unproxied(this).#open("get"), id);
  }

  /** The axis-aligned bounding box of a body. That of a tile map holds all its cells, empty ones too. */
  bounds(id: number, out?: Bounds): Bounds {
    return bounds(unproxied(this).#open("bounds"), id, out);
  }

  /** The ids of all bodies, ascending. */
  ids(): number[] {
    return unproxied(this).#open("ids").listIds();
  }

  /** Puts a body somewhere, whatever is in the way. An angle or scale that is left out stays as it was. */
  setPose(id: number, x: number, y: number, angle?: number, scale?: number): void {
    setBodyPose(unproxied(this).#open("setPose"), id, x, y, angle, scale);
  }

  /** Where a body is. */
  getPose(id: number, out?: Pose): Pose {
    const state = unproxied(this).#open("getPose");
    state.checkBody(id, "getPose");
    return state.bodies.readPose(
      id,
      out === undefined ? { x: 0, y: 0, angle: 0, scale: 1 } : checkOut(out, "getPose: out"),
    );
  }

  /** Poses many bodies from columns indexed by id: those in `ids`, or else all that are enabled and not static. */
  setPoses(columns: PoseColumns<ArrayLike<number>>, ids?: ArrayLike<number>): void {
    setPoses(unproxied(this).#open("setPoses"), columns, ids);
  }

  /** Writes poses to columns indexed by id: those of `ids`, or else of all that are enabled and not static. */
  getPoses(columns: PoseColumns, ids?: ArrayLike<number>): void {
    getPoses(unproxied(this).#open("getPoses"), columns, ids);
  }

  /** Finds every contact. The result stays intact until the next `detect()`, which refills it. */
  detect(): Contacts {
    const world = unproxied(this);
    world.#contacts ??= new WorldContacts((call) => world.#open(call));
    world.#contacts.detect();
    return world.#contacts;
  }

  /** What `detect().between(layersA, layersB)` would give, as columns too, from a search for those pairs alone. */
  detectBetween(layersA: number, layersB: number, out?: Contacts): Contacts {
    return detectBetween((call) => unproxied(this).#open(call), layersA, layersB, out);
  }

  /** Takes every body that is not static along its step, and finds when each pair first meets. Nothing is moved. */
  detectSwept(
    steps: { dx: ArrayLike<number>; dy: ArrayLike<number> },
    options?: DetectSweptOptions,
    out?: Impacts,
  ): Impacts {
    return detectSwept((call) => unproxied(this).#open(call), steps, options, out);
  }

  /** The ids of the bodies that hold a point, outline included, ascending. */
  queryPoint(x: number, y: number, filter?: Filter, out?: number[]): number[] {
    return queryPoint(unproxied(this).#open("queryPoint"), x, y, filter, out);
  }

  /** The ids of the bodies that overlap a rectangle, given by its least corner, ascending. */
  queryRect(x: number, y: number, width: number, height: number, filter?: Filter, out?: number[]): number[] {
    return queryRect(unproxied(this).#open("queryRect"), x, y, width, height, filter, out);
  }

  /** The ids of the bodies that overlap a circle, ascending. */
  queryCircle(x: number, y: number, radius: number, filter?: Filter, out?: number[]): number[] {
    return queryCircle(unproxied(this).#open("queryCircle"), x, y, radius, filter, out);
  }

  /** The ids of the bodies that overlap a shape, ascending. */
  queryShape(shape: Shape, pose?: Optional<Pose>, filter?: Filter, out?: number[]): number[] {
    return queryShape(unproxied(this).#open("queryShape"), shape, pose, filter, out);
  }

  /** The parts that overlap a shape, such as tiles, by body and then by part. */
  queryParts(shape: Shape, pose?: Optional<Pose>, filter?: Filter, out?: BodyPart[]): BodyPart[] {
    return queryParts(unproxied(this).#open("queryParts"), shape, pose, filter, out);
  }

  /** Every pair of non-static bodies that pass the filter, and whose positions are at most `radius` apart. */
  neighbors(radius: number, filter?: Filter, out?: Neighbors): Neighbors {
    return neighbors(unproxied(this).#open("neighbors"), radius, filter, out);
  }

  /** The contacts that `detect()` would find for one body, each with `a === id`. */
  contactsOf(id: number, filter?: Filter, out?: Contact[]): Contact[] {
    return contactsOf(unproxied(this).#open("contactsOf"), id, filter, out);
  }

  /** The nearest surface to a point, within `maxDistance`. From inside a body, the distance is 0. */
  nearest(
    x: number,
    y: number,
    maxDistance: number = Number.POSITIVE_INFINITY,
    filter?: Filter,
    out?: Hit | null,
  ): Hit | null {
    return nearest(unproxied(this).#open("nearest"), x, y, maxDistance, filter, out);
  }

  /** `nearest` for each of the `count` nearest bodies, nearest first. */
  nearestAll(
    x: number,
    y: number,
    count: number,
    maxDistance: number = Number.POSITIVE_INFINITY,
    filter?: Filter,
    out?: Hit[],
  ): Hit[] {
    return nearestAll(unproxied(this).#open("nearestAll"), x, y, count, maxDistance, filter, out);
  }

  /** The first hit from (x, y) to (x + dx, y + dy). A ray that starts inside a body hits it at 0. */
  raycast(x: number, y: number, dx: number, dy: number, filter?: Filter, out?: Hit | null): Hit | null {
    return raycast(unproxied(this).#open("raycast"), x, y, dx, dy, filter, out);
  }

  /** A hit for every part on a ray, nearest first. */
  raycastAll(x: number, y: number, dx: number, dy: number, filter?: Filter, out?: Hit[]): Hit[] {
    return raycastAll(unproxied(this).#open("raycastAll"), x, y, dx, dy, filter, out);
  }

  /** `raycast` for many rays in one call. `rays` is x, y, dx, dy, ... */
  raycastMany(rays: ArrayLike<number>, filter?: Filter, out?: RayHits): RayHits {
    return raycastMany(unproxied(this).#open("raycastMany"), rays, filter, out);
  }

  /** The visibility polygon: all that a ray from (x, y) reaches within `radius`. From inside a solid, it is empty. */
  visibility(x: number, y: number, radius: number, options?: VisibilityOptions, out?: Visibility | null): Visibility {
    return visibility(unproxied(this).#open("visibility"), x, y, radius, options, out);
  }

  /** The first hit of a shape that moves by (dx, dy). What it starts on or in is hit only if it moves further in. */
  sweep(
    shape: Shape,
    pose: Optional<Pose> | undefined,
    dx: number,
    dy: number,
    options?: SweepOptions,
    out?: Hit | null,
  ): Hit | null {
    return sweep(unproxied(this).#open("sweep"), shape, pose, dx, dy, options, out);
  }

  /** A hit for every part that a moving or turning shape meets, earliest first. */
  sweepAll(
    shape: Shape,
    pose: Optional<Pose> | undefined,
    dx: number,
    dy: number,
    options?: SweepOptions,
    out?: Hit[],
  ): Hit[] {
    return sweepAll(unproxied(this).#open("sweepAll"), shape, pose, dx, dy, options, out);
  }

  /** Frees a body if it overlaps anything, then sweeps it by (dx, dy) at any speed. Only with `push` do others move. */
  move(id: number, dx: number, dy: number, options?: MoveOptions, out?: Move): Move {
    return move(unproxied(this).#open("move"), id, dx, dy, options, out);
  }

  /** Rotates a body by `angle`, and pushes it off what it meets. Where there is no room, it turns as far as fits. */
  turn(id: number, angle: number, options?: TurnOptions, out?: Move): Move {
    return turn(unproxied(this).#open("turn"), id, angle, options, out);
  }

  /** `move` for many bodies, against static bodies only. Rewrites the columns with the next steps. */
  moveAll(steps: { dx: Column; dy: Column }, options?: MoveAllOptions, out?: MoveHits): MoveHits {
    return moveAll(unproxied(this).#open("moveAll"), steps, options, out);
  }

  /** Takes a body to a pose whatever is in its way, and pushes, carries or crushes the bodies that are not static. */
  movePlatform(
    id: number,
    pose: Optional<Omit<Pose, "scale">>,
    options?: PlatformOptions,
    out?: PlatformMove,
  ): PlatformMove {
    return movePlatform(unproxied(this).#open("movePlatform"), id, pose, options, out);
  }

  /**
   * Takes every body that is not static along its step, against the static bodies and against each other. Rewrites the
   * columns with the displacements that they made, and lists the pairs that pushed or blocked each other.
   */
  step(steps: { dx: Column; dy: Column }, options?: StepOptions, out?: Touches): Touches {
    return step((call) => unproxied(this).#open(call), steps, options, out);
  }

  /** `step` without steps: pushes overlapping bodies apart, by mass. Static bodies always win. */
  separate(options?: SeparateOptions): void {
    separate(unproxied(this).#open("separate"), options);
  }

  /** The world's whole state, in a format that every later version reads. */
  save(): ReturnType<Uint8Array["slice"]> {
    return save(unproxied(this).#open("save"));
  }

  /** Goes back to a saved state, its tolerance and other options included. From there, results repeat bit for bit. */
  restore(bytes: Uint8Array | ArrayBuffer): void {
    const world = unproxied(this);
    world.#open("restore");
    world.#take(load(bytes, world.#wanted, "restore"));
  }

  /** The world's state, in memory, to roll back to. What has not changed since the last one costs nothing. */
  checkpoint(out?: Checkpoint | null): Checkpoint {
    const world = unproxied(this);
    return checkpoint(world.#open("checkpoint"), world.#identity, out ?? undefined);
  }

  /** Goes back, or forward, to any checkpoint of this world. From there, results repeat bit for bit. */
  rollback(point: Checkpoint): void {
    const world = unproxied(this);
    rollback(world.#open("rollback"), world.#identity, point);
    world.#contacts?.endLoops();
  }

  /** Frees the world's memory and ends its workers now, not when it is collected. Any other call then throws. */
  dispose(): void {
    const world = unproxied(this);
    if (world.#state) closeMachine(world.#state.heap.machine);
    world.#shared = undefined;
    world.#state = undefined;
    world.#contacts = undefined;
  }
}
