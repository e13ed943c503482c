import RAPIER from "@dimforge/rapier2d-simd-compat";
import { type Part, partsOf, placedParts } from "../forms";
import { type Game, type Steps, wallParts } from "../games";
import { enginePlayer, METRES, SUBSTEPS } from "./engine";
import { MOST_BOUNCES, type Player, type PlayerMaker, startOf } from "./player";

/** Rectangles become cuboids, which Rapier has faster routines for. */
function colliderOf({ corners, radius }: Part, isRectangle: boolean): RAPIER.ColliderDesc {
  const points = corners.map(({ x, y }) => ({ x: x * METRES, y: y * METRES }));
  const [a, b, c] = points;
  if (!b) return RAPIER.ColliderDesc.ball(radius * METRES);
  if (!c) return RAPIER.ColliderDesc.capsule(b.y, radius * METRES);
  if (!isRectangle)
    return RAPIER.ColliderDesc.convexPolyline(
      Float32Array.from(points.flatMap(({ x, y }) => [x, y])),
    ) as RAPIER.ColliderDesc;
  return RAPIER.ColliderDesc.cuboid(Math.hypot(b.x - a.x, b.y - a.y) / 2, Math.hypot(c.x - b.x, c.y - b.y) / 2)
    .setTranslation((a.x + c.x) / 2, (a.y + c.y) / 2)
    .setRotation(Math.atan2(b.y - a.y, b.x - a.x));
}

/** Bullets are not bodies: each is a shape cast against the walls. */
function castingPlayer(world: RAPIER.World, game: Game, { dx, dy }: Steps): Player {
  const { x, y } = startOf(game);
  const ball = new RAPIER.Ball(partsOf(game.crowd[0].form)[0].radius * METRES);
  world.step();
  function casts(): void {
    for (let id = 0; id < x.length; id++) {
      for (let left = 1, bounces = 0; bounces < MOST_BOUNCES; bounces++) {
        const from = { x: x[id] * METRES, y: y[id] * METRES };
        const hit = world.castShape(from, 0, { x: dx[id] * METRES, y: dy[id] * METRES }, ball, 0, left, false);
        const time = hit?.time_of_impact ?? left;
        x[id] += dx[id] * time;
        y[id] += dy[id] * time;
        if (!hit) break;
        left -= time;
        const into = 2 * (dx[id] * hit.normal1.x + dy[id] * hit.normal1.y);
        dx[id] -= into * hit.normal1.x;
        dy[id] -= into * hit.normal1.y;
      }
    }
  }
  return { stages: { casts }, positions: () => ({ x, y }) };
}

export const rapier: PlayerMaker = async (game) => {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.numSolverIterations = SUBSTEPS;
  for (const part of wallParts(game)) world.createCollider(colliderOf(part, true).setFriction(0));
  if (game.rule === "bounce") return castingPlayer(world, game, game.steps);

  const bodies = game.crowd.map((piece) => {
    const kind = RAPIER.RigidBodyDesc.dynamic().lockRotations().setCanSleep(false);
    const body = world.createRigidBody(kind.setTranslation(piece.x * METRES, piece.y * METRES));
    for (const part of placedParts({ ...piece, x: 0, y: 0 }))
      world.createCollider(colliderOf(part, piece.form.kind !== "polygon").setFriction(0), body);
    return body;
  });
  return enginePlayer(game, {
    setVelocity: (id, x, y) => bodies[id].setLinvel({ x, y }, false),
    step: () => world.step(),
    read({ x, y }) {
      for (let id = 0; id < bodies.length; id++) {
        const position = bodies[id].translation();
        x[id] = position.x / METRES;
        y[id] = position.y / METRES;
      }
    },
  });
};
