// A client that paces up and down and shoots at another player, until it is ended or its room closes.
// Its arguments are a server's URL and, to join a room rather than make one, that room's id.

import { Client } from "colyseus.js";
import type { ArenaRoom } from "./room";

const TICKS_A_TURN = 15;

const [url = "ws://127.0.0.1:2567", roomId] = process.argv.slice(2);
const client = new Client(url);
const room = await (roomId ? client.joinById<ArenaRoom["state"]>(roomId) : client.create<ArenaRoom["state"]>("arena"));
console.log(`${room.sessionId} is in room ${room.roomId}.`);

room.onStateChange(({ tick, players }) => {
  if (tick % TICKS_A_TURN !== 0) return;
  room.send("steer", { x: 0, y: tick % (2 * TICKS_A_TURN) === 0 ? 1 : -1 });
  const self = players.get(room.sessionId);
  const other = [...players.values()].find((player) => player !== self);
  // The tick tells the server which state this aim was taken from.
  if (self && other) room.send("shoot", { angle: Math.atan2(other.y - self.y, other.x - self.x), tick });
});

room.onMessage("shot", ({ shooter, target }: { shooter: string; target: string | null }) =>
  console.log(`${shooter} hits ${target ?? "a wall"}.`),
);
