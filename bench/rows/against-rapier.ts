// Single calls beside Rapier's. Each `move` puts one box at a new place, and neither library has to index it.

import RAPIER from "@dimforge/rapier2d-simd-compat";
import { box, World } from "../../dist/index.js";
import { rapierWorld } from "../contenders/rapier";
import { medianMs } from "../measure/timing";
import { freeRays } from "../scenes/levels";
import { populate } from "../scenes/populate";
import { makeScene } from "../scenes/scenes";
import { compared, type Row } from "./row";

const CALLS = 5000;

/** Each task makes `CALLS` calls. */
function compare(name: string, ours: () => void, theirName: string, theirs: () => void): Row {
  const perCall = (task: () => void) => (): number => (medianMs(task, undefined, 100) * 1000) / CALLS;
  return compared(name, "µs", perCall(ours), theirName, perCall(theirs));
}

export async function casts(): Promise<Row[]> {
  const scene = makeScene("mixed", 100_000);
  const ours = new World();
  populate(ours, scene);
  const { world: theirs } = await rapierWorld(scene);
  theirs.step();

  const shape = box(6, 6);
  const rays = freeRays(ours, CALLS);
  const eachRay = (call: (at: number) => unknown) => (): void => {
    for (let at = 0; at < rays.length; at += 4) call(at);
  };

  const ray = new RAPIER.Ray({ x: 0, y: 0 }, { x: 0, y: 0 });
  const theirRay = (at: number): number => {
    ray.origin.x = rays[at];
    ray.origin.y = rays[at + 1];
    ray.dir.x = rays[at + 2];
    ray.dir.y = rays[at + 3];
    return theirs.castRayAndGetNormal(ray, 1, true)?.timeOfImpact ?? 1;
  };
  const hits = ours.raycastMany(rays);
  const differing = hits.fraction.filter((fraction, i) => Math.abs(fraction - theirRay(4 * i)) > 1e-3).length;
  if (differing > CALLS / 200) throw new Error(`Rapier differs on ${differing} of ${CALLS} rays`);
  const ourRay = eachRay((at) => ours.raycast(rays[at], rays[at + 1], rays[at + 2], rays[at + 3]));
  const theirName = "Rapier's castRayAndGetNormal";
  const rows = [
    compare("raycast, among 100,000", ourRay, theirName, eachRay(theirRay)),
    compare("raycastMany, per ray", () => ours.raycastMany(rays, undefined, hits), theirName, eachRay(theirRay)),
  ];

  const mover = ours.add(shape);
  const moved = ours.move(mover, 0, 0);
  // Rapier's controller always works out the footing, with this direction as up.
  const options = { up: { x: 0, y: 1 } };
  const ourMove = eachRay((at) => {
    ours.setPose(mover, rays[at], rays[at + 1]);
    ours.move(mover, rays[at + 2] / 20, rays[at + 3] / 20, options, moved);
  });
  const collider = theirs.createCollider(RAPIER.ColliderDesc.cuboid(3, 3));
  const controller = theirs.createCharacterController(0.01);
  const theirMove = eachRay((at) => {
    collider.setTranslation({ x: rays[at], y: rays[at + 1] });
    controller.computeColliderMovement(collider, { x: rays[at + 2] / 20, y: rays[at + 3] / 20 });
    return controller.computedMovement();
  });
  return [...rows, compare("move with `up`, among 100,000", ourMove, "Rapier's character controller", theirMove)];
}
