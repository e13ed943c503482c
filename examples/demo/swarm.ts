// Runs each frame of a horde on both back ends, from the same positions, and shows what each takes.

import type { Backend, Touches, World } from "graze2d";
import { draw } from "graze2d/draw";
import { CountSlider } from "./count-slider";
import { COLORS, counted, type Example, type Game, HEIGHT, type Page, WIDTH } from "./example";
import { Horde, newArena, Simulation } from "./horde";
import { Times } from "./times";

const CHOICES = `
  <div role="radiogroup" aria-label="Back ends to run">
    <label><input type="radio" name="backends" value="wasm ts" checked> Both</label>
    <label><input type="radio" name="backends" value="wasm"> WebAssembly</label>
    <label><input type="radio" name="backends" value="ts"> TypeScript</label>
  </div>`;
/** Pixels, as 0xAABBGGRR. */
const [FREE, TOUCHING] = [0xff9c7a64, 0xff9ae9b2];
/** Figures that change in every frame can't be read. */
const REPORT_MS = 500;

function paint(image: ImageData, { positions: { x, y }, firstId, radius }: Horde, { a, b }: Touches): void {
  const pixels = new Uint32Array(image.data.buffer).fill(0);
  const side = Math.max(1, Math.floor(2 * radius));
  const dot = (id: number, color: number): void => {
    const corner = ((y[id] - side / 2) | 0) * WIDTH + ((x[id] - side / 2) | 0);
    for (let row = 0; row < side; row++) for (let i = 0; i < side; i++) pixels[corner + row * WIDTH + i] = color;
  };
  for (let id = firstId; id < x.length; id++) dot(id, FREE);
  for (const ids of [a, b]) for (const id of ids) if (id >= firstId) dot(id, TOUCHING);
}

/** Makes the horde anew when its size changes, and each simulation when it is first wanted. */
class Race {
  #horde: Horde | undefined;
  readonly #simulations = new Map<Backend, Simulation>();

  constructor(private readonly arena: World) {}

  hordeOf(count: number): Horde {
    if (this.#horde?.count === count) return this.#horde;
    this.dispose();
    this.#horde = new Horde(count, this.arena);
    return this.#horde;
  }

  simulationOn(backend: Backend): Simulation {
    if (!this.#simulations.has(backend)) this.#simulations.set(backend, new Simulation(this.#horde as Horde, backend));
    return this.#simulations.get(backend) as Simulation;
  }

  dispose(): void {
    for (const { world } of this.#simulations.values()) world.dispose();
    this.#simulations.clear();
  }
}

function start({ context, controls, input }: Page): Game {
  const arena = newArena("auto");
  const hasWasm = arena.backend === "wasm";
  const race = new Race(arena);
  const times = new Times(hasWasm);
  const image = context.createImageData(WIDTH, HEIGHT);
  const slider = new CountSlider();
  controls.innerHTML = CHOICES;
  const choices = [...controls.querySelectorAll("input")];
  controls.prepend(slider.element);
  controls.append(times.element);
  if (!hasWasm) for (const choice of choices) Object.assign(choice, { disabled: true, checked: choice.value === "ts" });
  let status = "";
  let reportAt = 0;

  function frame(): string {
    const horde = race.hordeOf(slider.count);
    horde.steer(input.pointer);
    const backends = (choices.find(({ checked }) => checked) as HTMLInputElement).value.split(" ") as Backend[];
    // Both give the same bits, so either result will do.
    const [{ next, touches }] = backends.map((backend) => {
      const simulation = race.simulationOn(backend);
      const before = performance.now();
      const touches = simulation.run();
      times.add(backend, performance.now() - before);
      return { next: simulation.next, touches };
    });
    horde.positions.x.set(next.x);
    horde.positions.y.set(next.y);

    paint(image, horde, touches);
    context.putImageData(image, 0, 0);
    draw(context, arena, { contacts: false, lineWidth: 2, color: () => COLORS.wall });
    context.beginPath();
    context.arc(input.pointer.x, input.pointer.y, 9, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: COLORS.prize }).fill();
    if (performance.now() >= reportAt) {
      reportAt = performance.now() + REPORT_MS;
      times.show();
      status = `${horde.count.toLocaleString("en")} bodies · ${counted(touches.count, "contact")}`;
    }
    return hasWasm ? status : `${status} · WebAssembly is unavailable here, so only TypeScript runs`;
  }

  function dispose(): void {
    race.dispose();
    arena.dispose();
  }
  return { frame, dispose };
}

export const swarm: Example = {
  title: "Swarm",
  hint: "The horde chases your pointer or finger. Green bodies touch. The bars time each frame's collisions.",
  keys: {},
  start,
};
