import { World } from "../../dist/index.js";
import { populate } from "../scenes/populate";
import { makeScene } from "../scenes/scenes";
import type { Row } from "./row";

/** The JS heap, array buffers and wasm memory, whether touched or only reserved. */
function bytesInUse(): number {
  for (let i = 0; i < 3; i++) globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const kept: unknown[] = [];

export function bytesTakenBy(build: () => unknown): number {
  const before = bytesInUse();
  kept.push(build());
  return bytesInUse() - before;
}

export function memory(): Row[] {
  const scene = makeScene("circles", 1_000_000);
  let frame = (): unknown => undefined;
  const bytes = bytesTakenBy(() => {
    const world = new World();
    const handOverPoses = populate(world, scene);
    frame = () => [handOverPoses(), world.detect()];
    for (let i = 0; i < 10; i++) frame();
  });
  const before = bytesInUse() - process.memoryUsage().external;
  for (let i = 0; i < 10; i++) frame();
  const garbage = (process.memoryUsage().heapUsed - before) / 10;
  return [
    { name: "memory per body, 1,000,000 circles, each with its own shape", value: bytes / 1e6, unit: "bytes" },
    { name: "garbage per frame, 1,000,000 circles", value: garbage / 1000, unit: "kB" },
  ];
}
