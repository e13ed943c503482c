// Very many bodies, whose positions live in the game's own arrays. Those in contact light up.

import { type Backend, circle, World } from "graze2d";
import { type Example, HEIGHT, type Page, WIDTH } from "./example";

const CONTROLS = `
  <label>Bodies <input type="range" min="5000" max="200000" step="5000" value="20000"></label>
  <label><input type="radio" name="backend" value="wasm" checked> WebAssembly</label>
  <label><input type="radio" name="backend" value="ts"> TypeScript</label>`;
const COLORS = { wasm: "#ff922b", ts: "#4dabf7" };
// Pixels, as 0xAABBGGRR.
const FREE = 0xff9c6434;
const TOUCHING = 0xff78c0ff;

interface Swarm {
  world: World;
  x: Float32Array;
  y: Float32Array;
}

function newSwarm(count: number): Swarm {
  const world = new World({ capacity: count });
  const shape = circle(0.17 * Math.sqrt((WIDTH * HEIGHT) / count));
  for (let i = 0; i < count; i++) world.add(shape);
  const scattered = (size: number): Float32Array => Float32Array.from({ length: count }, () => Math.random() * size);
  return { world, x: scattered(WIDTH), y: scattered(HEIGHT) };
}

/** Each body drifts on a heading of its own, and swirls round the pointer. */
function drift({ x, y }: Swarm, pointer: Page["pointer"]): void {
  for (let id = 0; id < x.length; id++) {
    const dx = pointer.x - x[id];
    const dy = pointer.y - y[id];
    const pull = 260 / (3000 + dx * dx + dy * dy);
    x[id] = (x[id] + ((id % 101) - 50) / 90 + pull * (0.12 * dx + dy) + WIDTH) % WIDTH;
    y[id] = (y[id] + ((id % 103) - 51) / 90 + pull * (0.12 * dy - dx) + HEIGHT) % HEIGHT;
  }
}

function plot(context: CanvasRenderingContext2D, times: readonly { ms: number; backend: Backend }[]): void {
  const top = Math.ceil(1.3 * times.map(({ ms }) => ms).sort((a, b) => a - b)[Math.floor(0.9 * times.length)]) || 1;
  Object.assign(context, { fillStyle: "#0b0e14e0" }).fillRect(12, HEIGHT - 122, 320, 110);
  for (const [i, { ms, backend }] of times.entries()) {
    Object.assign(context, { fillStyle: COLORS[backend] }).fillRect(
      22 + 2 * i,
      HEIGHT - 22,
      2,
      -70 * Math.min(ms / top, 1),
    );
  }
  Object.assign(context, { fillStyle: "#c9d1d9", font: "13px system-ui" }).fillText(
    `setPoses + detect, 0 to ${top} ms`,
    22,
    HEIGHT - 102,
  );
}

export const swarm: Example = ({ context, controls, pointer }) => {
  controls.innerHTML = CONTROLS;
  const [slider, wasmButton] = controls.querySelectorAll("input");
  const image = context.createImageData(WIDTH, HEIGHT);
  const pixels = new Uint32Array(image.data.buffer);
  const times: { ms: number; backend: Backend }[] = [];
  let bodies = newSwarm(slider.valueAsNumber);
  let wantsWasm = true;

  return () => {
    if (bodies.world.size !== slider.valueAsNumber) [bodies, wantsWasm] = [newSwarm(slider.valueAsNumber), true];
    if (wantsWasm !== wasmButton.checked) {
      wantsWasm = wasmButton.checked;
      bodies.world = World.load(bodies.world.save(), { backend: wantsWasm ? "auto" : "ts" });
    }
    const { world, x, y } = bodies;
    drift(bodies, pointer);

    const start = performance.now();
    world.setPoses({ x, y });
    const { count, a, b } = world.detect();
    const ms = performance.now() - start;

    const paint = (id: number, color: number): void => {
      const at = (y[id] | 0) * WIDTH + (x[id] | 0);
      pixels[at] = color;
      if (x.length <= 50_000) pixels[at + 1] = pixels[at + WIDTH] = pixels[at + WIDTH + 1] = color;
    };
    pixels.fill(0);
    for (let id = 0; id < x.length; id++) paint(id, FREE);
    for (const ids of [a, b]) for (const id of ids) paint(id, TOUCHING);
    context.putImageData(image, 0, 0);
    if (times.push({ ms, backend: world.backend }) > 150) times.shift();
    plot(context, times);
    return `${world.size.toLocaleString("en")} bodies on ${world.backend}: ${count.toLocaleString("en")} contacts in ${ms.toFixed(1)} ms`;
  };
};
