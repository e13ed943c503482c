// Joins an arena to Colyseus: it checks the clients' messages, and sends them the state after each tick.

import { type Client, Room } from "@colyseus/core";
import { type MapSchema, type SchemaType, schema } from "@colyseus/schema";
import { Arena, MAX_PLAYERS } from "./arena";

const TICKS_A_SECOND = 30;

const Place = schema({ x: "float32", y: "float32" });
/** Players are keyed by session id, and the crowd by body id. */
const State = schema({ tick: "uint32", players: { map: Place }, crowd: { map: Place } });

/** A client can send anything, and graze2d throws on a number that is not finite. */
function hasNumbers<Key extends string>(message: unknown, ...keys: Key[]): message is Record<Key, number> {
  return keys.every((key) => Number.isFinite((message as Record<Key, unknown> | null)?.[key]));
}

export class ArenaRoom extends Room<SchemaType<typeof State>> {
  readonly arena = new Arena();
  maxClients = MAX_PLAYERS;
  state = new State({ tick: 0 });
  /** Each tick sends its own patch, so Colyseus needs no timer for them. */
  patchRate = 0;

  onCreate(): void {
    this.onMessage("steer", ({ sessionId }, message: unknown) => {
      if (hasNumbers(message, "x", "y")) this.arena.steer(sessionId, message);
    });
    this.onMessage("shoot", ({ sessionId }, message: unknown) => {
      if (hasNumbers(message, "angle", "tick")) this.#shoot(sessionId, message.angle, message.tick);
    });
    // Other types are ignored. The second is Colyseus's own fallback, which a client can call by name and make throw.
    for (const type of ["*", "__no_message_handler"]) this.onMessage(type, () => {});
    this.setSimulationInterval(() => this.#tick(), 1000 / TICKS_A_SECOND);
  }

  onJoin({ sessionId }: Client): void {
    this.arena.join(sessionId);
  }

  onLeave({ sessionId }: Client): void {
    this.arena.leave(sessionId);
    this.state.players.delete(sessionId);
  }

  onDispose(): void {
    this.arena.dispose();
  }

  #shoot(shooter: string, angle: number, seenTick: number): void {
    const hit = this.arena.shoot(shooter, angle, seenTick);
    if (!hit) return;
    const [target = null] = [...this.arena.players].find(([, { body }]) => body === hit.body) ?? [];
    this.broadcast("shot", { shooter, target, x: hit.x, y: hit.y });
  }

  #tick(): void {
    this.arena.step();
    this.state.tick = this.arena.history.tick;
    for (const [sessionId, { body }] of this.arena.players) this.#publish(this.state.players, sessionId, body);
    for (const body of this.arena.crowd) this.#publish(this.state.crowd, String(body), body);
    this.broadcastPatch();
  }

  #publish(places: MapSchema<SchemaType<typeof Place>>, key: string, body: number): void {
    const { x, y } = this.arena.world.getPose(body);
    if (places.has(key)) places.get(key)?.assign({ x, y });
    else places.set(key, new Place({ x, y }));
  }
}
