// The rules of one room: players move and shoot, and a crowd follows them. Lengths are in pixels.

import { circle, type Hit, World } from "graze2d";
import { addTiled, loadTiled } from "graze2d/tiled";
import { limited, type Point, stepToward } from "../steering";
import { History } from "./history";

export const MAX_PLAYERS = 6;
export const RELOAD_TICKS = 10;
const CROWD_SIZE = 20;
/** Pixels a tick. */
const [PLAYER_SPEED, CROWD_SPEED] = [4, 1];
/** This is longer than the map's diagonal. */
const RANGE = 600;
const [PLAYERS, CROWD] = [2, 4];
const PLAYER = circle(12);
/** These are too far apart for one player to cover two, so one is always free. */
const SPAWNS = Array.from({ length: MAX_PLAYERS }, (_, i) => ({ x: 96 + 56 * i, y: 96 }));
const MAP = await loadTiled(new URL("../public/room.tmj", import.meta.url));

export interface Player {
  readonly body: number;
  /** The share of full speed along x and y. */
  heading: Point;
  loadedAtTick: number;
}

export class Arena {
  readonly world = new World();
  readonly players = new Map<string, Player>();
  readonly crowd: number[] = [];
  readonly history: History;
  readonly #steps: { dx: Float64Array; dy: Float64Array };

  constructor() {
    addTiled(this.world, MAP);
    for (let i = 0; i < CROWD_SIZE; i++)
      this.crowd.push(this.world.add(circle(5), { x: 100 + 14 * i, y: 260, layer: CROWD }));
    // A new body takes the lowest free id, so ids stay below this however many players come and go.
    const capacity = this.world.size + MAX_PLAYERS;
    this.history = new History(MAP, capacity);
    this.#steps = { dx: new Float64Array(capacity), dy: new Float64Array(capacity) };
  }

  join(name: string): void {
    const spawn = SPAWNS.find((place) => this.world.queryShape(PLAYER, place, { mask: PLAYERS }).length === 0);
    // Players are heavy enough to wade through the crowd, and shove each other as equals.
    const body = this.world.add(PLAYER, { ...spawn, layer: PLAYERS, mass: 1000 });
    this.history.addTarget(body, PLAYER);
    this.players.set(name, { body, heading: { x: 0, y: 0 }, loadedAtTick: 0 });
  }

  leave(name: string): void {
    const { body } = this.#player(name);
    this.world.remove(body);
    this.history.removeTarget(body);
    this.players.delete(name);
  }

  /** A heading holds until the next one, so neither long ones nor many make a player faster. */
  steer(name: string, heading: Point): void {
    this.#player(name).heading = limited(heading, 1);
  }

  /** Fires from where the player is now, at the others as they were. A shot that is refused gives null. */
  shoot(name: string, angle: number, seenTick: number): Hit | null {
    const player = this.#player(name);
    if (this.history.tick < player.loadedAtTick || !this.history.has(seenTick)) return null;
    player.loadedAtTick = this.history.tick + RELOAD_TICKS;
    const ray = { x: RANGE * Math.cos(angle), y: RANGE * Math.sin(angle) };
    return this.history.raycast(seenTick, player.body, this.world.getPose(player.body), ray);
  }

  step(): void {
    const { dx, dy } = this.#steps;
    for (const { body, heading } of this.players.values())
      [dx[body], dy[body]] = [PLAYER_SPEED * heading.x, PLAYER_SPEED * heading.y];
    for (const body of this.crowd) {
      const place = this.world.getPose(body);
      const goal = this.world.nearest(place.x, place.y, Infinity, { mask: PLAYERS }) ?? place;
      ({ x: dx[body], y: dy[body] } = stepToward(place, goal, CROWD_SPEED));
    }
    this.world.step(this.#steps, { report: 0 });
    this.history.record(this.world);
  }

  dispose(): void {
    this.world.dispose();
    this.history.dispose();
  }

  #player(name: string): Player {
    return this.players.get(name) as Player;
  }
}
