// Plain JS, so that worker threads need no loader.

import { World } from "graze2d";

/** @typedef {{ snapshot: Uint8Array, dx: Float64Array, dy: Float64Array, meetings: number }} Room */

/**
 * Runs a room for one second.
 * @param {Room} room
 * @returns {Room}
 */
export default function runRoom({ snapshot, dx, dy, meetings }) {
  const world = World.load(snapshot);
  let began = 0;
  for (let frame = 0; frame < 60; frame++) {
    world.moveAll({ dx, dy }, { response: "bounce" });
    began += world.detect().began.count;
    world.separate({ velocities: { x: dx, y: dy }, iterations: 1 });
  }
  const room = { snapshot: world.save(), dx, dy, meetings: meetings + began };
  world.dispose();
  return room;
}
