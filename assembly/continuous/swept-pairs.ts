// The narrow phase of continuous detection. It tests the candidate pairs as the search finds them.

import { dropIgnored, mostAccepted, mostFlushed } from "../broad-phase/candidates";
import { bitCount, lowestBit } from "../core/arithmetic";
import { allocF64s, allocStructs, copyStructs, F64Array, I32Array, StructArray, structsFrom } from "../core/arrays";
import { Pair } from "../core/indices";
import { Region } from "../core/memory-map";
import { regionAs, regionBytes } from "../core/regions";
import { alloc, release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { pointNoise } from "../geometry/measure";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { bitOf } from "../math/bit-set";
import { lengthOf, maxInt, minInt, quotient } from "../math/math";
import { CULL_SLACK, LEAST_LENGTH } from "../math/tolerances";
import { addToTally, allocTally, claim, Tally } from "../parallel/tally";
import { TileMapHeader, TileRole, usedLayers } from "../shapes/tile-map";
import { SpatialHash } from "../spatial/hash/hash";
import { allocPairColumns, Buffered, PairBuffer } from "../spatial/hash/pair-buffer";
import { searchBoxes } from "../spatial/hash/search";
import { tileMapOfBody } from "../world/bodies";
import {
  centeredBoxColumn,
  centeredBoxOf,
  Flag,
  Form,
  flagsOf,
  formOf,
  hasFlag,
  layersOf,
  positionOf,
  rowOf,
} from "../world/columns";
import { boundingRadiusOf } from "../world/piece";
import { filtersMatterToContacts, world } from "../world/world";
import { CircleBatch } from "./circle-batch";
import { depthAtImpact, describeImpact, findImpact, Impact } from "./impact";
import { findStep, Steps } from "./steps";
import { sweepCircles } from "./swept-circles";

@unmanaged
export class SweptPairs extends PairBuffer {
  /** How many pairs have passed their layers. */
  accepted: Tally;
  steps: Steps;
  /** The step that most bodies share, which their boxes are not swept by. */
  drift: Vec2;
  /** In no fixed order, in `Region.Pairs`. The count goes on past the room there, so that it has to grow only once. */
  impacts: StructArray<Impact>;
  impactCount: Tally;
  impactRoom: i32;
}

export function allocSweptPairs(steps: Steps, hash: SpatialHash): SweptPairs {
  const pairs = alloc<SweptPairs>();
  allocPairColumns(pairs, hash, mostFlushed(filtersMatterToContacts()));
  pairs.accepted = allocTally(0);
  pairs.steps = steps;
  pairs.drift = alloc<Vec2>();
  pairs.impacts = regionAs<StructArray<Impact>>(Region.Pairs);
  pairs.impactCount = allocTally(0);
  pairs.impactRoom = quotient(regionBytes(Region.Pairs), i32(offsetof<Impact>()));
  return pairs;
}

/** The `searchRange` that makes `searchGrids` find impacts. */
export function searchForImpacts(pairs: SweptPairs, first: i32, end: i32): void {
  searchBoxes<SweptPairs>(pairs, first, end, testSweptPairs);
}

/** The `flush` of a search. */
export function testSweptPairs(buffer: SweptPairs): void {
  dropIgnored(buffer);
  if (buffer.steps.wantsStatics) dropUnwanted(buffer, buffer.steps.wanted as I32Array);
  if (addToTally(buffer.accepted, f64(buffer.count)) > mostAccepted()) fail(Status.TooManyCandidates);
  const batch = allocF64s(CircleBatch.End);
  const pairs = allocStructs<Pair>(CircleBatch.Size);
  for (let first = 0; first < buffer.count && !failed(); first += CircleBatch.Size) {
    const count = minInt(buffer.count - first, CircleBatch.Size);
    for (let i = 0; i < count; i++) {
      pairs[i].a = minInt(buffer.columns[first + i], buffer.columns[Buffered.Column + first + i]);
      pairs[i].b = maxInt(buffer.columns[first + i], buffer.columns[Buffered.Column + first + i]);
    }
    gatherCircles(batch, pairs, count, buffer.steps);
    sweepCircles(batch, count, depthAtImpact());
    keepImpacts(buffer, batch, pairs, count);
  }
  release(batch);
}

function dropUnwanted(buffer: PairBuffer, wanted: I32Array): void {
  const columns = buffer.columns;
  let kept = 0;
  for (let i = 0; i < buffer.count; i++) {
    columns[kept] = columns[i];
    columns[Buffered.Column + kept] = columns[Buffered.Column + i];
    kept += bitOf(wanted, columns[kept]) | bitOf(wanted, columns[Buffered.Column + kept]);
  }
  buffer.count = kept;
}

/**
 * Fills a batch with the pairs' circles. Any other shape has a circle round it, which is widened so that it is culled
 * only if the shape surely misses.
 */
function gatherCircles(batch: F64Array, pairs: StructArray<Pair>, count: i32, steps: Steps): void {
  const placements = centeredBoxColumn();
  const dxs = steps.dxs;
  const dys = steps.dys;
  for (let i = 0; i < count; i++) {
    const a = pairs[i].a;
    const b = pairs[i].b;
    const circleA = placements[rowOf(a)];
    const circleB = placements[rowOf(b)];
    batch[CircleBatch.X + i] = circleB.x - circleA.x;
    batch[CircleBatch.Y + i] = circleB.y - circleA.y;
    if (((flagsOf(a) | flagsOf(b)) & (Flag.Form | Flag.Static)) === Form.Circle) {
      batch[CircleBatch.Dx + i] = dxs[b] - dxs[a];
      batch[CircleBatch.Dy + i] = dys[b] - dys[a];
      batch[CircleBatch.Radii + i] = circleA.halfWidth + circleB.halfWidth;
    } else {
      gatherAnyPair(batch, i, pairs[i], steps);
    }
  }
}

function gatherAnyPair(batch: F64Array, index: i32, pair: Pair, steps: Steps): void {
  const stepA = alloc<Vec2>();
  const stepB = alloc<Vec2>();
  findStep(stepA, steps, pair.a);
  findStep(stepB, steps, pair.b);
  const dx = stepB.x - stepA.x;
  const dy = stepB.y - stepA.y;
  let radii = boundingRadiusOf(pair.a) + boundingRadiusOf(pair.b);
  if (!areCircles(pair)) {
    const noise = pointNoise(positionOf(pair.b).x, positionOf(pair.b).y, Math.abs(dx) + Math.abs(dy));
    radii = radii * CULL_SLACK + world().tolerance + noise;
  }
  batch[CircleBatch.Dx + index] = dx;
  batch[CircleBatch.Dy + index] = dy;
  batch[CircleBatch.Radii + index] = radii;
  release(stepA);
}

function areCircles(pair: Pair): bool {
  return (formOf(pair.a) | formOf(pair.b)) === Form.Circle;
}

function keepImpacts(out: SweptPairs, batch: F64Array, pairs: StructArray<Pair>, count: i32): void {
  const tolerance = world().tolerance;
  const kept = allocStructs<Impact>(count);
  let keptCount = 0;
  for (let i = 0; i < count; i++) {
    if (batch[CircleBatch.Peak + i] <= tolerance || failed()) continue;
    const pair = pairs[i];
    const dx = batch[CircleBatch.Dx + i];
    const dy = batch[CircleBatch.Dy + i];
    if (areCircles(pair)) describeCircles(kept[keptCount++], pair, batch, i);
    else if (hasSensorTiles(pair.a) || hasSensorTiles(pair.b)) keepImpactsByLayer(out, pair, dx, dy);
    else keptCount += i32(findImpact(kept[keptCount], pair.a, pair.b, dx, dy, -1, 0));
  }
  handOver(out, kept, keptCount);
  release(kept);
}

function hasSensorTiles(id: i32): bool {
  return hasFlag(id, Flag.HasSensorTiles | Flag.Sensor) && tileMapOfBody(id) !== null;
}

/**
 * So that water hides no wall, a map has an impact for its first solid tile, and for each layer's first sensor tile.
 */
function keepImpactsByLayer(out: SweptPairs, pair: Pair, dx: f64, dy: f64): void {
  const id = hasSensorTiles(pair.a) ? pair.a : pair.b;
  const layers = usedLayers(tileMapOfBody(id) as TileMapHeader, TileRole.Solid) & layersOf(pair.a + pair.b - id).mask;
  const found = allocStructs<Impact>(1 + bitCount(layers));
  let count = i32(findImpact(found[0], pair.a, pair.b, dx, dy, -1, TileRole.Sensor));
  for (let left = layers; left !== 0 && !failed(); left &= left - 1) {
    const impact = found[count];
    let isNew = findImpact(impact, pair.a, pair.b, dx, dy, 1 << lowestBit(left), TileRole.Solid);
    // A tile may be of several layers.
    for (let i = 0; i < count && isNew; i++) isNew = found[i].partA !== impact.partA || found[i].partB !== impact.partB;
    count += i32(isNew);
  }
  handOver(out, found, count);
  release(found);
}

/** Adds impacts to the shared list. Their points are as yet where they would be if a stayed. */
function handOver(out: SweptPairs, impacts: StructArray<Impact>, count: i32): void {
  const stepA = alloc<Vec2>();
  for (let i = 0; i < count; i++) {
    findStep(stepA, out.steps, impacts[i].a);
    translate(impacts[i], stepA.x * impacts[i].fraction, stepA.y * impacts[i].fraction);
  }
  const first = claim(out.impactCount, count);
  if (first + count <= out.impactRoom) copyStructs<Impact>(structsFrom<Impact>(out.impacts, first), impacts, count);
  if (first + count > world().maxContacts) fail(Status.TooManyContacts);
  release(stepA);
}

/** As `findImpact`, for a pair of a batch that meets. The point is half way between the outlines. */
function describeCircles(out: Impact, pair: Pair, batch: F64Array, index: i32): void {
  const fraction = batch[CircleBatch.Fraction + index];
  const x = batch[CircleBatch.X + index] + fraction * batch[CircleBatch.Dx + index];
  const y = batch[CircleBatch.Y + index] + fraction * batch[CircleBatch.Dy + index];
  const distance = lengthOf(x, y);
  const circleA = centeredBoxOf(pair.a);
  const reach = circleA.halfWidth - 0.5 * (batch[CircleBatch.Radii + index] - distance);
  const normal = alloc<Vec2>();
  if (distance > LEAST_LENGTH) setVec2(normal, x / distance, y / distance);
  else setVec2(normal, 1, 0);
  setVec2(out, circleA.x + reach * normal.x, circleA.y + reach * normal.y);
  out.a = pair.a;
  out.b = pair.b;
  describeImpact(out, normal, fraction, 0, 0);
  release(normal);
}
