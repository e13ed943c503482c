// Many simulation rooms on a worker pool. A room is only its snapshot, so any worker can take it on.
// npm run rooms -- [rooms] [rounds]

import { chain, circle, World } from "graze2d";
import { Piscina } from "piscina";
import type { Room } from "./worker.js";

const [roomCount = 64, rounds = 5] = process.argv.slice(2).map(Number);
const PLAYERS = 200;

function newRoom(number: number): Room {
  const world = new World({ events: true });
  const player = circle(4);
  for (let id = 0; id < PLAYERS; id++) world.add(player, { x: 15 + (id % 20) * 19, y: 15 + Math.floor(id / 20) * 19 });
  world.add(chain([0, 0, 400, 0, 400, 200, 0, 200], { loop: true }), { static: true });
  const speeds = (phase: number): Float64Array =>
    Float64Array.from({ length: PLAYERS }, (_, id) => 3 * Math.sin(id * phase + number));
  const room = { snapshot: world.save(), dx: speeds(1.7), dy: speeds(2.9), meetings: 0 };
  world.dispose();
  return room;
}

const pool = new Piscina<Room, Room>({ filename: new URL("worker.js", import.meta.url).href });
let rooms = Array.from({ length: roomCount }, (_, number) => newRoom(number));
for (let round = 1; round <= rounds; round++) {
  rooms = await Promise.all(
    rooms.map((room) => pool.run(room, { transferList: [room.snapshot.buffer as ArrayBuffer] })),
  );
  const meetings = rooms.reduce((sum, room) => sum + room.meetings, 0);
  console.log(`second ${round}: ${rooms.length} rooms on ${pool.threads.length} threads, ${meetings} meetings so far`);
}
await pool.destroy();
