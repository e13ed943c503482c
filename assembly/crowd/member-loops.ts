// The loops that every member of a crowd goes through, with SIMD. A vector holds an x and a y, unless it says
// otherwise.

import { F64Array, I32Array, StructArray, structsFrom } from "../core/arrays";
import {
  addressOf,
  demoteBoth,
  HALVES,
  highHalves,
  loadTwo,
  lowHalves,
  magnitudes,
  ONES,
  SIGNS,
  swapHalves,
} from "../core/simd";
import { CenteredBox, Circle, Vec2 } from "../geometry/primitives";
import { LEAST_LENGTHS } from "../math/simd-constants";
import { F32_MARGIN } from "../math/tolerances";
import { GridBox } from "../spatial/hash/hash";
import { UprightBody } from "../walls/upright-body";
import { centeredBoxColumn, flagsOf, rowOf } from "../world/columns";
import { world } from "../world/world";
import {
  arePlainCircles,
  Crowd,
  Member,
  MemberFlag,
  SLOW_REACH_SHARE,
  StartPositions,
  Stride,
  WALL_MARGIN_SHARE,
} from "./crowd";
import { LEAST_YIELD_STEP_SHARE, YIELD_STEP_SHARE, YIELD_THICKNESS_SHARE } from "./loads";

const HALF_WIDTH: i32 = offsetof<CenteredBox>("halfWidth");
const RADIUS: i32 = offsetof<Member>("radius");

// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
const ROUNDINGS: usize = memory.data<f64>([F32_MARGIN, F32_MARGIN], 16);
const YIELD_THICKNESS_SHARES: usize = memory.data<f64>([YIELD_THICKNESS_SHARE, YIELD_THICKNESS_SHARE], 16);
const YIELD_STEP_SHARES: usize = memory.data<f64>([YIELD_STEP_SHARE, YIELD_STEP_SHARE], 16);
const LEAST_YIELD_STEP_SHARES: usize = memory.data<f64>([LEAST_YIELD_STEP_SHARE, LEAST_YIELD_STEP_SHARE], 16);

function squaredLength(vector: v128): v128 {
  const squares = f64x2.mul(vector, vector);
  return f64x2.add(squares, swapHalves(squares));
}

function loadStep(dxs: F64Array, dys: F64Array, id: i32): v128 {
  return loadTwo(addressOf(dxs) + 8 * id, addressOf(dys) + 8 * id);
}

function setPathBox(out: GridBox, middle: v128, halfSizes: v128, step: v128, maySlide: bool): void {
  const halfStep = f64x2.mul(step, v128.load(HALVES));
  const center = f64x2.add(middle, halfStep);
  const exact = f64x2.add(halfSizes, maySlide ? f64x2.sqrt(squaredLength(halfStep)) : magnitudes(halfStep));
  const halves = f64x2.add(exact, f64x2.mul(v128.load(ROUNDINGS), f64x2.add(exact, magnitudes(center))));
  const negatedMax = f64x2.sub(v128.xor(center, v128.load(SIGNS)), halves);
  v128.store(addressOf(out), demoteBoth(f64x2.sub(center, halves), negatedMax));
}

/**
 * Gives a range of members the boxes round their paths. A path that slides along walls stays within the circle that has
 * the step for its diameter. These boxes decide which pairs there are, so unlike those of `detect`, they have the same
 * bits on both back ends.
 */
