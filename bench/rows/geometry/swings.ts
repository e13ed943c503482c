// Hitboxes that turn through a crowd, beside `queryShape` of the same blade at its first pose.

import { box, capsule, circle, polygon, rect, type Shape, segment, World } from "../../../dist/index.js";
import { timerOf } from "../../measure/timing";
import { seededRandom } from "../../scenes/random";
import { compared, type Row } from "../row";

const CALLS = 500;
/** Each body has this much room, so that a swing meets about five. */
const AREA_EACH = 900;
const SWING = { turn: 1.5 };

function swingRow(name: string, blade: Shape, enemy: Shape, count: number, call: "sweep" | "sweepAll"): Row {
  const world = new World();
  const random = seededRandom(3);
  const side = Math.sqrt(count * AREA_EACH);
  const place = (): { x: number; y: number; angle: number } => ({
    x: random(0, side),
    y: random(0, side),
    angle: random(0, 7),
  });
  for (let i = 0; i < count; i++) world.add(enemy, place());
  const poses = Array.from({ length: CALLS }, place);
  const [hits, hit, ids] = [world.sweepAll(blade, {}, 0, 0), world.nearest(0, 0), world.queryShape(blade)];
  const swing = (): void => {
    if (call === "sweep") for (const pose of poses) world.sweep(blade, pose, 0, 0, SWING, hit);
    else for (const pose of poses) world.sweepAll(blade, pose, 0, 0, SWING, hits);
  };
  const query = (): void => {
    for (const pose of poses) world.queryShape(blade, pose, undefined, ids);
  };
  const title = `\`${call}\` of ${name}, among ${count.toLocaleString("en")}`;
  return compared(title, "µs", timerOf(swing, 1000 / CALLS), "`queryShape`", timerOf(query, 1000 / CALLS));
}

export function swings(): Row[] {
  const sword = capsule(8, 0, 60, 0, 2);
  const hexagon = polygon([6, 0, 3, 5, -3, 5, -6, 0, -3, -5, 3, -5]);
  return [1000, 10_000].flatMap((count) => [
    swingRow("a capsule through circles", sword, circle(6), count, "sweep"),
    swingRow("a capsule through circles", sword, circle(6), count, "sweepAll"),
    swingRow("a segment through boxes", segment(8, 0, 60, 0), box(10, 10), count, "sweepAll"),
    swingRow("a box through hexagons", rect(8, -2, 52, 4), hexagon, count, "sweepAll"),
  ]);
}
