// The crowd that hunts the hero.

import { circle, type Vector, type World } from "graze2d";
import type { Steps } from "../example";
import { CRAWLER } from "./layers";
import type { Scent } from "./scent";

/** In pixels and frames. */
export const CRAWLER_RADIUS: number = 6;
const [SLOWEST, FASTEST] = [0.8, 1.9];
const [POUNCE_DISTANCE, HATCH_DISTANCE] = [30, 300];
const MOST = 400;
const SHAPE = circle(CRAWLER_RADIUS);

export interface Crawler extends Vector {
  /** The way it looks, in radians. */
  heading: number;
  readonly speed: number;
}

export class Crawlers {
  readonly byId: Map<number, Crawler> = new Map();
  slain = 0;

  constructor(
    private readonly world: World,
    private readonly scent: Scent,
  ) {}

  add({ x, y }: Vector): void {
    const speed = SLOWEST + Math.random() * (FASTEST - SLOWEST);
    const heading = 2 * Math.PI * Math.random();
    this.byId.set(this.world.add(SHAPE, { x, y, layer: CRAWLER }), { x, y, heading, speed });
  }

  /** Adds some, far from the hero. */
  hatch(count: number): void {
    for (let i = 0; i < count && this.byId.size < MOST; i++) {
      const point = this.scent.pointBeyond(HATCH_DISTANCE);
      if (point) this.add(point);
    }
  }

  /** Gives the place where it fell. */
  slay(id: number): Vector {
    const crawler = this.byId.get(id) as Crawler;
    this.world.remove(id);
    this.byId.delete(id);
    this.slain++;
    return crawler;
  }

  /** Sets each crawler's step. One with no way to the hero wanders. */
  steer(hero: Vector, { dx, dy }: Steps): void {
    for (const [id, crawler] of this.byId) {
      const { x, y, speed } = crawler;
      const goal = Math.hypot(hero.x - x, hero.y - y) < POUNCE_DISTANCE ? hero : this.scent.nextFrom(crawler);
      const turn = goal ? Math.sin(Math.atan2(goal.y - y, goal.x - x) - crawler.heading) : 0;
      crawler.heading += 0.3 * turn + 0.4 * (Math.random() - 0.5);
      dx[id] = speed * Math.cos(crawler.heading);
      dy[id] = speed * Math.sin(crawler.heading);
    }
  }

  /** Adds the displacements that `step` has written over the steps. */
  advance({ dx, dy }: Steps): void {
    for (const [id, crawler] of this.byId) {
      crawler.x += dx[id];
      crawler.y += dy[id];
    }
  }
}
