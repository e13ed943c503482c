// The planes of lone walls, two members to a vector. As in pair-loops.ts, it takes three short loops.

import {
  addressOf,
  crosses,
  dots,
  highHalves,
  lanesAt,
  loadTwo,
  lowHalves,
  magnitudes,
  ONES,
  positiveParts,
  SIGNS,
} from "../core/simd";
import { allocRecord, release } from "../core/stack";
import { Crowd, Member, Stride, WallPlane } from "../crowd/crowd";
import { Aabb } from "../geometry/primitives";
import { FAR } from "../math/math";
import { LEAST_LENGTHS } from "../math/simd-constants";
import { GATHERED_NOISE, GRAZING_SLOPS, LEAST_MARGIN, POSITION_NOISE } from "../math/tolerances";
import { THICK_SLOPS } from "../walls/upright-body";
import { Wall } from "../walls/wall";
import { CORNER_SLOPS } from "../walls/wall-contact";
import { world } from "../world/world";
import { LONE_WALL_BATCH, LoneWallBatch, ROUND_INSET_SHARE } from "./lone-wall-batch";

// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
const FARS: usize = memory.data<f64>([FAR, FAR], 16);
const GATHERED_NOISES: usize = memory.data<f64>([GATHERED_NOISE, GATHERED_NOISE], 16);
const POSITION_NOISES: usize = memory.data<f64>([POSITION_NOISE, POSITION_NOISE], 16);
const LEAST_MARGINS: usize = memory.data<f64>([LEAST_MARGIN, LEAST_MARGIN], 16);
const THICKS: usize = memory.data<f64>([THICK_SLOPS, THICK_SLOPS], 16);
const GRAZINGS: usize = memory.data<f64>([GRAZING_SLOPS, GRAZING_SLOPS], 16);
const CORNERS: usize = memory.data<f64>([CORNER_SLOPS, CORNER_SLOPS], 16);
const ROUND_INSET_SHARES: usize = memory.data<f64>([ROUND_INSET_SHARE, ROUND_INSET_SHARE], 16);

/** What one loop leaves the next of two members. Gaps and signs are in their walls' frames. */
@unmanaged
class Lanes {
  gapXs: v128;
  gapYs: v128;
  signXs: v128;
  signYs: v128;
  coses: v128;
  sins: v128;
  radii: v128;
  slops: v128;
  reaches: v128;
  normalXs: v128;
  normalYs: v128;
  depths: v128;
  sureInsets: v128;
  // Masks.
  areUnfit: v128;
  areRound: v128;
  areAtCorners: v128;
}

