// Plays the Colyseus example with real clients. It needs no browser, but does need the package of the engine examples.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { MAX_PLAYERS, RELOAD_TICKS } from "../../examples/engines/colyseus/arena";
import { TICKS_KEPT } from "../../examples/engines/colyseus/history";
import { ArenaRoom } from "../../examples/engines/colyseus/room";
import { startServer } from "../../examples/engines/colyseus/server";

const { Client } = createRequire(new URL("../../examples/engines/", import.meta.url))("colyseus.js");

const [RIGHT, DOWN, LEFT, STILL] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: 0 },
];
const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 10 });

function placeOf(player, seenBy = player) {
  const place = seenBy.state.players?.get(player.sessionId);
  return place && [Math.round(place.x), Math.round(place.y)];
}

let server;
let url;
const rooms = new Map();

beforeAll(async () => {
  // Rooms tick only when a test says so, and answer "echo", so that the games play alike on any machine.
  vi.spyOn(ArenaRoom.prototype, "setSimulationInterval").mockImplementation(function (tick) {
    rooms.set(this.roomId, { arena: this.arena, tick });
    this.onMessage("echo", (client) => client.send("echo"));
  });
  ({ server, url } = await startServer("127.0.0.1", 0, { gracefullyShutdown: false }));
});

afterAll(() => server.gracefullyShutdown(false));

/** Once this resolves, the room has all that the player sent, and the player all that the room sent. */
const echo = (player) =>
  new Promise((resolve) => {
    player.onMessage("echo", resolve);
    player.send("echo");
  });

/** A new room, in which Ann stands at 96, 96 and Bob at 152, 96. */
async function newGame() {
  const ann = await new Client(url).create("arena");
  const { arena, tick } = rooms.get(ann.roomId);
  const players = new Set();
  const shots = new Map();
  const settle = () => Promise.all([...players].map(echo));

  function seat(player) {
    players.add(player);
    shots.set(player, []);
    player.onMessage("shot", (shot) => shots.get(player).push(shot));
    return player;
  }
  const join = async () => seat(await new Client(url).joinById(ann.roomId));
  async function leave(player) {
    players.delete(player);
    await player.leave();
  }
  async function run(ticks) {
    await settle();
    for (let i = 0; i < ticks; i++) tick();
    await settle();
  }
  async function walk(player, heading, ticks) {
    player.send("steer", heading);
    await run(ticks);
    player.send("steer", STILL);
  }
  /** Gives the shots that the player has heard of since its last one. */
  async function shoot(player, angle, tick = player.state.tick) {
    player.send("shoot", { angle, tick });
    await echo(player);
    return shots.get(player).splice(0);
  }

  seat(ann);
  const bob = await join();
  onTestFinished(() => Promise.all([...players].map(leave)));
  await run(1);
  return { ann, bob, arena, join, leave, run, walk, shoot };
}

const shotBy = (shooter, target, x, y) => [
  { shooter: shooter.sessionId, target: target?.sessionId ?? null, x: expect.closeTo(x), y: expect.closeTo(y) },
];

