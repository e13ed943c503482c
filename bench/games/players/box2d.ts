import loadBox2d from "box2d3-wasm";
import { type Part, placedParts } from "../forms";
import { wallParts } from "../games";
import { enginePlayer, METRES, STEP_S, SUBSTEPS } from "./engine";
import type { PlayerMaker } from "./player";

export const box2d: PlayerMaker = async (game) => {
  const b2 = await loadBox2d();
  const bounces = game.rule === "bounce";
  const settings = {
    gravity: new b2.b2Vec2(0, 0),
    enableSleep: false,
    enableContinuous: bounces,
    restitutionThreshold: 0,
  };
  const world = b2.b2CreateWorld(Object.assign(b2.b2DefaultWorldDef(), settings));
  const [vector, bodyDef, shapeDef] = [new b2.b2Vec2(0, 0), b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef()];
  shapeDef.material = Object.assign(shapeDef.material, { friction: 0, restitution: +bounces });

  function attach(body: typeof ground, { corners, radius: units }: Part): void {
    const points = corners.map(({ x, y }) => new b2.b2Vec2(x * METRES, y * METRES));
    const radius = units * METRES;
    if (points.length === 1) {
      b2.b2CreateCircleShape(body, shapeDef, Object.assign(new b2.b2Circle(), { radius, center: points[0] }));
    } else if (points.length === 2) {
      const [center1, center2] = points;
      b2.b2CreateCapsuleShape(body, shapeDef, Object.assign(new b2.b2Capsule(), { radius, center1, center2 }));
    } else {
      b2.b2CreatePolygonShape(body, shapeDef, b2.b2MakePolygon(b2.b2ComputeHull(points), 0));
    }
  }

  const ground = b2.b2CreateBody(world, bodyDef);
  for (const part of wallParts(game)) attach(ground, part);
  b2.b2World_RebuildStaticTree(world);
  if (bounces) shapeDef.filter = Object.assign(shapeDef.filter, { categoryBits: 2, maskBits: 1 });
  bodyDef.type = b2.b2BodyType.b2_dynamicBody;
  bodyDef.motionLocks = Object.assign(bodyDef.motionLocks, { angularZ: true });
  const bodies = game.crowd.map((piece) => {
    vector.Set(piece.x * METRES, piece.y * METRES);
    bodyDef.position = vector;
    const body = b2.b2CreateBody(world, bodyDef);
    for (const part of placedParts({ ...piece, x: 0, y: 0 })) attach(body, part);
    return body;
  });

  return enginePlayer(game, {
    setVelocity(id, x, y) {
      vector.Set(x, y);
      b2.b2Body_SetLinearVelocity(bodies[id], vector);
    },
    step: () => b2.b2World_Step(world, STEP_S, SUBSTEPS),
    read({ x, y }) {
      for (let id = 0; id < bodies.length; id++) {
        const position = b2.b2Body_GetPosition(bodies[id]);
        x[id] = position.x / METRES;
        y[id] = position.y / METRES;
        position.delete();
      }
    },
  });
};
