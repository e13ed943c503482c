import loadBox2d from "box2d3-wasm";
import { cornersOf } from "../scenes/scenes";
import type { Contender } from "./contender";

/** Box2D is tuned for bodies of about a metre. */
const METRES = 0.1;

/**
 * Box2D finds contacts only for dynamic bodies, and can't step without solving them. So only its own
 * profile's times for finding pairs and colliding them count, and not handing poses over or reading contacts.
 */
export const box2d: Contender = async (scene) => {
  const b2 = await loadBox2d();
  const settings = b2.b2DefaultWorldDef();
  settings.gravity = new b2.b2Vec2(0, 0);
  settings.enableSleep = false;
  settings.enableContinuous = false;
  const world = b2.b2CreateWorld(settings);
  const [position, turn, bodyDef, shapeDef] = [
    new b2.b2Vec2(0, 0),
    b2.b2MakeRot(0),
    b2.b2DefaultBodyDef(),
    b2.b2DefaultShapeDef(),
  ];
  const load = (id: number): void => {
    position.Set(scene.x[id] * METRES, scene.y[id] * METRES);
    turn.c = Math.cos(scene.angle[id]);
    turn.s = Math.sin(scene.angle[id]);
  };

  const bodies = scene.actors.map(({ figure, static: isStatic, layer = 1, mask = 0xffff }, id) => {
    load(id);
    Object.assign(bodyDef, {
      type: isStatic ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody,
      position,
      rotation: turn,
    });
    const body = b2.b2CreateBody(world, bodyDef);
    shapeDef.filter = Object.assign(shapeDef.filter, { categoryBits: layer, maskBits: mask });
    if (figure.kind === "circle") {
      b2.b2CreateCircleShape(
        body,
        shapeDef,
        Object.assign(new b2.b2Circle(), { radius: figure.radius * METRES, center: new b2.b2Vec2(0, 0) }),
      );
    } else if (figure.kind === "box") {
      b2.b2CreatePolygonShape(body, shapeDef, b2.b2MakeBox((figure.width * METRES) / 2, (figure.height * METRES) / 2));
    } else {
      const corners = cornersOf(figure).map(({ x, y }) => new b2.b2Vec2(x * METRES, y * METRES));
      b2.b2CreatePolygonShape(body, shapeDef, b2.b2MakePolygon(b2.b2ComputeHull(corners), 0));
    }
    return body;
  });

  return {
    frame() {
      for (const id of scene.movers) {
        load(id);
        b2.b2Body_SetTransform(bodies[id], position, turn);
      }
      // A step this short leaves the bodies where they are.
      b2.b2World_Step(world, 1e-6, 1);
    },
    ownMs() {
      const { pairs, collide } = b2.b2World_GetProfile(world);
      return pairs + collide;
    },
    contacts(visit) {
      for (const id of scene.movers) {
        for (const { manifold, shapeIdA, shapeIdB } of b2.b2Body_GetContactData(
          bodies[id],
          b2.b2Body_GetContactCapacity(bodies[id]),
        )) {
          let depth = 0;
          for (let i = 0; i < manifold.pointCount; i++)
            depth = Math.max(depth, -manifold.GetPoint(i).separation / METRES);
          const { normal } = manifold;
          if (depth > 0) visit(shapeIdA.index1 - 1, shapeIdB.index1 - 1, normal.x, normal.y, depth);
        }
      }
    },
  };
};
