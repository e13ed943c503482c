// Sorts what a character has met into floors, walls and ceilings.

import { append } from "../core/list";
import { copy } from "../core/structs";
import { Report, reportTouch } from "../mover/report";
import { Obstacle } from "../obstacle/obstacle";
import { ObstacleList } from "../obstacle/obstacle-list";
import { blocks, surfaceOf } from "../obstacle/planes";
import { Hit, HitKind } from "../query/hit";
import { Character, Side, sideOf } from "./character";

/** The `Side` bits of the surfaces that a character has run into so far. */
export function sidesHit(character: Character, report: Report): i32 {
  let sides = 0;
  for (let i = report.firstHit; i < report.hits.count; i++) {
    const hit = report.hits.items[i];
    if (hit.kind === HitKind.Surface) sides |= sideOf(character, hit.normalX, hit.normalY);
  }
  return sides;
}

/** Reports once more, as `kind`, the last surface on that side that the character ran into. There must be one. */
export function reportLastHit(report: Report, character: Character, side: Side, kind: HitKind): void {
  for (let i = report.hits.count - 1; i >= report.firstHit; i--) {
    const hit = report.hits.items[i];
    if (hit.kind !== HitKind.Surface || sideOf(character, hit.normalX, hit.normalY) !== side) continue;
    const repeat = append<Hit>(report.hits);
    copy<Hit>(repeat, hit);
    repeat.kind = kind;
    return;
  }
}

/**
 * Whether a wall other than its floor would stop a step in the sideways direction (x, y). If so, it is reported.
 * `touching` has its planes.
 */
export function reportWallBeside(
  report: Report,
  character: Character,
  touching: ObstacleList,
  floor: Obstacle | null,
  x: f64,
  y: f64,
): bool {
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    if (obstacle === floor || !blocks(obstacle, x, y, touching.slop)) continue;
    const plane = surfaceOf(touching, obstacle, x, y);
    if (sideOf(character, plane.x, plane.y) !== Side.Wall) continue;
    reportTouch(report, obstacle, plane, 1, HitKind.Wall);
    return true;
  }
  return false;
}
