import { closeMachine, openMachine } from "../backend/open";
import { checkBackend, checkInteger, checkMaxContacts, checkOptions, checkOut, checkSize } from "../check";
import { CollisionError } from "../errors";
import { DEFAULT_TOLERANCE, MAX_IDS } from "../limits";
import { checkShape } from "../shapes/geometry";
import type { Shape } from "../shapes/shape";
import type { Backend, Pose } from "../types";
import { addBody, configureBody, setBodyPose } from "./bodies";
import { type Contacts, WorldContacts } from "./contacts";
import type { Body, BodyOptions, WorldOptions } from "./options";
import { getPoses, type PoseColumns, setPoses } from "./poses";
import { WorldState } from "./state";

/** A set of bodies. Every answer reflects every change made so far, and there is nothing to await or free. */
export class World {
  /** The kernels in use. */
  readonly backend: Backend;
  #state: WorldState | undefined;
  readonly #contacts: WorldContacts = new WorldContacts((call) => this.#open(call));

  constructor(options?: WorldOptions) {
    const {
      backend,
      tolerance = DEFAULT_TOLERANCE,
      capacity = 0,
      maxContacts,
    } = checkOptions(options, "World: options");
    const settings = {
      tolerance: checkSize(tolerance, "World: tolerance"),
      maxContacts: checkMaxContacts(maxContacts, "World: maxContacts"),
    };
    checkInteger(capacity, 0, "World: capacity");
    this.#state = new WorldState(openMachine(checkBackend(backend, "World: backend")), settings);
    this.#state.bodies.reserve(Math.min(capacity, MAX_IDS));
    this.backend = this.#state.heap.machine.backend;
  }

  #open(call: string): WorldState {
    if (this.#state) return this.#state;
    throw new CollisionError("DISPOSED", `${call}: this world has been disposed`);
  }

  /** How many bodies there are. */
  get size(): number {
    return this.#open("size").bodies.count;
  }

  /** Adds a body, and returns its id. */
  add(shape: Shape, options?: BodyOptions): number {
    return addBody(this.#open("add"), checkShape(shape, "add: shape"), options);
  }

  /** Changes a body's shape or options. What is left out stays as it was. */
  configure(id: number, options: Partial<Body>): void {
    configureBody(this.#open("configure"), id, options);
  }

  /** Removes a body. This is safe inside a loop over contacts. */
  remove(id: number): void {
    const state = this.#open("remove");
    state.checkBody(id, "remove");
    state.remove(id);
  }

  /** Removes every body. */
  clear(): void {
    const state = this.#open("clear");
    for (const id of state.listIds()) state.remove(id);
  }

  /** Whether a body has this id. */
  has(id: number): boolean {
    return this.#open("has").has(id);
  }

  /** A copy of a body's options, with its shape. */
  get(id: number): Body {
    const state = this.#open("get");
    return { id, shape: state.checkBody(id, "get") as unknown as Shape, ...state.bodies.state(id) };
  }

  /** The ids of all bodies, ascending. */
  ids(): number[] {
    return this.#open("ids").listIds();
  }

  /** Puts a body somewhere, whatever is in the way. An angle or scale that is left out stays as it was. */
  setPose(id: number, x: number, y: number, angle?: number, scale?: number): void {
    setBodyPose(this.#open("setPose"), id, x, y, angle, scale);
  }

  /** Where a body is. */
  getPose(id: number, out?: Pose): Pose {
    const state = this.#open("getPose");
    state.checkBody(id, "getPose");
    const pose = out === undefined ? { x: 0, y: 0, angle: 0, scale: 1 } : checkOut(out, "getPose: out");
    pose.x = state.bodies.x(id);
    pose.y = state.bodies.y(id);
    pose.angle = state.bodies.angle(id);
    pose.scale = state.bodies.scale(id);
    return pose;
  }

  /** Poses many bodies from columns indexed by id: those in `ids`, or else all that are not static. */
  setPoses(columns: PoseColumns<ArrayLike<number>>, ids?: ArrayLike<number>): void {
    setPoses(this.#open("setPoses"), columns, ids);
  }

  /** Writes poses to columns indexed by id: those of `ids`, or else of all bodies that are not static. */
  getPoses(columns: PoseColumns, ids?: ArrayLike<number>): void {
    getPoses(this.#open("getPoses"), columns, ids);
  }

  /** Finds every contact. The result stays intact until the next `detect()`, which refills it. */
  detect(): Contacts {
    this.#contacts.detect();
    return this.#contacts;
  }

  /** Frees the world's memory now, rather than when it is collected. Any later call but this one throws. */
  dispose(): void {
    if (this.#state) closeMachine(this.#state.heap.machine);
    this.#state = undefined;
  }
}
