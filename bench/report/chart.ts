import { CONTENDERS, type ContenderName } from "../contenders/index";
import { meanMs } from "./games";
import { figure } from "./markdown";
import type { Results } from "./results";

const PANELS = ["horde", "dungeon", "crowd", "ricochet", "circles", "boxes", "polygons", "mixed"];
const [PANEL_WIDTH, BAR_PITCH, TITLE_HEIGHT] = [440, 21, 45];

function panel(title: string, times: readonly (readonly [ContenderName, number])[]): string {
  const perMs = 220 / Math.max(...times.map(([, time]) => time));
  const bars = times.map(([name, time], i) => {
    const y = 22 + i * BAR_PITCH;
    const colour = name === "wasm" ? "#d9480f" : CONTENDERS[name].isPeer ? "#adb5bd" : "#f3a683";
    const width = Math.max(time * perMs, 1);
    return `<text x="140" y="${y}" text-anchor="end">${CONTENDERS[name].label}</text><rect x="148" y="${y - 12}" width="${width.toFixed(1)}" height="15" fill="${colour}"/><text x="${(153 + width).toFixed(1)}" y="${y}">${figure(time)}</text>`;
  });
  return `<text font-weight="bold">${title}</text>${bars.join("")}`;
}

/** Panels of bars for four games, and four scenes at 100,000 bodies. */
export function chart({ games, frames }: Results): string {
  const panels = new Map<string, string>();
  for (const { game, runs } of games) {
    const times = runs.map(({ contender, turns }) => [contender, meanMs(turns.flat())] as const);
    panels.set(game, panel(`${game}: ms per game frame`, times));
  }
  for (const { scene, ms } of frames.filter(({ count }) => count === 100_000)) {
    const times = Object.entries(ms).map(([name, { value }]) => [name as ContenderName, value] as const);
    panels.set(scene, panel(`${scene}: ms to detect, 100,000 bodies`, times));
  }

  /** Where the next panel starts in each column. */
  const tops = [30, 30];
  const groups = PANELS.map((id, i) => {
    const marks = panels.get(id) as string;
    const top = tops[i % 2];
    tops[i % 2] += TITLE_HEIGHT + BAR_PITCH * (marks.split("<rect").length - 1);
    return `<g transform="translate(${20 + (i % 2) * PANEL_WIDTH} ${top})">${marks}</g>`;
  });
  const height = Math.max(...tops) - 20;
  const frame = `xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 ${height}" font-family="sans-serif" font-size="12" fill="#212529"`;
  return `<svg ${frame}>\n<title>Milliseconds per frame</title>\n<rect width="900" height="${height}" fill="#fff"/>\n${groups.join("\n")}\n</svg>\n`;
}
