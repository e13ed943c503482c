// A torch that throws shadows, a sword that swings through a crowd, and bombs that cut rock traced from a picture.

import { COLORS, type Example, type Game, HEIGHT, type Page, WIDTH } from "../example";
import { BLAST_RADIUS } from "./bombs";
import { Effects } from "./effects";
import { drawBomb, drawCrawlers, drawGem, drawHero, GEM_COLOR } from "./figures";
import { loadPicture, pixelsOf } from "./picture";
import { GEM_PLACES, Quest } from "./quest";
import { Scenery } from "./scenery";

/** In pixels. */
const [TORCH_RADIUS, FLASH_RADIUS, GEM_GLOW_RADIUS] = [340, 260, 60];
const FLAME = "#ffb45c";
const BURSTS = {
  blasts: { color: "#ffc9a0", count: 90, reach: 1.5 * BLAST_RADIUS, isFlash: true },
  slain: { color: "#d0a2ff", count: 7, reach: 20, isFlash: false },
  gems: { color: GEM_COLOR, count: 40, reach: 50, isFlash: true },
};
const ENDINGS = { won: "All gems found!", lost: "They got you!" };

function captionOf({ gems, crawlers, terrain, health, outcome }: Quest): string {
  const found = `${GEM_PLACES.length - gems.size} of ${GEM_PLACES.length} gems`;
  const state = outcome ? `${ENDINGS[outcome]} Restart to play again.` : `health ${Math.ceil(health)}`;
  return `${found} · ${crawlers.slain} slain · ${Math.floor(100 * terrain.dug)}% dug · ${state}`;
}

function drawEnding(context: CanvasRenderingContext2D, text: string, heroX: number): void {
  // It stays near the hero, since a narrow screen shows only that part of the canvas.
  const x = Math.min(Math.max(heroX, 180), WIDTH - 180);
  context.save();
  Object.assign(context, { fillStyle: "#000a" }).fillRect(0, HEIGHT / 2 - 40, WIDTH, 80);
  Object.assign(context, { font: "bold 34px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  Object.assign(context, { fillStyle: COLORS.prize }).fillText(text, x, HEIGHT / 2);
  context.restore();
}

async function start({ context, input }: Page): Promise<Game> {
  const picture = await loadPicture("cave.png");
  const quest = new Quest(pixelsOf(picture));
  const scenery = new Scenery(context, quest.world, picture);
  const effects = new Effects();
  let frames = 0;

  function play(): void {
    const events = quest.play({
      x: input.axis("ArrowLeft", "ArrowRight"),
      y: input.axis("ArrowUp", "ArrowDown"),
      swings: input.isDown("Space"),
      throws: input.isDown("KeyB"),
    });
    for (const kind of ["blasts", "slain", "gems"] as const) effects.add(events[kind], BURSTS[kind]);
  }

  function paint(): void {
    const flicker = 0.02 * Math.sin(frames / 3) + 0.02 * Math.sin(frames / 7.3);
    scenery.drawDark();
    for (const gem of quest.gems.values()) scenery.drawLight(gem, GEM_GLOW_RADIUS, GEM_COLOR, 0.5);
    const lit = scenery.drawLight(quest.hero, TORCH_RADIUS, FLAME, 0.8 + flicker);
    for (const flash of effects.flashes) scenery.drawLight(flash, FLASH_RADIUS, flash.color, flash.strength);
    drawCrawlers(context, [...quest.crawlers.byId.values()], lit);
    scenery.drawRock(quest.terrain.islands, quest.hero, TORCH_RADIUS);
    for (const gem of quest.gems.values()) drawGem(context, gem);
    for (const bomb of quest.bombs.lit) drawBomb(context, bomb);
    effects.draw(context);
    drawHero(context, quest);
    if (quest.outcome) drawEnding(context, ENDINGS[quest.outcome], quest.hero.x);
  }

  function frame(): string {
    frames++;
    if (!quest.outcome) play();
    paint();
    return captionOf(quest);
  }
  return { frame, focusX: () => quest.hero.x, dispose: () => quest.world.dispose() };
}

export const cave: Example = {
  title: "Cave",
  hint: "Bomb your way to the six gems, and keep the crawlers off with your sword. Both go the way you face.",
  keys: { ArrowLeft: "", ArrowRight: "", ArrowUp: "", ArrowDown: "", KeyB: "Bomb", Space: "Sword" },
  start,
};
