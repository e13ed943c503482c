// graze2d as a user would drive it. A commit that is raced may have no `step`.

import type { BodyOptions, MoveHits, Shape, Touches, World, WorldOptions } from "../../../dist/index.js";
import type { Library } from "../../scenes/library";
import { shapeOf } from "../../scenes/populate";
import type { Form, Piece } from "../forms";
import { type Game, TILE } from "../games";
import { DOOR, PICTURES, PLAYER_SPACING, type Scenery, TREE, WATER } from "../village";
import { type Player, startOf, steering } from "./player";

function shapeOfForm(form: Form, library: Library): Shape {
  if (form.kind === "capsule") return library.capsule(0, -form.reach, 0, form.reach, form.radius);
  if (form.kind !== "ell") return shapeOf(form, library);
  const [low, inner, high] = [-form.side / 2, form.arm - form.side / 2, form.side / 2];
  return library.polygon([low, low, high, low, high, inner, inner, inner, inner, high, low, high]);
}

const PICKUP_LAYER = 2;

/** The doors come first, so their ids follow those of the crowd and the walls. */
function addScenery(world: World, scenery: Scenery, columns: number, crowdSize: number, library: Library): void {
  const add = (pieces: readonly Piece[], options: BodyOptions): void => {
    for (const { form, ...pose } of pieces)
      world.add(shapeOfForm(form, library), { ...pose, static: true, ...options });
  };
  add(scenery.doors, {});
  add(scenery.pickups, { sensor: true, layer: PICKUP_LAYER });
  add(scenery.zones, { sensor: true });
  world.add(library.chain(scenery.coast), { static: true });
  const grid = { columns, tileWidth: TILE, tileHeight: TILE };
  const pictures = Array.from({ length: PICTURES + 1 }, () => null);
  const trunk = library.transformed(library.circle(TREE.radius), { x: TILE / 2, y: TILE / 2 });
  world.addTiles({ ...grid, tiles: scenery.ground, shapes: { ...pictures, [WATER]: { sensor: true } } });
  world.addTiles({ ...grid, tiles: scenery.decoration, shapes: pictures });
  world.addTiles({ ...grid, tiles: scenery.trees, shapes: { 1: trunk } });
  for (let id = 0; id < crowdSize; id++) if (id % PLAYER_SPACING !== 0) world.configure(id, { mask: ~PICKUP_LAYER });
}

function doorStage({ crowd, walls, scenery }: Game, world: World): Player["stages"] {
  if (!scenery) return {};
  let frame = 0;
  return {
    doors() {
      const opening = 0.5 * DOOR.width * (1 - Math.cos(0.05 * frame++));
      for (const [i, { x, y }] of scenery.doors.entries())
        world.setPose(crowd.length + walls.length + i, x + opening, y);
    },
  };
}

export function gameWorld(
  { crowd, walls, tiles, side, scenery }: Game,
  library: Library,
  options?: WorldOptions,
): World {
  const world = new library.World(options);
  const shapes = new Map<Form, Shape>();
  [...crowd, ...walls].forEach(({ form, ...pose }, id) => {
    const shape = shapes.get(form) ?? shapeOfForm(form, library);
    shapes.set(form, shape);
    world.add(shape, { ...pose, static: id >= crowd.length });
  });
  if (scenery) addScenery(world, scenery, side / TILE, crowd.length, library);
  if (tiles) world.addTiles({ columns: side / TILE, tileWidth: TILE, tileHeight: TILE, tiles });
  return world;
}

/** With `isSplit`, a chase uses `moveAll`, `separate` and `detect()` in place of `step`. */
export function grazePlayer(game: Game, world: World, isSplit: boolean = world.step === undefined): Player {
  const at = startOf(game);
  let hits: MoveHits | undefined;
  let touches: Touches | undefined;
  function stagesOf(): Player["stages"] {
    if (game.rule === "part") {
      const poses = { x: game.scene.x, y: game.scene.y };
      return { setPoses: () => world.setPoses(poses), separate: () => world.separate() };
    }
    if (game.rule === "bounce")
      return { moveAll: () => (hits = world.moveAll(game.steps, { response: "bounce" }, hits)) };
    const steps = steering(game, at);
    const moves: Player["stages"] = isSplit
      ? {
          moveAll: () => (hits = world.moveAll(steps, undefined, hits)),
          separate: () => world.separate(),
          detect: () => world.detect(),
        }
      : { step: () => (touches = world.step(steps, undefined, touches)) };
    return {
      steering: steps.steer,
      ...doorStage(game, world),
      ...moves,
      getPoses: () => world.getPoses(at),
    };
  }
  return {
    stages: stagesOf(),
    place(positions) {
      world.setPoses(positions);
      world.getPoses(at);
    },
    positions() {
      world.getPoses(at);
      return at;
    },
  };
}
