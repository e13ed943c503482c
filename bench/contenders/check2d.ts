import { createRequire } from "node:module";
import type * as Check2d from "check2d";
import { cornersOf } from "../scenes/scenes";
import { ContactList, type Contender } from "./contender";

const { System }: typeof Check2d = createRequire(import.meta.url)("check2d");

/** Poses are set without updating, and then the system is updated once, as its docs advise. */
export const check2d: Contender = (scene) => {
  const system = new System();
  const bodies = scene.actors.map(({ figure, x, y, static: isStatic, layer = 1, mask = 0xffff }, id) => {
    const options = { isStatic, angle: scene.angle[id], group: (layer << 16) | mask, userData: { id } };
    return figure.kind === "circle"
      ? system.createCircle({ x, y }, figure.radius, options)
      : system.createPolygon({ x, y }, cornersOf(figure), options);
  });
  const found = new ContactList();
  const onContact = ({ a, b, overlapN, overlap }: Check2d.Response): void => {
    if (b.isStatic || a.userData.id < b.userData.id)
      found.add(a.userData.id, b.userData.id, overlapN.x, overlapN.y, overlap);
  };
  return {
    frame() {
      found.clear();
      for (const id of scene.movers) {
        bodies[id].setPosition(scene.x[id], scene.y[id], false);
        if (bodies[id].angle !== scene.angle[id]) bodies[id].setAngle(scene.angle[id], false);
      }
      for (const id of scene.movers) bodies[id].updateBody();
      for (const id of scene.movers) system.checkOne(bodies[id], onContact);
    },
    contacts: (visit) => found.visit(visit),
  };
};
