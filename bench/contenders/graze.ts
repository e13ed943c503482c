import { type Contacts, World, type WorldOptions } from "../../dist/index.js";
import { populate } from "../scenes/populate";
import type { Contender } from "./contender";

export function graze(options: WorldOptions): Contender {
  return (scene) => {
    const world = new World(options);
    const handOverPoses = populate(world, scene);
    let contacts: Contacts;
    return {
      frame() {
        handOverPoses();
        contacts = world.detect();
      },
      contacts(visit) {
        for (const { a, b, normalX, normalY, depth } of contacts) visit(a, b, normalX, normalY, depth);
      },
    };
  };
}
