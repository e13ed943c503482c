// Tanks that slide along walls, push off them when they turn, shove each other, and are hit while they move.

import { box, capsule, chain, circle, type Move, polygon, World } from "graze2d";
import { draw } from "graze2d/draw";
import { COLORS, counted, type Example, type Game, type Page, type Steps } from "./example";
import { Shells, TANK, WALL } from "./shells";

const HULL = box(50, 25);
/** Shells are left out, since they must not block a tank. */
const SOLID = { mask: WALL | TANK };
/** In pixels, radians and frames. */
const [SPEED, RIVAL_SPEED, SLOWEST_SLIDE, TURN_SPEED] = [3, 1.2, 0.1, 0.05];
const [RELOAD_FRAMES, RIVAL_RELOAD_FRAMES, FLASH_FRAMES] = [20, 240, 12];

interface Tank {
  readonly id: number;
  /** The frame of the last hit on it. */
  hitAt: number;
  /** Whether its last move ran into something that did not give way. */
  isBlocked: boolean;
}

function buildArena(world: World): void {
  const walls = [
    [chain([70, 16, 890, 16, 944, 70, 944, 470, 890, 524, 70, 524, 16, 470, 16, 70], { loop: true }), 0, 0, 0],
    [box(300, 18), 290, 175, -0.45],
    [polygon([0, 0, 170, 0, 170, 34, 34, 34, 34, 130, 0, 130]), 660, 100, 0.12],
    [polygon([0, -62, 18, -20, 62, -16, 28, 12, 38, 56, 0, 32, -38, 56, -28, 12, -62, -16, -18, -20]), 560, 390, 0.3],
    [circle(44), 790, 390, 0],
    [capsule(-50, 0, 50, 0, 16), 250, 440, 0.2],
  ] as const;
  for (const [shape, x, y, angle] of walls) world.add(shape, { x, y, angle, static: true, layer: WALL });
}

function addTanks(world: World): Tank[] {
  const poses = [
    { x: 110, y: 330, angle: 0 },
    { x: 420, y: 330, angle: Math.PI },
    { x: 880, y: 120, angle: 2 },
    { x: 560, y: 70, angle: 3 },
  ];
  return poses.map((pose, i) => ({
    id: world.add(HULL, { ...pose, layer: TANK, group: i + 1 }),
    hitAt: -Infinity,
    isBlocked: false,
  }));
}

/** A rival drives on, and turns while it is blocked or a wall or another rival is ahead. */
function rivalTurn(world: World, { id, isBlocked }: Tank, player: number): number {
  const { x, y, angle } = world.getPose(id);
  const filter = { ...SOLID, ignore: [id, player] };
  return isBlocked || world.sweep(HULL, { x, y, angle }, 40 * Math.cos(angle), 40 * Math.sin(angle), filter) ? 0.7 : 0;
}

function drawTurret(context: CanvasRenderingContext2D, world: World, id: number, color: string): void {
  const { x, y, angle } = world.getPose(id);
  context.beginPath();
  context.arc(x, y, 7, angle, angle + 2 * Math.PI);
  context.lineTo(x + 24 * Math.cos(angle), y + 24 * Math.sin(angle));
  Object.assign(context, { strokeStyle: color, lineWidth: 3 }).stroke();
}

function stateOf(turned: Move, moved: Move): string {
  if (moved.pushed.length > 0) return `pushing ${counted(moved.pushed.length, "tank")}`;
  if (turned.hits.length > 0) return "pushing off";
  if (moved.hits.length === 0) return "free";
  return Math.hypot(moved.x - turned.x, moved.y - turned.y) < SLOWEST_SLIDE ? "blocked" : "sliding";
}

function start({ context, input }: Page): Game {
  const world = new World();
  buildArena(world);
  const tanks = addTanks(world);
  const [player, ...rivals] = tanks;
  const shells = new Shells(world);
  const score = { shots: 0, hits: 0, taken: 0 };
  let frames = 0;
  let firedAt = 0;

  /** Every tap fires, and so does a key that is held, after each reload. */
  function fire(): void {
    const shots = input.pressesOf("Space") || Number(input.isDown("Space") && frames - firedAt >= RELOAD_FRAMES);
    for (let i = 0; i < shots; i++) shells.fire(player.id);
    if (shots > 0) firedAt = frames;
    score.shots += shots;
    for (const [i, { id }] of rivals.entries()) if ((frames + 70 * i) % RIVAL_RELOAD_FRAMES === 0) shells.fire(id);
  }

  function steer(id: number, turn: number, speed: number, steps: Steps): Move {
    const turned = world.turn(id, TURN_SPEED * turn, SOLID);
    [steps.dx[id], steps.dy[id]] = [speed * Math.cos(turned.angle), speed * Math.sin(turned.angle)];
    return turned;
  }

  function paint(): void {
    const colorOf = ({ id, hitAt }: Tank): string =>
      frames - hitAt < FLASH_FRAMES ? "#ff6b6b" : id === player.id ? COLORS.hero : COLORS.other;
    const colors = new Map(tanks.map((tank) => [tank.id, colorOf(tank)]));
    shells.drawTrails(context);
    draw(context, world, {
      contacts: false,
      lineWidth: 2,
      color: (body) => colors.get(body.id) ?? (body.static ? COLORS.wall : COLORS.prop),
    });
    for (const [id, color] of colors) drawTurret(context, world, id, color);
  }

  function frame(): string {
    frames++;
    fire();
    const steps: Steps = { dx: [], dy: [] };
    const turned = steer(
      player.id,
      input.axis("ArrowLeft", "ArrowRight"),
      SPEED * input.axis("ArrowDown", "ArrowUp"),
      steps,
    );
    for (const rival of rivals) steer(rival.id, rivalTurn(world, rival, player.id), RIVAL_SPEED, steps);

    for (const { shooter, target } of shells.fly(steps)) {
      (tanks.find((tank) => tank.id === target) as Tank).hitAt = frames;
      if (shooter === player.id) score.hits++;
      if (target === player.id) score.taken++;
    }
    const [moved] = tanks.map((tank) => {
      const moved = world.move(tank.id, steps.dx[tank.id], steps.dy[tank.id], { ...SOLID, push: TANK });
      tank.isBlocked = moved.hits.length > 0;
      return moved;
    });
    paint();
    const tally = `${counted(score.shots, "shot")} · ${counted(score.hits, "hit")} · ${score.taken} taken`;
    return `${tally} · ${stateOf(turned, moved)}`;
  }
  return { frame, focusX: () => world.getPose(player.id).x, dispose: () => world.dispose() };
}

export const tanks: Example = {
  title: "Tanks",
  hint: "Drive the green tank along the walls. Shove the blue ones, or hit them with a ricochet.",
  keys: { ArrowLeft: "Left", ArrowRight: "Right", ArrowUp: "Drive", ArrowDown: "Back", Space: "Fire" },
  start,
};