/** Runs one of the example's programs for the present test. */
function launch(name, ...args) {
  const program = spawn(process.execPath, ["--import", "tsx", `examples/engines/colyseus/${name}.ts`, ...args], {
    env: { PATH: process.env.PATH, PORT: "0" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => program.kill("SIGKILL"));
  let text = "";
  program.stdout.on("data", (chunk) => (text += chunk));
  return { program, printed: () => text };
}

test("as a program, it listens on loopback, players see each other move, and the bot hits one", async () => {
  const main = launch("main");
  await eventually(main.printed).toMatch(/^Listening on ws:\/\/127\.0\.0\.1:\d+\n/);
  const [address] = main.printed().match(/ws:\S+/);
  const client = new Client(address);
  const [ann, bob] = [await client.joinOrCreate("arena"), await client.joinOrCreate("arena")];
  ann.send("steer", LEFT);
  bob.send("steer", { x: 0, y: -1 });
  await eventually(() => placeOf(ann, bob)?.[0]).toBeLessThan(60);
  await eventually(() => placeOf(bob, ann)?.[1]).toBeLessThan(60);

  for (const player of [ann, bob]) player.onMessage("shot", () => {});
  await eventually(launch("bot", address, ann.roomId).printed).toContain(`hits ${ann.sessionId}.`);
  main.program.kill();
  expect(await once(main.program, "exit")).toEqual([0, null]);
});

test("a wall holds a player", async () => {
  const { ann, bob, walk } = await newGame();
  await walk(ann, LEFT, 5);
  expect(placeOf(ann, bob)).toEqual([76, 96]);
  await walk(ann, LEFT, 50);
  expect(placeOf(ann, bob)).toEqual([44, 96]);
});

test("players block each other", async () => {
  const { ann, bob, walk } = await newGame();
  bob.send("steer", LEFT);
  await walk(ann, RIGHT, 30);
  expect([...placeOf(ann), ...placeOf(bob)]).toEqual([112, 96, 136, 96]);
});

test("the crowd gathers round a player, and stays out of it", async () => {
  const { ann, run } = await newGame();
  const self = ann.state.players.get(ann.sessionId);
  const distances = () => [...ann.state.crowd.values()].map(({ x, y }) => Math.hypot(x - self.x, y - self.y));
  const gap = () => Math.min(...distances()) - 12 - 5;
  expect(gap()).toBeGreaterThan(100);
  await run(300);
  expect(Math.abs(gap())).toBeLessThan(1);
});

test("a late shot hits where the target was seen, and the same aim misses without rewinding", async () => {
  const { ann, bob, run, walk, shoot } = await newGame();
  const seenTick = ann.state.tick;
  await walk(bob, DOWN, 8);
  expect(await shoot(ann, 0, seenTick)).toEqual(shotBy(ann, bob, 140, 96));
  await run(RELOAD_TICKS);
  expect(await shoot(ann, 0)).toEqual(shotBy(ann, null, 448, 96));
  expect(placeOf(bob)).toEqual([152, 128]);
});

test("a wall stops a shot", async () => {
  const { ann, bob, walk, shoot } = await newGame();
  await walk(bob, RIGHT, 42);
  await walk(bob, DOWN, 16);
  await walk(ann, DOWN, 16);
  expect([...placeOf(ann), ...placeOf(bob)]).toEqual([96, 160, 320, 160]);
  expect(await shoot(ann, 0)).toEqual(shotBy(ann, null, 224, 160));
});

test("a shot is refused unless its tick is in the history and the gun is loaded", async () => {
  const { ann, bob, run, shoot } = await newGame();
  for (const tick of [0, -1]) expect(await shoot(ann, 0, tick)).toEqual([]);
  await run(2 * TICKS_KEPT);
  const now = ann.state.tick;
  for (const tick of [now + 1, now - TICKS_KEPT, now - 0.5, 1e300]) expect(await shoot(ann, 0, tick)).toEqual([]);
  expect(await shoot(ann, 0, now - TICKS_KEPT + 1)).toEqual(shotBy(ann, bob, 140, 96));
  await run(RELOAD_TICKS - 1);
  expect(await shoot(ann, 0)).toEqual([]);
  await run(1);
  expect(await shoot(ann, 0)).toEqual(shotBy(ann, bob, 140, 96));
});

test("bad messages move nobody and fire nothing", async () => {
  const { ann, bob, run, shoot } = await newGame();
  const { tick } = ann.state;
  for (const bad of [undefined, null, NaN, Infinity, "1", true, [1], { toString: 1 }]) {
    for (const type of ["steer", "shoot", "unknown", "*", "__no_message_handler"]) ann.send(type, bad);
    ann.send("steer", { x: bad, y: 1 });
    ann.send("steer", { x: 1, y: bad });
    ann.send("shoot", { angle: bad, tick });
    ann.send("shoot", { angle: Math.PI, tick: bad });
  }
  for (const type of ["steer", "shoot"]) ann.sendBytes(type, new Uint8Array([1, 2, 3]));
  // These frames are empty or cut short. 13 and 17 start a message of values and one of bytes.
  for (const frame of [[], [13], [17], [13, 0xa5], [13, 0xdb, 255, 255], [17, 0xcb, 1]])
    ann.connection.send(new Uint8Array(frame));
  await run(2);
  expect(placeOf(ann, bob)).toEqual([96, 96]);
  expect(await shoot(ann, 0)).toEqual(shotBy(ann, bob, 140, 96));
});

test("neither huge headings nor many make a player faster", async () => {
  const { ann, walk } = await newGame();
  for (let i = 0; i < 50; i++) ann.send("steer", DOWN);
  await walk(ann, { x: 3e300, y: 4e300 }, 5);
  expect(placeOf(ann)).toEqual([108, 112]);
  await walk(ann, { x: Number.MAX_VALUE, y: Number.MAX_VALUE }, 5);
  expect(placeOf(ann)).toEqual([108, 112]);
});

test("a player who leaves neither blocks nor is hit, and the last one takes the world along", async () => {
  const { ann, bob, arena, leave, walk, shoot } = await newGame();
  const bodies = arena.world.size;
  await leave(bob);
  expect(arena.world.size).toBe(bodies - 1);
  expect(await shoot(ann, 0)).toEqual(shotBy(ann, null, 448, 96));
  await walk(ann, RIGHT, 20);
  expect([placeOf(ann), placeOf(bob, ann)]).toEqual([[176, 96], undefined]);

  const dispose = vi.spyOn(Object.getPrototypeOf(arena.world), "dispose");
  await leave(ann);
  await eventually(() => dispose.mock.contexts).toContain(arena.world);
});

test("a newcomer is not hit where the last owner of its id stood", async () => {
  const { ann, bob, arena, join, leave, run, shoot } = await newGame();
  const [seenTick, { body }] = [ann.state.tick, arena.players.get(bob.sessionId)];
  await leave(bob);
  const cat = await join();
  await run(1);
  expect(arena.players.get(cat.sessionId).body).toBe(body);
  expect(await shoot(ann, 0, seenTick)).toEqual(shotBy(ann, null, 448, 96));
});

test("a room fills up with each player on a free place, and then refuses more", async () => {
  const { ann, join, run } = await newGame();
  for (let i = 2; i < MAX_PLAYERS; i++) await join();
  await run(1);
  expect([...ann.state.players.values()].map(({ x }) => x)).toEqual([96, 152, 208, 264, 320, 376]);
  await expect(join()).rejects.toThrow(/locked/);
});

test("two rooms are independent", async () => {
  const [first, second] = [await newGame(), await newGame()];
  await first.walk(first.bob, DOWN, 10);
  await first.walk(first.ann, RIGHT, 14);
  await second.run(1);
  // She stands where the other room's Bob does, and her shot is not heard there.
  expect([...placeOf(first.ann), ...placeOf(second.bob)]).toEqual([152, 96, 152, 96]);
  expect(await first.shoot(first.ann, Math.PI)).toEqual(shotBy(first.ann, null, 32, 96));
  expect(await second.shoot(second.ann, 0)).toEqual(shotBy(second.ann, second.bob, 140, 96));
});
