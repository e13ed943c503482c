// Tiles, slopes, kerbs, one-way ledges, and coins as sensors. y is down.

import { capsule, circle, polygon, rect, World } from "graze2d";
import { draw } from "graze2d/draw";
import { axis, type Example } from "./example";

const TILE = 30;
const SIGNS = " #/`_-";
const FOOTINGS: Record<string, string> = { "-": "a ledge", "/": "a slope", "`": "a slope" };
const LEVEL = [
  "#                              #",
  "#                              #",
  "#                       o o    #",
  "#            o o      ------   #",
  "#          ------              #",
  "#     o                        #",
  "#   -----         ---       o  #",
  "#                         ######",
  "#                              #",
  "# ---         o o     ---      #",
  "#            /###`             #",
  "#           /#####`            #",
  "# ----     /#######`       o   #",
  "#         /#########`     ---  #",
  "#      __/###########`  __     #",
  "################################",
  "################################",
  "################################",
];
const CHARACTER = { up: { x: 0, y: -1 }, snap: 6, stepHeight: 9 };

export const platformer: Example = ({ context, controls, keys }) => {
  controls.textContent = "← → run · ↑ jumps · ↓ drops through a ledge";
  const world = new World();
  const cells = [...LEVEL.join("")];
  const tiles = cells.map((sign) => SIGNS.indexOf(sign));
  const columns = LEVEL[0].length;
  const shapes = [
    null,
    undefined,
    polygon([0, TILE, TILE, TILE, TILE, 0]),
    polygon([0, 0, 0, TILE, TILE, TILE]),
    rect(0, TILE - 8, TILE, 8),
    { shape: rect(0, 0, TILE, 6), oneWay: CHARACTER.up },
  ];
  world.addTiles({ columns, tileWidth: TILE, tileHeight: TILE, tiles, shapes });
  cells.forEach((sign, i) => {
    if (sign === "o")
      world.add(circle(7), {
        x: ((i % columns) + 0.5) * TILE,
        y: (Math.floor(i / columns) + 0.5) * TILE,
        sensor: true,
      });
  });
  const hero = world.add(capsule(0, -8, 0, 8, 10), { x: 110, y: 420 });
  let moved = world.move(hero, 0, 0, CHARACTER);
  let coins = 0;

  return () => {
    const fall = moved.onFloor ? (keys.has("ArrowUp") ? -11 : 0) : moved.nextDy;
    const options = { ...CHARACTER, dropThrough: keys.has("ArrowDown") };
    moved = world.move(hero, 3.5 * axis(keys, "ArrowLeft", "ArrowRight"), fall + 0.5, options, moved);
    for (const coin of moved.sensors) world.remove(coin);
    coins += moved.sensors.length;

    draw(context, world, {
      contacts: false,
      lineWidth: 1.5,
      color: (body) => (body.static ? "#7d8bab" : body.sensor ? "#ffd43b" : "#69db7c"),
    });
    const footing = moved.floor && (FOOTINGS[cells[moved.floor.part]] ?? "the ground");
    return `${footing ? `on ${footing}` : "in the air"} · ${coins} coins`;
  };
};
