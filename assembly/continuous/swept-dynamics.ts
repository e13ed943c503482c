// The candidate pairs of dynamic bodies that move: those whose swept boxes overlap in a spatial hash.

import { chooseLayerSets } from "../broad-phase/layer-sets";
import { dwarfsCells, FEWEST_BOXES } from "../broad-phase/tracing";
import { max, min } from "../core/arithmetic";
import { allocF64s, I32Array } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { Band, setBoxBand } from "../geometry/band";
import { centerX, centerY, setVec2, Vec2 } from "../geometry/primitives";
import { bitOf } from "../math/bit-set";
import { lengthOf, minInt, scatteredIndex } from "../math/math";
import { F32_MARGIN, F32_ROTATION_MARGIN, LEAST_LENGTH } from "../math/tolerances";
import { forEachRange } from "../parallel/threads";
import { median } from "../sort/short-lists";
import { scanBand } from "../spatial/hash/band-scan";
import { sortIntoGrids } from "../spatial/hash/build";
import { Grid, GridBox, HashLimit, heightOf, SpatialHash, widthOf } from "../spatial/hash/hash";
import { flushIds } from "../spatial/hash/pair-buffer";
import { searchGrids } from "../spatial/hash/search";
import { LayerMask, layersMeet, setLayerMask } from "../spatial/layer-mask";
import { Steps } from "./steps";
import { SweptPairs, searchForImpacts, testSweptPairs } from "./swept-pairs";

const GRAIN: i32 = 4096;
const DRIFT_SAMPLES: i32 = 15;
/** Unwanted bodies are only looked up, by boxes that are mostly larger. Those cost by the rows that they cross. */
const UNWANTED_ROW_SCALE: i32 = 4;

export function findSweptDynamicPairs(out: SweptPairs): void {
  const hash = out.hash;
  const wanted = out.steps.wanted;
  chooseLayerSets(hash);
  const firstWantedSet = wanted !== null ? setWantedApart(hash, wanted) : 0;
  findDrift(out.drift, out.steps, hash);
  forEachRange<SweptPairs>(out, hash.count, GRAIN, sweepBoxes);
  sortIntoGrids(hash);
  for (let i = 0; i < hash.gridCount; i++) {
    for (let j = i; j < hash.gridCount && !failed(); j++) {
      const a = hash.grids[i];
      const b = hash.grids[j];
      if (a.layerSet < firstWantedSet && b.layerSet < firstWantedSet) continue;
      if (!layersMeet(hash.layerSets[a.layerSet], hash.layerSets[b.layerSet])) continue;
      if (isTracedThrough(a, b)) traceSteps(out, a, b);
      else if (isTracedThrough(b, a)) traceSteps(out, b, a);
      else searchGrids<SweptPairs>(out, a, b, searchForImpacts);
    }
  }
}

/** Gives each layer set a twin for its wanted bodies, and returns the first of those. The last layer sets may have to join 0. */
function setWantedApart(hash: SpatialHash, wanted: I32Array): i32 {
  const layerSets = hash.layerSets;
  const hadLayerSets = hash.layerSetCount > 1;
  const kept = minInt(hash.layerSetCount, HashLimit.LayerSets >> 1);
  for (let layerSet = kept; layerSet < hash.layerSetCount; layerSet++)
    setLayerMask(
      layerSets[0],
      layerSets[0].layer | layerSets[layerSet].layer,
      layerSets[0].mask | layerSets[layerSet].mask,
    );
  for (let layerSet = 0; layerSet < kept; layerSet++) copy<LayerMask>(layerSets[kept + layerSet], layerSets[layerSet]);
  const boxLayerSets = hash.boxLayerSets;
  let wantedCount = 0;
  for (let i = 0, count = hash.count; i < count; i++) {
    const layerSet = hadLayerSets && boxLayerSets[i] < kept ? boxLayerSets[i] : 0;
    const bit = bitOf(wanted, hash.ids[i]);
    boxLayerSets[i] = layerSet + bit * kept;
    wantedCount += bit;
  }
  hash.layerSetCount = 2 * kept;
  hash.mainLayerSet = (hash.mainLayerSet < kept ? hash.mainLayerSet : 0) + (2 * wantedCount > hash.count ? kept : 0);
  if (hash.mainLayerSet < kept) hash.mainRowScale = UNWANTED_ROW_SCALE;
  return kept;
}

