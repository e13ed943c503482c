// The rules of the cave: dig out every gem before the crawlers wear the hero down.

import { circle, type Vector, World } from "graze2d";
import type { Steps } from "../example";
import { BLAST_RADIUS, Bombs } from "./bombs";
import { Crawlers } from "./crawlers";
import { CRAWLER, GEM, HERO } from "./layers";
import { Scent } from "./scent";
import { Sword } from "./sword";
import { Terrain } from "./terrain";

/** In pixels and frames. */
export const [HERO_RADIUS, GEM_RADIUS] = [9, 11];
const [SPEED, GUARD_DISTANCE] = [2.4, 20];
/** In points of health. Each crawler that touches the hero bites in every frame. */
export const FULL_HEALTH: number = 100;
const [BITE, GEM_CURE] = [0.1, 10];
/** A brood hatches at the start and with each gem, and one more crawler every few frames. */
const [GUARDS_PER_GEM, BROOD, HATCH_FRAMES] = [10, 70, 7];

/** These lie in the chambers of cave.png. Those of the gems are sealed. */
const START = { x: 260, y: 270 };
export const GEM_PLACES: readonly Vector[] = [
  { x: 80, y: 75 },
  { x: 300, y: 65 },
  { x: 875, y: 70 },
  { x: 570, y: 270 },
  { x: 85, y: 465 },
  { x: 875, y: 470 },
];

/** What the player wants in a frame. `x` and `y` are -1, 0 or 1. */
export interface Orders extends Vector {
  readonly swings: boolean;
  readonly throws: boolean;
}

/** The places where something happened in a frame. */
export interface Events {
  readonly blasts: readonly Vector[];
  readonly slain: readonly Vector[];
  readonly gems: readonly Vector[];
}

export class Quest {
  readonly world: World = new World();
  readonly sword: Sword = new Sword(this.world);
  readonly bombs: Bombs = new Bombs(this.world);
  readonly terrain: Terrain;
  readonly crawlers: Crawlers;
  /** Those that are left, by id. */
  readonly gems: Map<number, Vector> = new Map();
  hero: Vector = START;
  /** In radians. */
  facing = 0;
  health: number = FULL_HEALTH;
  isBitten = false;
  /** Its infinite mass takes it through any crowd. */
  readonly #heroId = this.world.add(circle(HERO_RADIUS), { ...START, layer: HERO, mass: Infinity });
  readonly #scent: Scent;
  /** Since the player first acted. */
  #frames = 0;

  constructor(pixels: ImageData) {
    this.terrain = new Terrain(this.world, pixels);
    this.#scent = new Scent(this.world);
    this.crawlers = new Crawlers(this.world, this.#scent);
    for (const gem of GEM_PLACES) {
      this.gems.set(this.world.add(circle(GEM_RADIUS), { ...gem, static: true, sensor: true, layer: GEM }), gem);
      for (let i = 0; i < GUARDS_PER_GEM; i++) {
        const angle = (2 * Math.PI * i) / GUARDS_PER_GEM;
        this.crawlers.add({ x: gem.x + GUARD_DISTANCE * Math.cos(angle), y: gem.y + GUARD_DISTANCE * Math.sin(angle) });
      }
    }
  }

  get outcome(): "won" | "lost" | null {
    if (this.gems.size === 0) return "won";
    return this.health === 0 ? "lost" : null;
  }

  #hunt(): void {
    this.#scent.spreadFrom(this.hero);
    if (this.#frames % HATCH_FRAMES === 0) this.crawlers.hatch(this.#frames === 0 ? BROOD : 1);
    this.#frames++;
  }

  /** Steps the hero and the crowd together. */
  #walk(speed: number): void {
    const steps: Steps = { dx: [], dy: [] };
    steps.dx[this.#heroId] = speed * Math.cos(this.facing);
    steps.dy[this.#heroId] = speed * Math.sin(this.facing);
    this.crawlers.steer(this.hero, steps);
    const bites = [...this.world.step(steps, { report: HERO }).between(HERO, CRAWLER)].length;
    this.crawlers.advance(steps);
    this.hero = this.world.getPose(this.#heroId);
    this.isBitten = bites > 0;
    this.health = Math.max(0, this.health - BITE * bites);
  }

  /** Gives the places of the crawlers that it slays. */
  #explode(center: Vector): Vector[] {
    this.terrain.blast(center, BLAST_RADIUS);
    this.#scent.survey();
    const caught = this.world.queryCircle(center.x, center.y, BLAST_RADIUS, { mask: CRAWLER });
    return caught.map((id) => this.crawlers.slay(id));
  }

  #take(gem: number): Vector {
    const place = this.gems.get(gem) as Vector;
    this.gems.delete(gem);
    this.crawlers.hatch(BROOD);
    this.world.remove(gem);
    this.health = Math.min(FULL_HEALTH, this.health + GEM_CURE);
    return place;
  }

  /** Runs one frame. */
  play({ x, y, swings, throws }: Orders): Events {
    const isWalking = x !== 0 || y !== 0;
    if (isWalking) this.facing = Math.atan2(y, x);
    if (swings) this.sword.swing(this.facing);
    if (throws) this.bombs.throw(this.hero, this.facing);
    // Nothing hunts a player who is still reading the hint.
    if (this.#frames > 0 || isWalking || swings || throws) this.#hunt();

    const before = this.hero;
    this.#walk(isWalking ? SPEED : 0);
    const cut = this.sword.cut(before, this.hero).map((id) => this.crawlers.slay(id));
    const blasts = this.bombs.roll();
    const blown = blasts.flatMap((center) => this.#explode(center));
    const gems = this.world.contactsOf(this.#heroId, { mask: GEM }).map(({ b }) => this.#take(b));
    return { blasts, slain: [...cut, ...blown], gems };
  }
}
