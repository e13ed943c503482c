// Balls bounce round a Tiled map. PixiJS draws the walls from `lines`, and the balls from columns of positions.

import { circle, World } from "graze2d";
import { lines } from "graze2d/draw";
import { addTiled, loadTiled } from "graze2d/tiled";
import { Application, Graphics, GraphicsContext } from "pixi.js";
import { type Point, stepToward } from "./steering";

const [WALLS, BALLS] = [1, 2];
const RADIUS = 6;
const PLAYER_RADIUS = 12;
const BALL = circle(RADIUS);
const BALL_ART = new GraphicsContext().circle(0, 0, RADIUS).fill(0xff922b);
/** Pixels a frame, at 60 frames a second. */
const SPEED = 4;

const status = document.getElementById("status") as HTMLElement;
const world = new World();
const sprites = new Map<number, Graphics>();
// These columns are indexed by body id.
const positions = { x: [] as number[], y: [] as number[] };
const velocities = { dx: [] as number[], dy: [] as number[] };
let bounces = 0;
/** Where a finger or the mouse is held, in the room's pixels. */
let goal: Point | null = null;

function outlineOfWalls(): Graphics {
  const { count, vertices } = lines(world);
  const outline = new Graphics();
  for (let i = 0; i < 4 * count; i += 4)
    outline.moveTo(vertices[i], vertices[i + 1]).lineTo(vertices[i + 2], vertices[i + 3]);
  return outline.stroke({ color: 0x7d8bab, width: 2 });
}

function track(id: number, sprite: Graphics, dx: number, dy: number): void {
  [positions.x[id], positions.y[id], velocities.dx[id], velocities.dy[id]] = [0, 0, dx, dy];
  sprites.set(id, sprite);
}

function addBall(app: Application, x: number, y: number): void {
  if (world.queryPoint(x, y, { mask: WALLS }).length > 0) return;
  const id = world.add(BALL, { x, y, layer: BALLS });
  track(id, app.stage.addChild(new Graphics(BALL_ART)), SPEED * Math.cos(id), SPEED * Math.sin(id));
}

/** With its infinite mass, the player's ball pushes the others aside and is never pushed. */
function addPlayer(app: Application, x: number, y: number): number {
  const id = world.add(circle(PLAYER_RADIUS), { x, y, layer: BALLS, mass: Infinity });
  track(id, app.stage.addChild(new Graphics().circle(0, 0, PLAYER_RADIUS).fill(0x69db7c)), 0, 0);
  return id;
}

function listenToPointer(app: Application): void {
  app.stage.eventMode = "static";
  app.stage.hitArea = app.screen;
  // Unlike a DOM event's offset, `global` is in the room's pixels, however the canvas is scaled.
  app.stage.on("pointerdown", ({ global }) => {
    addBall(app, global.x, global.y);
    goal = global.clone();
  });
  app.stage.on("globalpointermove", ({ global }) => {
    if (goal) goal = global.clone();
  });
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => (goal = null));
}

function step(player: number): void {
  if (goal) {
    const { x, y } = stepToward(world.getPose(player), goal, SPEED);
    world.move(player, x, y, { mask: WALLS });
  }
  // Each step comes back as the walls have turned it, and so serves as the next.
  bounces += world.moveAll(velocities, { response: "bounce" }).count;
  world.separate({ velocities: { x: velocities.dx, y: velocities.dy } });
  world.getPoses(positions);
  for (const [id, sprite] of sprites) sprite.position.set(positions.x[id], positions.y[id]);
  const place = `${Math.round(positions.x[player])}, ${Math.round(positions.y[player])}`;
  status.textContent = `Balls: ${sprites.size}. Bounces: ${bounces}. The green one is at ${place}.`;
}

async function start(): Promise<void> {
  const app = new Application();
  await app.init({ width: 480, height: 320, background: "#141a26", antialias: true });
  addTiled(world, await loadTiled("room.tmj"));
  app.stage.addChild(outlineOfWalls());
  const player = addPlayer(app, 96, 208);
  for (let i = 0; i < 19; i++) addBall(app, 70 + 17 * i, 90);
  document.getElementById("room")?.append(app.canvas);
  listenToPointer(app);
  app.ticker.maxFPS = 60;
  app.ticker.add(() => step(player));
}

start();
