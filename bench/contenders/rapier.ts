import RAPIER from "@dimforge/rapier2d-simd-compat";
import type { Figure, Scene } from "../scenes/scenes";
import type { Contender } from "./contender";

function colliderOf(figure: Figure): RAPIER.ColliderDesc {
  if (figure.kind === "circle") return RAPIER.ColliderDesc.ball(figure.radius);
  if (figure.kind === "box") return RAPIER.ColliderDesc.cuboid(figure.width / 2, figure.height / 2);
  return RAPIER.ColliderDesc.convexPolyline(Float32Array.from(figure.points)) as RAPIER.ColliderDesc;
}

export async function rapierWorld(scene: Scene): Promise<{ world: RAPIER.World; bodies: RAPIER.RigidBody[] }> {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0 });
  const { KINEMATIC_KINEMATIC, KINEMATIC_FIXED } = RAPIER.ActiveCollisionTypes;
  const bodies = scene.actors.map(({ figure, x, y, static: isStatic, layer = 1, mask = 0xffff }, id) => {
    const kind = isStatic ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.kinematicPositionBased();
    const body = world.createRigidBody(kind.setTranslation(x, y).setRotation(scene.angle[id]).setUserData(id));
    const collider = colliderOf(figure).setCollisionGroups((layer << 16) | mask);
    world.createCollider(collider.setActiveCollisionTypes(KINEMATIC_KINEMATIC | KINEMATIC_FIXED), body);
    return body;
  });
  return { world, bodies };
}

/**
 * Kinematic bodies, moved as its docs advise. A step finds contacts before it moves them, so those are a frame late.
 * As with Box2D, only its own time for collision detection counts.
 */
export const rapier: Contender = async (scene) => {
  const { world, bodies } = await rapierWorld(scene);
  world.profilerEnabled = true;
  const position = { x: 0, y: 0 };
  return {
    frame() {
      for (const id of scene.movers) {
        position.x = scene.x[id];
        position.y = scene.y[id];
        bodies[id].setNextKinematicTranslation(position);
        if (scene.angle[id] !== 0) bodies[id].setNextKinematicRotation(scene.angle[id]);
      }
      world.step();
    },
    isFrameLate: true,
    ownMs: () => world.timingCollisionDetection(),
    contacts(visit) {
      for (const a of scene.movers) {
        const own = bodies[a].collider(0);
        world.contactPairsWith(own, (other) => {
          world.contactPair(own, other, (manifold, isFlipped) => {
            let depth = 0;
            for (let i = 0; i < manifold.numContacts(); i++) depth = Math.max(depth, -manifold.contactDist(i));
            const [{ x, y }, sign] = [manifold.normal(), isFlipped ? -1 : 1];
            if (depth > 0) visit(a, other.parent()?.userData as number, sign * x, sign * y, depth);
          });
        });
      }
    },
  };
};
