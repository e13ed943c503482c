// Drive, slide along walls, push off them when turning, and fire shells that ricochet.

import { box, capsule, chain, circle, polygon, World } from "graze2d";
import { draw } from "graze2d/draw";
import { axis, type Example } from "./example";

const WALL = 1;
const SHELL = 2;
const SHELL_FRAMES = 240;

function buildArena(world: World): void {
  const walls = [
    [chain([70, 16, 890, 16, 944, 70, 944, 470, 890, 524, 70, 524, 16, 470, 16, 70], { loop: true }), 0, 0, 0],
    [box(300, 18), 290, 215, -0.45],
    [polygon([0, 0, 170, 0, 170, 34, 34, 34, 34, 130, 0, 130]), 660, 80, 0.12],
    [polygon([0, -62, 18, -20, 62, -16, 28, 12, 38, 56, 0, 32, -38, 56, -28, 12, -62, -16, -18, -20]), 540, 370, 0.3],
    [circle(44), 790, 390, 0],
    [capsule(-50, 0, 50, 0, 16), 250, 440, 0.2],
  ] as const;
  for (const [shape, x, y, angle] of walls) world.add(shape, { x, y, angle, static: true, layer: WALL });
}

export const tanks: Example = ({ context, controls, keys }) => {
  controls.textContent = "↑ ↓ drive · ← → turn · Space fires";
  const world = new World();
  buildArena(world);
  const tank = world.add(box(50, 25), { x: 150, y: 350, angle: -0.8, mask: WALL });
  const shell = circle(3);
  const shells: { id: number; dx: number; dy: number; trail: number[][]; firedAt: number }[] = [];
  let frame = 0;
  let ricochets = 0;

  return () => {
    const turned = world.turn(tank, 0.05 * axis(keys, "ArrowLeft", "ArrowRight"));
    const [cos, sin] = [Math.cos(turned.angle), Math.sin(turned.angle)];
    const speed = 3 * axis(keys, "ArrowDown", "ArrowUp");
    const { x, y, hits } = world.move(tank, speed * cos, speed * sin);

    if (++frame % 10 === 0 && keys.has("Space")) {
      const id = world.add(shell, { x, y, layer: SHELL, mask: WALL });
      shells.push({ id, dx: 9 * cos, dy: 9 * sin, trail: [[x, y]], firedAt: frame });
    }
    if (frame - shells[0]?.firedAt > SHELL_FRAMES) world.remove(shells.splice(0, 1)[0].id);
    context.beginPath();
    for (const flying of shells) {
      const moved = world.move(flying.id, flying.dx, flying.dy, { response: "bounce" });
      Object.assign(flying, {
        dx: moved.nextDx,
        dy: moved.nextDy,
        trail: [...flying.trail.slice(-6), [moved.x, moved.y]],
      });
      ricochets += moved.hits.length;
      context.moveTo(moved.x, moved.y);
      for (const [trailX, trailY] of [...flying.trail].reverse()) context.lineTo(trailX, trailY);
    }
    Object.assign(context, { strokeStyle: "#ff922b66", lineWidth: 2 }).stroke();

    draw(context, world, {
      contacts: false,
      lineWidth: 2,
      color: (body) => (body.static ? "#7d8bab" : body.id === tank ? "#69db7c" : "#ff922b"),
    });
    context.beginPath();
    context.arc(x, y, 7, turned.angle, turned.angle + 2 * Math.PI);
    context.lineTo(x + 24 * cos, y + 24 * sin);
    Object.assign(context, { strokeStyle: "#69db7c", lineWidth: 3 }).stroke();
    return `${turned.hits.length > 0 ? "pushing off" : hits.length > 0 ? "sliding" : "free"} · ${ricochets} ricochets`;
  };
};
