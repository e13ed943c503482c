import { type Example, HEIGHT, type Page, WIDTH } from "./example";
import { platformer } from "./platformer";
import { swarm } from "./swarm";
import { tanks } from "./tanks";

const EXAMPLES: Record<string, Example> = { "#tanks": tanks, "#swarm": swarm, "#platformer": platformer };
const FRAME_MS = 1000 / 60;

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const status = document.querySelector("#status") as HTMLElement;
const keys = new Set<string>();
const page: Page = {
  context: canvas.getContext("2d") as CanvasRenderingContext2D,
  controls: document.querySelector("#controls") as HTMLElement,
  keys,
  pointer: { x: WIDTH / 2, y: HEIGHT / 2 },
};

function start(): () => string {
  const name = location.hash in EXAMPLES ? location.hash : "#tanks";
  for (const link of document.querySelectorAll("a")) link.ariaCurrent = link.hash === name ? "page" : null;
  return EXAMPLES[name](page);
}

let frame = start();
let due = 0;

/** Runs at most 60 frames a second, whatever the screen's rate. */
function tick(now: number): void {
  requestAnimationFrame(tick);
  if (now < due) return;
  due = Math.max(due + FRAME_MS, now + FRAME_MS / 2);
  page.context.clearRect(0, 0, WIDTH, HEIGHT);
  status.textContent = frame();
}

addEventListener("hashchange", () => {
  frame = start();
});
addEventListener("keydown", (event) => {
  if (event.target instanceof HTMLInputElement) return;
  if (event.code === "Space" || event.code.startsWith("Arrow")) event.preventDefault();
  keys.add(event.code);
});
addEventListener("keyup", (event) => keys.delete(event.code));
addEventListener("blur", () => keys.clear());
canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  page.pointer.x = (offsetX * WIDTH) / canvas.clientWidth;
  page.pointer.y = (offsetY * HEIGHT) / canvas.clientHeight;
});
requestAnimationFrame(tick);
