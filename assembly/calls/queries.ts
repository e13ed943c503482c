// The calls that ask about the world and change nothing. Lists come in no fixed order, and lie in `Region.Output`.

import { Manifold } from "../convex/manifold";
import { asF64s, StructArray } from "../core/arrays";
import { List, openList } from "../core/list";
import { Region } from "../core/memory-map";
import { alloc } from "../core/stack";
import { failed, Status } from "../core/status";
import { Aabb } from "../geometry/primitives";
import { checkCoordinates } from "../math/limits";
import { findPartManifold } from "../narrow-phase/concave-pair";
import { findContactOfPair } from "../narrow-phase/one-pair";
import { PartContact } from "../narrow-phase/part-contact";
import { NeighborTable } from "../neighbors/neighbor-search";
import { findNeighbors } from "../neighbors/neighbors";
import { findNearestSurface, findNearestSurfaces } from "../overlap/nearest";
import { findContactsOfBody, findOverlappingBodies, findOverlappingParts } from "../overlap/overlap-queries";
import { BodyId, BodyPart, Hit } from "../query/hit";
import { findBodiesAtPoint } from "../query/point";
import { allocRay, RayInput } from "../query/ray";
import { castRay, castRays, castRayThroughAll, RayHitTable } from "../query/raycast";
import { findBoundsOfWhole } from "../query/whole-shape";
import { allocFilterOfBody, BodyFilter } from "../search/filter";
import { findAllHits, findFirstHit, SweepInput } from "../shape-cast/sweep";
import { VisibilityPolygon } from "../visibility/polygon";
import { findVisibility, VisibilityInput } from "../visibility/visibility";
import { BodyList, listDynamicBodies } from "../world/bodies";
import { layersOf } from "../world/columns";
import { allocProbe, allocWholeBody, Probe } from "../world/piece";
import { beginReading } from "../world/read-only";
import { beginCall, beginQuery, beginSearch, endCall, endQuery } from "./call";

export function queryPoint(out: List<BodyId>, filter: BodyFilter, x: f64, y: f64): Status {
  openList<BodyId>(out, Region.Output);
  if (beginQuery(filter)) findBodiesAtPoint(out, filter, x, y);
  return endQuery();
}

export function queryShape(out: List<BodyId>, filter: BodyFilter, probe: Probe): Status {
  openList<BodyId>(out, Region.Output);
  if (beginQuery(filter)) findOverlappingBodies(out, filter, allocProbe(probe));
  return endQuery();
}

export function queryParts(out: List<BodyPart>, filter: BodyFilter, probe: Probe): Status {
  openList<BodyPart>(out, Region.Output);
  if (beginQuery(filter)) findOverlappingParts(out, filter, allocProbe(probe));
  return endQuery();
}

export function neighbors(out: NeighborTable, filter: BodyFilter, radius: f64): Status {
  beginCall();
  const dynamics = alloc<BodyList>();
  listDynamicBodies(dynamics);
  beginReading();
  findNeighbors(out, dynamics, filter, radius);
  return endQuery();
}

export function bounds(out: Aabb, id: i32): Status {
  beginCall();
  beginReading();
  findBoundsOfWhole(out, allocWholeBody(id));
  return endQuery();
}

export function nearestAll(out: List<Hit>, filter: BodyFilter, x: f64, y: f64, count: i32, maxDistance: f64): Status {
  openList<Hit>(out, Region.Output);
  if (beginQuery(filter) && count > 0) findNearestSurfaces(out, filter, x, y, count, maxDistance);
  return endQuery();
}

export function nearest(out: Hit, filter: BodyFilter, x: f64, y: f64, maxDistance: f64): Status {
  if (beginQuery(filter)) findNearestSurface(out, filter, x, y, maxDistance);
  return endQuery();
}

export function raycast(out: Hit, filter: BodyFilter, ray: RayInput): Status {
  if (beginQuery(filter)) castRay(out, filter, allocRay(ray));
  return endQuery();
}

export function raycastAll(out: List<Hit>, filter: BodyFilter, ray: RayInput): Status {
  openList<Hit>(out, Region.Output);
  if (beginQuery(filter)) castRayThroughAll(out, filter, allocRay(ray));
  return endQuery();
}

export function raycastMany(out: RayHitTable, filter: BodyFilter, rays: StructArray<RayInput>, count: i32): Status {
  beginCall();
  checkCoordinates(asF64s<RayInput>(rays), count * 4);
  if (failed()) return endCall();
  if (beginSearch(filter)) castRays(out, filter, rays, count);
  return endQuery();
}

export function visibility(out: VisibilityPolygon, filter: BodyFilter, input: VisibilityInput): Status {
  if (beginQuery(filter)) findVisibility(out, filter, input);
  return endQuery();
}

export function sweep(out: Hit, filter: BodyFilter, probe: Probe, input: SweepInput): Status {
  if (beginQuery(filter)) findFirstHit(out, filter, allocProbe(probe), input);
  return endQuery();
}

export function sweepAll(out: List<Hit>, filter: BodyFilter, probe: Probe, input: SweepInput): Status {
  openList<Hit>(out, Region.Output);
  if (beginQuery(filter)) findAllHits(out, filter, allocProbe(probe), input);
  return endQuery();
}

export function contactsOf(out: List<PartContact>, filter: BodyFilter, id: i32): Status {
  beginCall();
  openList<PartContact>(out, Region.Output);
  const own = allocFilterOfBody(id, layersOf(id).mask, filter.includes);
  if (beginSearch(own)) findContactsOfBody(out, id, own, filter);
  return endQuery();
}

/** As `findContactOfPair`. */
export function collide(outMtv: PartContact, outManifold: Manifold, a: i32, b: i32): Status {
  beginCall();
  beginReading();
  findContactOfPair(outMtv, outManifold, a, b, null);
  return endQuery();
}

/** The present points of a contact that `detect` found between two parts, at a cost that ignores the other parts. */
export function pointsOfPart(out: Manifold, a: i32, b: i32, contact: PartContact): Status {
  beginCall();
  beginReading();
  findPartManifold(out, a, b, contact, true);
  return endQuery();
}
