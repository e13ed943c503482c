import { cave } from "./cave/cave";
import { type Example, type Game, HEIGHT, type Page, WIDTH } from "./example";
import { Input } from "./input";
import { isShortcut } from "./keys";
import { platformer } from "./platformer";
import { swarm } from "./swarm";
import { tanks } from "./tanks";

const EXAMPLES: Record<string, Example> = {
  "#tanks": tanks,
  "#swarm": swarm,
  "#platformer": platformer,
  "#cave": cave,
};
const FRAME_MS = 1000 / 60;

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const [hint, controls, status, restart] = ["hint", "controls", "status", "restart"].map(
  (id) => document.getElementById(id) as HTMLElement,
);
const links = document.querySelectorAll("a");
const input = new Input(canvas, [...document.querySelectorAll<HTMLElement>(".pad")]);
const page: Page = { context: canvas.getContext("2d") as CanvasRenderingContext2D, controls, input };

let game: Game | undefined;
let starts = 0;
let due = 0;

function stop(caption: string): void {
  game?.dispose();
  game = undefined;
  page.context.clearRect(0, 0, WIDTH, HEIGHT);
  status.textContent = caption;
}

function fail(error: unknown): void {
  stop(`The demo has stopped: ${(error as Error).message}`);
  console.error(error);
}

async function start(): Promise<void> {
  const turn = ++starts;
  const name = location.hash in EXAMPLES ? location.hash : "#tanks";
  const example = EXAMPLES[name];
  for (const link of links) link.ariaCurrent = link.hash === name ? "page" : null;
  stop("Loading");
  document.title = `${example.title} · graze2d`;
  hint.textContent = example.hint;
  restart.hidden = Object.keys(example.keys).length === 0;
  controls.replaceChildren();
  input.listenTo(example.keys);

  // Another example may be chosen while this one loads.
  try {
    const started = await example.start(page);
    if (turn !== starts) return started.dispose();
    game = started;
    document.body.classList.toggle("scrolls", game.focusX !== undefined);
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
    if (game.focusX) canvas.style.setProperty("--focus", `${game.focusX() / WIDTH}`);
  } catch (error) {
    fail(error);
  }
  input.endFrame();
}

addEventListener("hashchange", start);
// A click on the present example changes no hash.
for (const link of links) link.addEventListener("click", () => link.hash === location.hash && start());
// A finger makes no click while another one holds a button.
restart.addEventListener("pointerdown", start);
addEventListener("keydown", (event) => {
  if (event.code === "KeyR" && !event.repeat && !isShortcut(event) && !restart.hidden) start();
});
start();
requestAnimationFrame(tick);
