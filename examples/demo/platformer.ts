// A character controller on a Tiled map, with slopes, kerbs, one-way ledges, lifts, crates and coins.

import { type BodyOptions, capsule, type Hit, type Move, World } from "graze2d";
import { draw } from "graze2d/draw";
import { addTiled, loadTiled, type TiledLevel, type TiledObject } from "graze2d/tiled";
import { COLORS, counted, type Example, type Game, type Page } from "./example";

const CRATE = 2;
const UP = { x: 0, y: -1 };
const CHARACTER = { up: UP, snap: 6, stepHeight: 9, push: CRATE };
/** In pixels and frames. */
const [GRAVITY, RUN_SPEED, JUMP_SPEED] = [0.5, 3.5, 11.5];

/** By the class that an object has in the editor. The lifts are one-way, so they crush nothing under them. */
const KINDS: Record<string, BodyOptions & { color: string }> = {
  coin: { sensor: true, color: COLORS.prize },
  crate: { static: false, layer: CRATE, color: COLORS.prop },
  lift: { oneWay: UP, color: COLORS.other },
};

/** A lift goes to and fro by its properties `dx` and `dy`, and takes `frames` for the round trip. */
function moveLift(world: World, { body, x, y, properties }: TiledObject, frame: number): void {
  const { dx, dy, frames } = properties as Record<string, number>;
  const share = (1 - Math.cos((2 * Math.PI * frame) / frames)) / 2;
  world.movePlatform(body as number, { x: x + share * dx, y: y + share * dy }, { up: UP });
}

function fallOf({ onFloor, nextDy }: Move): number {
  return (onFloor ? 0 : nextDy) + GRAVITY;
}

function footingOf(level: TiledLevel, floor: Hit | null): string {
  if (!floor) return "in the air";
  const source = level.source(floor.body, floor.part);
  const name = (source?.tile ?? source?.object)?.class;
  return name ? `on a ${name}` : "on the ground";
}

async function start({ context, input }: Page): Promise<Game> {
  const map = await loadTiled("level.tmx");
  const world = new World();
  const level = addTiled(world, map, {
    tiles: (tile) => (tile.class === "ledge" ? { oneWay: UP } : true),
    objects: (object) => KINDS[object.class],
  });
  const allOf = (kind: string): TiledObject[] => level.objects.filter((object) => object.class === kind);
  const coinCount = allOf("coin").length;
  const lifts = allOf("lift");
  const crates = allOf("crate").map(({ body }) => ({ id: body as number, fall: 0 }));
  const colors = new Map(level.objects.map((object) => [object.body, KINDS[object.class]?.color]));

  const { x, y } = level.objects.find(({ name }) => name === "Start") as TiledObject;
  const hero = world.add(capsule(0, -8, 0, 8, 10), { x, y });
  colors.set(hero, COLORS.hero);
  let moved = world.move(hero, 0, 0, CHARACTER);
  let frames = 0;
  let coins = 0;

  /** Crates collect too, so that none can hide a coin. */
  function collect(move: Move): Move {
    for (const coin of move.sensors) world.remove(coin);
    coins += move.sensors.length;
    return move;
  }

  function frame(): string {
    frames++;
    for (const lift of lifts) moveLift(world, lift, frames);
    for (const crate of crates) crate.fall = fallOf(collect(world.move(crate.id, 0, crate.fall, { up: UP })));

    const dx = RUN_SPEED * input.axis("ArrowLeft", "ArrowRight");
    const dy = moved.onFloor && input.isDown("ArrowUp") ? -JUMP_SPEED : fallOf(moved);
    moved = world.move(hero, dx, dy, { ...CHARACTER, dropThrough: input.isDown("ArrowDown") }, moved);
    collect(moved);

    draw(context, world, { contacts: false, lineWidth: 1.5, color: ({ id }) => colors.get(id) ?? COLORS.wall });
    const pushing = moved.pushed.length > 0 ? `, pushing ${counted(moved.pushed.length, "crate")}` : "";
    const score = coins === coinCount ? `All ${coins} coins!` : `${coins} of ${coinCount} coins`;
    return `${score} · ${footingOf(level, moved.floor)}${pushing}`;
  }
  return { frame, focusX: () => moved.x, dispose: () => world.dispose() };
}

export const platformer: Example = {
  title: "Platformer",
  hint: "Collect the coins on this Tiled map, or push a crate into them. Ride the blue lifts, and drop through ledges.",
  keys: { ArrowLeft: "Left", ArrowRight: "Right", ArrowDown: "Drop", ArrowUp: "Jump" },
  start,
};