function measureGaps(out: Lanes, batch: LoneWallBatch, crowd: Crowd): void {
  const items = batch.items;
  const members = crowd.members;
  const strides = crowd.strides;
  const isAllCircles = crowd.isAllCircles;
  const leastSlops = f64x2.splat(0.5 * world().tolerance);
  for (let i = 0, count = batch.count; i < count; i += 2) {
    const lanes = lanesAt<Lanes>(out, i);
    const one = items[i];
    const other = items[i + 1];
    const wall0 = addressOf(one.wall);
    const wall1 = addressOf(other.wall);
    const member0 = addressOf(members[one.place]);
    const member1 = addressOf(members[other.place]);
    const reaches = loadTwo(
      addressOf(strides[one.place]) + offsetof<Stride>("reach"),
      addressOf(strides[other.place]) + offsetof<Stride>("reach"),
    );
    const center0 = v128.load(member0);
    const center1 = v128.load(member1);
    const offset0 = f64x2.sub(center0, v128.load(wall0));
    const offset1 = f64x2.sub(center1, v128.load(wall1));
    const coses = lowHalves(v128.load(wall0, offsetof<Wall>("cos")), v128.load(wall1, offsetof<Wall>("cos")));
    const sins = highHalves(v128.load(wall0, offsetof<Wall>("cos")), v128.load(wall1, offsetof<Wall>("cos")));
    const xs = dots(coses, sins, lowHalves(offset0, offset1), highHalves(offset0, offset1));
    const ys = crosses(coses, sins, lowHalves(offset0, offset1), highHalves(offset0, offset1));
    const min0 = v128.load(addressOf(one));
    const min1 = v128.load(addressOf(other));
    const max0 = v128.load(addressOf(one), offsetof<Aabb>("maxX"));
    const max1 = v128.load(addressOf(other), offsetof<Aabb>("maxX"));
    let gapXs = f64x2.pmax(f64x2.sub(lowHalves(min0, min1), xs), f64x2.sub(xs, lowHalves(max0, max1)));
    let gapYs = f64x2.pmax(f64x2.sub(highHalves(min0, min1), ys), f64x2.sub(ys, highHalves(max0, max1)));
    const middle0 = f64x2.add(min0, max0);
    const middle1 = f64x2.add(min1, max1);
    const ownRadii = loadTwo(member0 + offsetof<Member>("radius"), member1 + offsetof<Member>("radius"));
    let sizes = ownRadii;
    let thicknesses = ownRadii;
    let tilts = f64x2.splat(0);
    if (!isAllCircles) {
      const halves0 = v128.load(addressOf(crowd.halfSizes[one.place]));
      const halves1 = v128.load(addressOf(crowd.halfSizes[other.place]));
      const widths = lowHalves(halves0, halves1);
      const heights = highHalves(halves0, halves1);
      gapXs = f64x2.sub(gapXs, dots(magnitudes(coses), magnitudes(sins), widths, heights));
      gapYs = f64x2.sub(gapYs, dots(magnitudes(sins), magnitudes(coses), widths, heights));
      sizes = f64x2.add(ownRadii, f64x2.add(widths, heights));
      thicknesses = f64x2.add(ownRadii, f64x2.pmin(widths, heights));
      tilts = f64x2.mul(magnitudes(f64x2.mul(coses, sins)), f64x2.add(widths, heights));
    }
    // As in `slopAt`.
    const spans = f64x2.add(magnitudes(lowHalves(center0, center1)), magnitudes(highHalves(center0, center1)));
    const noises = dots(
      v128.load(POSITION_NOISES),
      v128.load(GATHERED_NOISES),
      f64x2.add(spans, reaches),
      f64x2.add(sizes, reaches),
    );
    const slops = f64x2.pmax(leastSlops, f64x2.add(noises, v128.load(LEAST_MARGINS)));
    lanes.radii = f64x2.add(ownRadii, loadTwo(wall0 + offsetof<Wall>("radius"), wall1 + offsetof<Wall>("radius")));
    lanes.gapXs = gapXs;
    lanes.gapYs = gapYs;
    lanes.signXs = v128.and(f64x2.lt(f64x2.add(xs, xs), lowHalves(middle0, middle1)), v128.load(SIGNS));
    lanes.signYs = v128.and(f64x2.lt(f64x2.add(ys, ys), highHalves(middle0, middle1)), v128.load(SIGNS));
    lanes.coses = coses;
    lanes.sins = sins;
    lanes.slops = slops;
    lanes.reaches = reaches;
    lanes.areUnfit = v128.or(
      f64x2.le(thicknesses, f64x2.mul(v128.load(THICKS), slops)),
      f64x2.gt(tilts, f64x2.mul(v128.load(GRAZINGS), slops)),
    );
  }
}

function findPlanes(first: Lanes, batch: LoneWallBatch): void {
  let near = 0;
  for (let i = 0, count = batch.count; i < count; i += 2) {
    const lanes = lanesAt<Lanes>(first, i);
    const gapXs = lanes.gapXs;
    const gapYs = lanes.gapYs;
    const radii = lanes.radii;
    const slops = lanes.slops;
    const pastXs = positiveParts(gapXs);
    const pastYs = positiveParts(gapYs);
    const distances = f64x2.sqrt(dots(pastXs, pastYs, pastXs, pastYs));
    const perLength = f64x2.div(v128.load(ONES), f64x2.add(distances, v128.load(LEAST_LENGTHS)));
    const areRound = f64x2.gt(radii, f64x2.mul(v128.load(THICKS), slops));
    const insets = v128.xor(f64x2.pmin(gapXs, gapYs), v128.load(SIGNS));
    const areAtCorners = v128.and(areRound, f64x2.lt(insets, f64x2.splat(0)));
    const alongX = v128.and(f64x2.gt(gapXs, gapYs), v128.load(ONES));
    const alongY = f64x2.sub(v128.load(ONES), alongX);
    const xs = v128.xor(v128.bitselect(f64x2.mul(gapXs, perLength), alongX, areAtCorners), lanes.signXs);
    const ys = v128.xor(v128.bitselect(f64x2.mul(gapYs, perLength), alongY, areAtCorners), lanes.signYs);
    const depths = f64x2.sub(radii, v128.bitselect(distances, f64x2.pmax(gapXs, gapYs), areAtCorners));
    const faceInsets = f64x2.sub(insets, f64x2.mul(v128.load(CORNERS), slops));
    const areSurfaces = v128.or(areRound, f64x2.gt(faceInsets, f64x2.splat(0)));
    const areTouched = v128.and(f64x2.ge(depths, v128.xor(slops, v128.load(SIGNS))), areSurfaces);
    const sureInsets = v128.bitselect(v128.load(FARS), faceInsets, areTouched);
    lanes.normalXs = crosses(lanes.coses, lanes.sins, ys, xs);
    lanes.normalYs = dots(lanes.sins, lanes.coses, xs, ys);
    lanes.depths = f64x2.pmin(depths, f64x2.splat(0));
    lanes.areRound = areRound;
    lanes.sureInsets = sureInsets;
    lanes.areUnfit = v128.or(lanes.areUnfit, f64x2.gt(depths, slops));
    lanes.areAtCorners = areAtCorners;
    near |= i64x2.bitmask(f64x2.le(f64x2.sub(distances, radii), lanes.reaches)) << i;
  }
  batch.near = near;
}

