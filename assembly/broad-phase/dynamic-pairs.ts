// The candidate pairs among the bodies of a spatial hash.

import { failed } from "../core/status";
import { minInt, scatteredIndex } from "../math/math";
import { Grid, SpatialHash } from "../spatial/hash/hash";
import { flushIds } from "../spatial/hash/pair-buffer";
import { searchGrids } from "../spatial/hash/search";
import { layersMeet } from "../spatial/layer-mask";
import { Candidates, searchForCandidates, storeCandidates } from "./candidates";
import { costOfCoveredPairs, dwarfsCells, FEWEST_BOXES, isTraced, scanForBody, scanningCost } from "./tracing";

const SAMPLES: i32 = 16;

/** Finds the overlapping boxes of the layer sets that meet. Long slanted bodies are traced through finer grids. */
export function findDynamicPairs(out: Candidates): void {
  const hash = out.hash;
  for (let i = 0; i < hash.gridCount; i++) {
    for (let j = i; j < hash.gridCount && !failed(); j++) {
      const a = hash.grids[i];
      const b = hash.grids[j];
      if (!layersMeet(hash.layerSets[a.layerSet], hash.layerSets[b.layerSet])) continue;
      if (tracingPays(hash, a, b)) scanForEach(out, hash, a, b);
      else if (tracingPays(hash, b, a)) scanForEach(out, hash, b, a);
      else searchGrids<Candidates>(out, a, b, searchForCandidates);
    }
  }
}

/** Whether to trace the large bodies through the grid of the small ones. It is judged from a sample. */
function tracingPays(hash: SpatialHash, large: Grid, small: Grid): bool {
  if (small.count < FEWEST_BOXES || !dwarfsCells(large.width, large.height, small)) return false;
  let saving: f64 = 0;
  for (let i = 0; i < minInt(large.count, SAMPLES); i++) {
    const place = large.first + (large.count > SAMPLES ? scatteredIndex(i, large.count) : i);
    const id = hash.owners[place].id;
    const box = hash.sorted[place];
    if (isTraced(hash, small, id, box)) saving += costOfCoveredPairs(hash, small, id, box);
    saving -= scanningCost(hash, small, id, box);
  }
  return saving > 0;
}

/** Scans the small bodies' grid for each large body. That marks the boxes that it meets, so threads can't share it. */
function scanForEach(out: Candidates, hash: SpatialHash, large: Grid, small: Grid): void {
  for (let place = large.first; place < large.first + large.count && !failed(); place++)
    scanForBody(out, small, hash.owners[place].id, hash.sorted[place]);
  flushIds<Candidates>(out, storeCandidates);
}