export function boundPaths(crowd: Crowd, first: i32, end: i32): void {
  const placements = centeredBoxColumn();
  const ids = crowd.ids;
  const boxes = crowd.hash.boxes;
  const dxs = crowd.dxs;
  const dys = crowd.dys;
  const origin = v128.load(addressOf(crowd.hash));
  const margins = f64x2.splat(crowd.marginShare);
  const maySlide = world().staticCount > 0;
  const isAllCircles = crowd.isAllCircles;
  for (let i = first; i < end; i++) {
    const placement = addressOf(placements[rowOf(ids[i])]);
    const step = dxs === null ? f64x2.splat(0) : loadStep(dxs, dys as F64Array, ids[i]);
    let middle = f64x2.sub(v128.load(placement), origin);
    let halfSizes = v128.load64_splat(placement, HALF_WIDTH);
    let thickness = halfSizes;
    if (!isAllCircles && !arePlainCircles(flagsOf(ids[i]))) {
      const body = addressOf(crowd.bodies[i]);
      middle = f64x2.add(middle, v128.load(body, offsetof<UprightBody>("offsetX")));
      halfSizes = f64x2.add(v128.load(body, HALF_WIDTH), v128.load64_splat(body, offsetof<UprightBody>("radius")));
      thickness = f64x2.pmin(halfSizes, swapHalves(halfSizes));
    }
    setPathBox(boxes[i], middle, f64x2.add(halfSizes, f64x2.mul(margins, thickness)), step, maySlide);
  }
}

/** Fills the members of a range of places as if they were circles, and gives them their steps. */
export function gatherCircles(crowd: Crowd, first: i32, end: i32): void {
  const owners = crowd.hash.owners;
  const placements = centeredBoxColumn();
  const ids = crowd.ids;
  const indices = crowd.indices;
  const members = crowd.members;
  const displacements = crowd.displacements;
  const dxs = crowd.dxs;
  const dys = crowd.dys;
  // Each loop is so short that many of its cache misses overlap.
  for (let place = first; place < end; place++) {
    const index = owners[place].id;
    const id = ids[index];
    const member = members[place];
    const circle = addressOf(placements[rowOf(id)]);
    indices[place] = index;
    v128.store(addressOf(member), v128.load(circle));
    v128.store(addressOf(member), v128.load64_zero(circle, HALF_WIDTH), RADIUS);
    member.id = id;
  }
  for (let place = first; place < end; place++) {
    const step = dxs === null ? f64x2.splat(0) : loadStep(dxs, dys as F64Array, members[place].id);
    v128.store(addressOf(displacements[place]), step);
  }
}

/**
 * Takes a range of members for circles that meet no wall, and gives them their strides. `outCircles` gets what each can
 * reach, with `rim` more and its radius times `widening`.
 */
export function startStrides(
  outCircles: StructArray<Circle>,
  outIds: I32Array,
  crowd: Crowd,
  first: i32,
  count: i32,
  widening: f64,
  rim: f64,
): void {
  const members = structsFrom<Member>(crowd.members, first);
  const steps = structsFrom<Vec2>(crowd.displacements, first);
  const strides = structsFrom<Stride>(crowd.strides, first);
  for (let i = 0; i < count; i++) {
    const member = members[i];
    const step = v128.load(addressOf(steps[i]));
    const reach = Math.sqrt(f64x2.extract_lane(squaredLength(step), 0)) + WALL_MARGIN_SHARE * member.radius;
    v128.store(addressOf(strides[i]), step);
    strides[i].reach = reach;
    v128.store(addressOf(outCircles[i]), v128.load(addressOf(member)));
    outCircles[i].radius = widening * (member.radius + reach + rim);
    outIds[i] = member.id;
    member.flags |= MemberFlag.KeepsNormals * i32(reach > SLOW_REACH_SHARE * member.radius);
  }
}

/**
 * Takes the first thread's sums for a range of places, as in loads.ts. A vector holds two members, and the arrays have
 * room for an odd one's partner.
 */