/**
 * `out` gets the step that most bodies share, as in a fleet or on a train, or else 0. Only relative steps matter, and
 * without that one their boxes are far smaller.
 */
function findDrift(out: Vec2, steps: Steps, hash: SpatialHash): void {
  const count = minInt(hash.count, DRIFT_SAMPLES);
  const dxs = allocF64s(count);
  const dys = allocF64s(count);
  for (let i = 0; i < count; i++) {
    const id = hash.ids[scatteredIndex(i, hash.count)];
    dxs[i] = steps.dxs[id];
    dys[i] = steps.dys[id];
  }
  setVec2(out, median(dxs, count), median(dys, count));
  let whole: f64 = 0;
  let relative: f64 = 0;
  for (let i = 0; i < count; i++) {
    whole += Math.abs(dxs[i]) + Math.abs(dys[i]);
    relative += Math.abs(dxs[i] - out.x) + Math.abs(dys[i] - out.y);
  }
  if (2 * relative > whole) setVec2(out, 0, 0);
  release(dxs);
}

/** Stretches each box of a range over its body's step, less the drift. */
function sweepBoxes(pairs: SweptPairs, first: i32, end: i32): void {
  const boxes = pairs.hash.boxes;
  const ids = pairs.hash.ids;
  const dxs = pairs.steps.dxs;
  const dys = pairs.steps.dys;
  const drift = pairs.drift;
  for (let i = first; i < end; i++) {
    const box = boxes[i];
    const dx = dxs[ids[i]] - drift.x;
    const dy = dys[ids[i]] - drift.y;
    box.minX = stretched(box.minX, dx);
    box.minY = stretched(box.minY, dy);
    box.negatedMaxX = stretched(box.negatedMaxX, -dx);
    box.negatedMaxY = stretched(box.negatedMaxY, -dy);
  }
}

/** The lower of a side before and after a step, rounded down. */
function stretched(side: f64, step: f64): f32 {
  return f32(side + min(step, 0) - (Math.abs(side) + Math.abs(step)) * F32_MARGIN);
}

/** The box of a long, slanted step is mostly empty. */
function isTracedThrough(large: Grid, small: Grid): bool {
  return small.count >= FEWEST_BOXES && dwarfsCells(large.width, large.height, small);
}

/**
 * Scans the small bodies' grid along the step of each large one. That marks the boxes that it meets, so threads can't
 * share it.
 */
function traceSteps(out: SweptPairs, large: Grid, small: Grid): void {
  const hash = out.hash;
  const band = alloc<Band>();
  for (let place = large.first; place < large.first + large.count && !failed(); place++) {
    const id = hash.owners[place].id;
    findSweptBand(band, hash.sorted[place], out.steps.dxs[id] - out.drift.x, out.steps.dys[id] - out.drift.y);
    scanBand<SweptPairs>(out, small, band, id, testSweptPairs);
  }
  flushIds<SweptPairs>(out, testSweptPairs);
  release(band);
}

/** `out` gets the part of a swept box that the box itself passes over on its step (dx, dy). */
function findSweptBand(out: Band, swept: GridBox, dx: f64, dy: f64): void {
  const length = lengthOf(dx, dy);
  setBoxBand(out, swept.minX, swept.minY, -swept.negatedMaxX, -swept.negatedMaxY);
  if (length <= LEAST_LENGTH) return;
  out.normalX = -dy / length;
  out.normalY = dx / length;
  const middle = out.normalX * centerX(out) + out.normalY * centerY(out);
  const across =
    Math.abs(out.normalX) * max(widthOf(swept) - Math.abs(dx), 0) +
    Math.abs(out.normalY) * max(heightOf(swept) - Math.abs(dy), 0);
  const halfWidth = 0.5 * across + F32_ROTATION_MARGIN * (Math.abs(middle) + length);
  out.low = middle - halfWidth;
  out.high = middle + halfWidth;
}