function slideStrides(first: Lanes, batch: LoneWallBatch, crowd: Crowd): void {
  const items = batch.items;
  const planes = batch.planes;
  const strides = crowd.strides;
  const displacements = crowd.displacements;
  let blocked = 0;
  let doubtful = 0;
  let corners = 0;
  for (let i = 0, count = batch.count; i < count; i += 2) {
    const lanes = lanesAt<Lanes>(first, i);
    const place0 = items[i].place;
    const place1 = items[i + 1].place;
    const xs = lanes.normalXs;
    const ys = lanes.normalYs;
    const step0 = v128.load(addressOf(strides[place0]));
    const step1 = v128.load(addressOf(strides[place1]));
    const endDepths = f64x2.sub(lanes.depths, dots(xs, ys, lowHalves(step0, step1), highHalves(step0, step1)));
    const slips = magnitudes(crosses(lowHalves(step0, step1), highHalves(step0, step1), xs, ys));
    const areBlocked = f64x2.gt(endDepths, f64x2.mul(v128.load(GRAZINGS), lanes.slops));
    const mayPass = v128.and(areBlocked, f64x2.ge(slips, lanes.sureInsets));
    const areDoubtful = v128.or(mayPass, lanes.areUnfit);
    const lifts = v128.and(endDepths, v128.andnot(areBlocked, areDoubtful));
    const slid0 = f64x2.add(step0, f64x2.mul(lowHalves(lifts, lifts), lowHalves(xs, ys)));
    const slid1 = f64x2.add(step1, f64x2.mul(highHalves(lifts, lifts), highHalves(xs, ys)));
    const travels = f64x2.add(magnitudes(lowHalves(step0, step1)), magnitudes(highHalves(step0, step1)));
    const spares = f64x2.pmin(f64x2.mul(v128.load(ROUND_INSET_SHARES), lanes.radii), travels);
    const insets = v128.bitselect(f64x2.add(positiveParts(lanes.sureInsets), spares), lanes.sureInsets, lanes.areRound);
    v128.store(addressOf(planes[i]), lowHalves(lanes.depths, insets), offsetof<WallPlane>("depth"));
    v128.store(addressOf(planes[i + 1]), highHalves(lanes.depths, insets), offsetof<WallPlane>("depth"));
    blocked |= i64x2.bitmask(areBlocked) << i;
    doubtful |= i64x2.bitmask(areDoubtful) << i;
    corners |= i64x2.bitmask(v128.andnot(v128.and(mayPass, lanes.areAtCorners), lanes.areUnfit)) << i;
    v128.store(addressOf(planes[i]), lowHalves(xs, ys));
    v128.store(addressOf(planes[i + 1]), highHalves(xs, ys));
    v128.store(addressOf(strides[place0]), slid0);
    v128.store(addressOf(strides[place1]), slid1);
    v128.store(addressOf(displacements[place0]), slid0);
    v128.store(addressOf(displacements[place1]), slid1);
  }
  batch.blocked = blocked;
  batch.doubtful = doubtful;
  batch.corners = corners;
}

/**
 * Gives each member the axis and the inset of its plane, and changes its stride to what `move` would make of it. It
 * fills the batch's bits, and perhaps one more. An odd member out must be followed by a copy of itself.
 */
export function slideAlongLoneWalls(batch: LoneWallBatch, crowd: Crowd): void {
  const lanes = allocRecord<Lanes>((LONE_WALL_BATCH >> 1) * offsetof<Lanes>());
  measureGaps(lanes, batch, crowd);
  findPlanes(lanes, batch);
  slideStrides(lanes, batch, crowd);
  release(lanes);
}
