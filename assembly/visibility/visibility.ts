// The visibility polygon: gathers the edges that face the eye, finds the nearest in each direction, and joins those.

import { max, min } from "../core/arithmetic";
import { StructArray } from "../core/arrays";
import { Pair } from "../core/indices";
import { List } from "../core/list";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, regionBytes, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { copy } from "../core/structs";
import { pointNoise } from "../geometry/measure";
import { Aabb, Circle, setAabb, setVec2 } from "../geometry/primitives";
import { rotateX, rotateY, setRotation, Transform } from "../geometry/transform";
import { Limit } from "../math/limits";
import { quotient } from "../math/math";
import { LEAST_LENGTH, PARALLEL, SEARCH_ROUNDINGS } from "../math/tolerances";
import { TURN, wrapAngle } from "../math/trigonometry";
import { BodyFilter } from "../search/filter";
import { seamsOf } from "../search/piece-walk";
import { allocSearch, nextCandidate } from "../search/search";
import { allocVolume, allocVolumeAround, QueryVolume, VolumeKind } from "../spatial/query-volume";
import { findEnvelope, Span } from "./envelope";
import { VisibilityPolygon, writePolygon } from "./polygon";
import { addSilhouette, beginSilhouette, Silhouette } from "./silhouette";
import { addTouch } from "./touch";
import { addEdge, bearingAfter, bearingOf, FULL_CIRCLE, Occluder, View } from "./view";

/** Its (x, y) is the eye. */
@unmanaged
export class VisibilityInput extends Circle {
  /** In radians: the middle of the view, and its whole opening. */
  angle: f64;
  spread: f64;
  /** Of the polygon that stands for a whole circle. */
  sides: i32;
}

/** The occluders are followed by two spare ones, and then by their order. */
const SPARE_OCCLUDERS: i32 = 2;

export function findVisibility(out: VisibilityPolygon, filter: BodyFilter, input: VisibilityInput): void {
  const bytesEach = i32(offsetof<Occluder>() + offsetof<Pair>());
  out.count = 0;
  if (input.radius <= LEAST_LENGTH || !reserveItems(Region.Occluders, input.sides + 2 * SPARE_OCCLUDERS, bytesEach))
    return;
  const view = alloc<View>();
  const volume = allocVolume(VolumeKind.Overlap);
  view.occluders = regionAs<StructArray<Occluder>>(Region.Occluders);
  view.room = quotient(regionBytes(Region.Occluders), bytesEach) - SPARE_OCCLUDERS;
  openView(view, volume, input);
  const rimCount = view.count;
  const isInSight = rimCount > 0 && addBodies(view, filter, volume) && !failed();
  if (isInSight && reserveItems(Region.Occluders, view.count + SPARE_OCCLUDERS, bytesEach)) {
    const envelope = alloc<List<Span>>();
    const order = regionAt<StructArray<Pair>>(Region.Occluders, (view.count + SPARE_OCCLUDERS) * offsetof<Occluder>());
    findEnvelope(envelope, view, rimCount, order);
    if (!failed()) writePolygon(out, view, envelope, input.spread < TURN);
  }
  release(view);
}

/** Starts a view with its rim. `outBounds` gets the world bounds of that and the eye. */
function openView(view: View, outBounds: Aabb, input: VisibilityInput): void {
  const start = alloc<Transform>();
  const end = alloc<Transform>();
  const radius = input.radius;
  setVec2(view, input.x, input.y);
  view.radius = radius;
  view.noise = 0;
  view.body = -1;
  view.part = -1;
  view.count = 0;
  setRotation(start, wrapAngle(input.angle) - 0.5 * input.spread);
  if (input.spread < TURN) setRotation(end, wrapAngle(input.angle) + 0.5 * input.spread);
  else copy<Transform>(end, start);
  view.low = bearingOf(radius * start.cos, radius * start.sin);
  view.high = bearingAfter(view.low, radius * end.cos, radius * end.sin);
  // Rounding can swap the two sides of a view that is nearly whole, or nearly shut.
  if (input.spread > Math.PI && view.high < view.low + 1) view.high = view.low + FULL_CIRCLE;
  if (input.spread < Math.PI && view.high > view.low + 3) view.high = view.low;

  const steps = i32(max(Math.ceil((f64(input.sides) * input.spread) / TURN - PARALLEL), 1));
  let x = radius * start.cos;
  let y = radius * start.sin;
  setAabb(outBounds, min(x, 0), min(y, 0), max(x, 0), max(y, 0));
  setRotation(start, input.spread / f64(steps));
  for (let i = 1; i <= steps; i++) {
    const nextX = i < steps ? rotateX(start, x, y) : radius * end.cos;
    const nextY = i < steps ? rotateY(start, x, y) : radius * end.sin;
    addEdge(view, x, y, nextX, nextY);
    x = nextX;
    y = nextY;
    setAabb(outBounds, min(outBounds.minX, x), min(outBounds.minY, y), max(outBounds.maxX, x), max(outBounds.maxY, y));
  }
  const margin = SEARCH_ROUNDINGS * pointNoise(view.x, view.y, radius);
  setAabb(
    outBounds,
    view.x + (outBounds.minX - margin),
    view.y + (outBounds.minY - margin),
    view.x + (outBounds.maxX + margin),
    view.y + (outBounds.maxY + margin),
  );
  release(start);
  view.arc = alloc<Transform>();
  setRotation(view.arc, TURN / f64(input.sides));
}

/** Adds what the eye touches, and the edges of all else in a volume. False if the eye is inside a solid. */
function addBodies(view: View, filter: BodyFilter, volume: QueryVolume): bool {
  const silhouette = alloc<Silhouette>();
  silhouette.view = view;
  const isOutside = addTouches(silhouette, filter);
  if (isOutside) addSilhouettes(silhouette, filter, volume);
  release(silhouette);
  return isOutside;
}

function addTouches(silhouette: Silhouette, filter: BodyFilter): bool {
  const view = silhouette.view;
  const margin = SEARCH_ROUNDINGS * pointNoise(view.x, view.y, view.radius);
  const volume = allocVolumeAround(VolumeKind.Overlap, view.x, view.y, margin);
  const search = allocSearch(filter, volume);
  silhouette.body = search.bodies.body;
  let piece = nextCandidate(search, 0);
  for (; piece !== null; piece = nextCandidate(search, 0)) {
    beginSilhouette(silhouette, piece);
    if (addTouch(silhouette)) break;
  }
  release(volume);
  return piece === null;
}

function addSilhouettes(silhouette: Silhouette, filter: BodyFilter, volume: QueryVolume): void {
  const search = allocSearch(filter, volume);
  search.pieces.tileWalk.skipsEnclosed = true;
  silhouette.body = search.bodies.body;
  for (let piece = nextCandidate(search, 0); piece !== null; piece = nextCandidate(search, 0)) {
    beginSilhouette(silhouette, piece);
    // Of any other piece, an edge that is marked as a seam may be a true face.
    addSilhouette(silhouette, search.pieces.isInFullCell ? seamsOf(search.pieces, piece) : 0);
    if (silhouette.view.count > Limit.Occluders) fail(Status.TooManyOccluders);
  }
  release(search);
}
