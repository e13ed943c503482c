import { countDisagreements } from "./agreement";
import { CONTENDER_NAMES } from "./contenders/index";
import type { FrameTiming } from "./frames";
import { isolated } from "./isolate";

const COUNT = 100_000;
const table: Record<string, Record<string, string>> = {};
for (const scene of ["circles", "boxes", "polygons", "mixed"]) {
  let reference: FrameTiming | undefined;
  table[scene] = {};
  for (const contender of CONTENDER_NAMES) {
    console.error(`${scene}: ${contender}`);
    const timing = await isolated<FrameTiming>("./frames", "timeFrames", contender, scene, COUNT);
    reference ??= timing;
    const differing = countDisagreements(reference.contacts, timing.contacts);
    if (differing > 0) throw new Error(`${contender} differs from wasm on ${differing} contacts of ${scene}`);
    table[scene][contender] = `${timing.ms.toFixed(2)} ms (${(timing.ms / reference.ms).toFixed(1)}×)`;
  }
}
console.table(table);
for (const name of ["singleEdits", "bulkMovement"]) console.table(await isolated("./rows/movement", name));
for (const name of ["outlines", "tileMaps"]) console.table(await isolated("./rows/levels", name));
