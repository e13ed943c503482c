import type { Shape, World } from "../../dist/index.js";
import * as graze2d from "../../dist/index.js";
import type { Library } from "./library";
import type { Figure, Scene } from "./scenes";

export function shapeOf(figure: Figure, { box, circle, polygon }: Library = graze2d): Shape {
  if (figure.kind === "circle") return circle(figure.radius);
  return figure.kind === "box" ? box(figure.width, figure.height) : polygon(figure.points);
}

/** Adds a scene's bodies to an empty world, and returns the call that hands over their poses each frame. */
export function populate(world: World, scene: Scene, library: Library = graze2d): () => void {
  const polygons = new Map<Figure, Shape>();
  scene.actors.forEach(({ figure, ...options }, id) => {
    const shape = polygons.get(figure) ?? shapeOf(figure, library);
    if (figure.kind === "polygon") polygons.set(figure, shape);
    world.add(shape, { ...options, angle: scene.angle[id] });
  });
  const columns = { x: scene.x, y: scene.y, angle: scene.spins ? scene.angle : undefined };
  const ids = scene.movers.length < scene.actors.length ? scene.movers : undefined;
  return () => world.setPoses(columns, ids);
}
