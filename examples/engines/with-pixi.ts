// Balls bounce round a Tiled map. PixiJS draws the walls from `lines`, and the balls from columns of positions.

import { circle, World } from "graze2d";
import { lines } from "graze2d/draw";
import { addTiled, loadTiled } from "graze2d/tiled";
import { Application, Graphics, GraphicsContext } from "pixi.js";

const RADIUS = 6;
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

function outlineOfWalls(): Graphics {
  const { count, vertices } = lines(world);
  const outline = new Graphics();
  for (let i = 0; i < 4 * count; i += 4)
    outline.moveTo(vertices[i], vertices[i + 1]).lineTo(vertices[i + 2], vertices[i + 3]);
  return outline.stroke({ color: 0x7d8bab, width: 2 });
}

function addBall(app: Application, x: number, y: number): void {
  if (world.queryPoint(x, y).some((id) => !sprites.has(id))) return;
  const id = world.add(BALL, { x, y });
  [positions.x[id], positions.y[id]] = [x, y];
  [velocities.dx[id], velocities.dy[id]] = [SPEED * Math.cos(id), SPEED * Math.sin(id)];
  sprites.set(id, app.stage.addChild(new Graphics(BALL_ART)));
}

function step(): void {
  // Each step comes back as the walls have turned it, and so serves as the next.
  bounces += world.moveAll(velocities, { response: "bounce" }).count;
  world.separate({ velocities: { x: velocities.dx, y: velocities.dy } });
  world.getPoses(positions);
  for (const [id, sprite] of sprites) sprite.position.set(positions.x[id], positions.y[id]);
  status.textContent = `Balls: ${sprites.size}. Bounces: ${bounces}.`;
}

async function start(): Promise<void> {
  const app = new Application();
  await app.init({ width: 480, height: 320, background: "#141a26", antialias: true });
  addTiled(world, await loadTiled("room.tmj"));
  app.stage.addChild(outlineOfWalls());
  for (let i = 0; i < 20; i++) addBall(app, 70 + 17 * i, 90);
  document.body.append(app.canvas);
  app.canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => addBall(app, offsetX, offsetY));
  app.ticker.maxFPS = 60;
  app.ticker.add(step);
}

start();
