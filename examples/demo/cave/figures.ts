// Paints the hero, the crawlers and the things in the cave.

import type { Vector } from "graze2d";
import { COLORS } from "../example";
import { BOMB_RADIUS, type Bomb } from "./bombs";
import { CRAWLER_RADIUS, type Crawler } from "./crawlers";
import { discsAt, pathOf } from "./paths";
import { FULL_HEALTH, GEM_RADIUS, HERO_RADIUS, type Quest } from "./quest";
import { HILT, TIP } from "./sword";

export const [CRAWLER_COLOR, GEM_COLOR] = ["#5f2f96", "#66d9e8"];
const [BLOOD, STEEL, SOOT] = ["#ff4d4d", "#f1f3f5", "#14101a"];

function fill(context: CanvasRenderingContext2D, path: Path2D, fillStyle: string): void {
  Object.assign(context, { fillStyle }).fill(path);
}

function ahead({ x, y }: Vector, angle: number, distance: number): Vector {
  return { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) };
}

/** Their bodies show only within `lit`, and their eyes everywhere. */
export function drawCrawlers(context: CanvasRenderingContext2D, crawlers: readonly Crawler[], lit: Path2D): void {
  context.save();
  context.clip(lit);
  fill(context, discsAt(crawlers, CRAWLER_RADIUS + 0.5), SOOT);
  fill(context, discsAt(crawlers, CRAWLER_RADIUS - 0.7), CRAWLER_COLOR);
  context.restore();
  const eyes = crawlers.flatMap((crawler) => [-0.7, 0.7].map((side) => ahead(crawler, crawler.heading + side, 3.5)));
  fill(context, discsAt(eyes, 1.3), BLOOD);
}

export function drawGem(context: CanvasRenderingContext2D, { x, y }: Vector): void {
  const [top, bottom, side] = [y - GEM_RADIUS, y + GEM_RADIUS, 0.75 * GEM_RADIUS];
  fill(context, pathOf([[x, top, x + side, y, x, bottom, x - side, y]]), GEM_COLOR);
  fill(context, pathOf([[x, top, x, y, x - side, y]]), STEEL);
}

export function drawBomb(context: CanvasRenderingContext2D, bomb: Bomb): void {
  fill(context, discsAt([bomb], BOMB_RADIUS + 1.5), bomb.age % 10 < 5 ? BLOOD : STEEL);
  fill(context, discsAt([bomb], BOMB_RADIUS), SOOT);
  fill(context, discsAt([ahead(bomb, -1, BOMB_RADIUS + 3)], 2), COLORS.prize);
}

function drawBlade(context: CanvasRenderingContext2D, hand: Vector, angle: number, length: number): void {
  context.beginPath();
  for (const { x, y } of [HILT, length].map((distance) => ahead(hand, angle, distance))) context.lineTo(x, y);
  Object.assign(context, { strokeStyle: STEEL, lineWidth: 3 }).stroke();
}

export function drawHero(context: CanvasRenderingContext2D, { hero, facing, health, isBitten, sword }: Quest): void {
  if (sword.arc) {
    const trail = new Path2D();
    trail.arc(hero.x, hero.y, TIP, sword.arc.from, sword.arc.to);
    trail.arc(hero.x, hero.y, 0.6 * TIP, sword.arc.to, sword.arc.from, true);
    fill(context, trail, `${STEEL}60`);
  }
  drawBlade(context, hero, sword.arc?.to ?? facing, sword.arc ? TIP : TIP / 2);
  fill(context, discsAt([hero], HERO_RADIUS + 2), isBitten ? BLOOD : SOOT);
  fill(context, discsAt([hero], HERO_RADIUS), COLORS.hero);
  fill(context, discsAt([ahead(hero, facing - 1.3, HERO_RADIUS + 4)], 3.5), COLORS.prize);
  if (health === FULL_HEALTH) return;
  Object.assign(context, { fillStyle: SOOT }).fillRect(hero.x - 16, hero.y - 23, 32, 6);
  Object.assign(context, { fillStyle: BLOOD }).fillRect(hero.x - 15, hero.y - 22, (30 * health) / FULL_HEALTH, 4);
}
