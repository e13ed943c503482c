import { type Example, type Game, HEIGHT, type Page, WIDTH } from "./example";
import { Input } from "./input";
import { platformer } from "./platformer";
import { swarm } from "./swarm";
import { tanks } from "./tanks";

const EXAMPLES: Record<string, Example> = { "#tanks": tanks, "#swarm": swarm, "#platformer": platformer };
const FRAME_MS = 1000 / 60;

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const [hint, controls, status] = ["hint", "controls", "status"].map((id) => document.getElementById(id) as HTMLElement);
const input = new Input(canvas, [...document.querySelectorAll(".pad")]);
const page: Page = { context: canvas.getContext("2d") as CanvasRenderingContext2D, controls, input };

let game: Game | undefined;
let starts = 0;
let due = 0;

function fail(error: unknown): void {
  game = undefined;
  status.textContent = `The demo has stopped: ${(error as Error).message}`;
  console.error(error);
}

async function start(): Promise<void> {
  const turn = ++starts;
  const name = location.hash in EXAMPLES ? location.hash : "#tanks";
  const example = EXAMPLES[name];
  for (const link of document.querySelectorAll("a")) link.ariaCurrent = link.hash === name ? "page" : null;
  game?.dispose();
  game = undefined;
  hint.textContent = example.hint;
  status.textContent = "Loading";
  controls.replaceChildren();
  input.listenTo(example.keys);

  // Another example may be chosen while this one loads.
  try {
    const started = await example.start(page);
    if (turn === starts) game = started;
    else started.dispose();
  } catch (error) {
    if (turn === starts) fail(error);
  }
}

/** Runs at most 60 frames a second, whatever the screen's rate. */
function tick(now: number): void {
  requestAnimationFrame(tick);
  if (now < due || !game) return;
  due = Math.max(due + FRAME_MS, now + FRAME_MS / 2);
  page.context.clearRect(0, 0, WIDTH, HEIGHT);
  try {
    const text = game.frame();
    if (text !== status.textContent) status.textContent = text;
  } catch (error) {
    fail(error);
  }
  input.endFrame();
}

addEventListener("hashchange", start);
start();
requestAnimationFrame(tick);
