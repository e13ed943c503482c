// graze2d as a user would drive it. It may use only what every commit that is raced exports.

import type { MoveHits, Shape, World, WorldOptions } from "../../../dist/index.js";
import type { Library } from "../../scenes/library";
import { shapeOf } from "../../scenes/populate";
import type { Form } from "../forms";
import { type Game, TILE } from "../games";
import { type Player, startOf, steering } from "./player";

function shapeOfForm(form: Form, library: Library): Shape {
  if (form.kind === "capsule") return library.capsule(0, -form.reach, 0, form.reach, form.radius);
  if (form.kind !== "ell") return shapeOf(form, library);
  const [low, inner, high] = [-form.side / 2, form.arm - form.side / 2, form.side / 2];
  return library.polygon([low, low, high, low, high, inner, inner, inner, inner, high, low, high]);
}

export function gameWorld({ crowd, walls, tiles, side }: Game, library: Library, options?: WorldOptions): World {
  const world = new library.World(options);
  const shapes = new Map<Form, Shape>();
  [...crowd, ...walls].forEach(({ form, ...pose }, id) => {
    const shape = shapes.get(form) ?? shapeOfForm(form, library);
    shapes.set(form, shape);
    world.add(shape, { ...pose, static: id >= crowd.length });
  });
  if (tiles) world.addTiles({ columns: side / TILE, tileWidth: TILE, tileHeight: TILE, tiles });
  return world;
}

export function grazePlayer(game: Game, world: World): Player {
  const at = startOf(game);
  let hits: MoveHits | undefined;
  function stagesOf(): Player["stages"] {
    if (game.rule === "part") {
      const poses = { x: game.scene.x, y: game.scene.y };
      return { setPoses: () => world.setPoses(poses), separate: () => world.separate() };
    }
    if (game.rule === "bounce")
      return { moveAll: () => (hits = world.moveAll(game.steps, { response: "bounce" }, hits)) };
    const steps = steering(game, at);
    return {
      steering: steps.steer,
      moveAll: () => (hits = world.moveAll(steps, undefined, hits)),
      separate: () => world.separate(),
      detect: () => world.detect(),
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