export function yieldSteps(crowd: Crowd, first: i32, end: i32): void {
  const members = crowd.members;
  const sums = crowd.sums;
  const displacements = crowd.displacements;
  const isAllCircles = crowd.isAllCircles;
  const loads = addressOf(crowd.loads);
  for (let place = first; place < end; place += 2) {
    const one = addressOf(members[place]);
    const other = one + offsetof<Member>();
    const sum = addressOf(sums[place]);
    const step0 = v128.load(addressOf(displacements[place]));
    const step1 = v128.load(addressOf(displacements[place]), 16);
    const squares0 = f64x2.mul(step0, step0);
    const squares1 = f64x2.mul(step1, step1);
    const lengths = f64x2.sqrt(f64x2.add(lowHalves(squares0, squares1), highHalves(squares0, squares1)));
    let thicknesses = lowHalves(v128.load(one, RADIUS), v128.load(other, RADIUS));
    if (!isAllCircles) {
      const sizes0 = v128.load(addressOf(crowd.halfSizes[place]));
      const sizes1 = v128.load(addressOf(crowd.halfSizes[place]), 16);
      thicknesses = f64x2.add(f64x2.pmin(lowHalves(sizes0, sizes1), highHalves(sizes0, sizes1)), thicknesses);
    }
    const bySize = f64x2.mul(v128.load(YIELD_THICKNESS_SHARES), thicknesses);
    const least = f64x2.pmax(bySize, f64x2.mul(v128.load(LEAST_YIELD_STEP_SHARES), lengths));
    const fullDepths = f64x2.pmin(least, f64x2.mul(v128.load(YIELD_STEP_SHARES), lengths));
    const pressures = highHalves(v128.load(sum), v128.load(sum, 16));
    const fullPressures = f64x2.add(f64x2.mul(fullDepths, lengths), v128.load(LEAST_LENGTHS));
    const yielded = f64x2.div(f64x2.add(pressures, pressures), fullPressures);
    const kept = f64x2.sub(v128.load(ONES), f64x2.pmin(yielded, v128.load(ONES)));
    v128.store(addressOf(displacements[place]), f64x2.mul(lowHalves(kept, kept), step0));
    v128.store(addressOf(displacements[place]), f64x2.mul(highHalves(kept, kept), step1), 16);
    v128.store(loads + 8 * place, lowHalves(v128.load(sum), v128.load(sum, 16)));
    v128.store(sum, f64x2.splat(0));
    v128.store(sum, f64x2.splat(0), 16);
  }
}

/**
 * Moves a range of members in the world by their displacements. `outFar` gets instead the places of those that are
 * past their reach and off their stride in a world with walls, and their count is returned.
 */
export function displaceWithinReach(outFar: I32Array, crowd: Crowd, first: i32, end: i32): i32 {
  const placements = centeredBoxColumn();
  const members = crowd.members;
  const strides = crowd.strides;
  const displacements = crowd.displacements;
  const hasWalls = world().staticCount > 0;
  let count = 0;
  for (let i = first; i < end; i++) {
    const displacement = v128.load(addressOf(displacements[i]));
    const stride: Stride = strides[i];
    const position = addressOf(placements[rowOf(members[i].id)]);
    const isFar = hasWalls && f64x2.extract_lane(squaredLength(displacement), 0) > stride.reach * stride.reach;
    if (isFar && v128.any_true(f64x2.ne(displacement, v128.load(addressOf(stride))))) outFar[count++] = i;
    else v128.store(position, f64x2.sub(v128.load(position), f64x2.sub(f64x2.splat(0), displacement)));
  }
  return count;
}

/**
 * Replaces the steps of a range of the saved bodies by what they made of them. Returns their greatest coordinate.
 * A step that leads to where its body is stays as it is, since the difference would be rounded.
 */
export function measureDisplacements(
  dxs: F64Array | null,
  dys: F64Array | null,
  starts: StartPositions,
  first: i32,
  end: i32,
): f64 {
  const ids = starts.ids;
  const saved = starts.positions;
  const placements = centeredBoxColumn();
  let greatest = f64x2.splat(0);
  for (let i = first; i < end; i++) {
    const id = ids[i];
    const position = v128.load(addressOf(placements[rowOf(id)]));
    greatest = f64x2.pmax(greatest, magnitudes(position));
    if (dxs === null) continue;
    const start = v128.load(addressOf(saved[i]));
    const step = loadStep(dxs, dys as F64Array, id);
    const made = v128.bitselect(step, f64x2.sub(position, start), f64x2.eq(f64x2.add(start, step), position));
    const withoutNegativeZeros = f64x2.add(made, f64x2.splat(0));
    v128.store64_lane(addressOf(dxs) + 8 * id, withoutNegativeZeros, 0);
    v128.store64_lane(addressOf(dys as F64Array) + 8 * id, withoutNegativeZeros, 1);
  }
  return f64x2.extract_lane(f64x2.pmax(greatest, swapHalves(greatest)), 0);
}
