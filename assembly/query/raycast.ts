// Rays against the world.

import { F64Array, I32Array, StructArray } from "../core/arrays";
import { append, List } from "../core/list";
import { alloc, release } from "../core/stack";
import { Chord, Doubt } from "../geometry/chord";
import { PAST_HIT_ROUNDINGS, SAME_POINT_ROUNDINGS, SEARCH_ROUNDINGS } from "../math/tolerances";
import { forEachRange } from "../parallel/threads";
import { BodyFilter } from "../search/filter";
import { seamsOf } from "../search/piece-walk";
import { allocSearch, nextCandidate, Search } from "../search/search";
import { allocVolumeAround, setVolumeKind, VolumeKind } from "../spatial/query-volume";
import { isOneWay, Piece } from "../world/piece";
import { Hit, HitKind, isMiss, labelHit, losesTie, setHitDistance, setHitNormal, setHitPoint } from "./hit";
import { allocRay, castRayAtPiece, Ray, RayInput } from "./ray";
import { entersInnerFace } from "./surface";

const GRAIN: i32 = 64;

/** The first hit of each of many rays. */
@unmanaged
export class RayHitTable {
  fractions: F64Array;
  normalXs: F64Array;
  normalYs: F64Array;
  bodies: I32Array;
  parts: I32Array;
}

/** The pieces that a ray hits, in no fixed order. */
@unmanaged
class RayWalk {
  ray: Ray;
  search: Search;
  /** Where it enters the piece last given. */
  entry: Chord;
}

function allocRayWalk(filter: BodyFilter, ray: Ray): RayWalk {
  const walk = alloc<RayWalk>();
  const volume = allocVolumeAround(VolumeKind.Overlap, ray.x, ray.y, SEARCH_ROUNDINGS * ray.noise);
  if (ray.length > 0) setVolumeKind(volume, VolumeKind.Cast, ray.dirX, ray.dirY);
  walk.ray = ray;
  walk.entry = alloc<Chord>();
  walk.search = allocSearch(filter, volume);
  return walk;
}

function nextHitPiece(walk: RayWalk, range: f64): Piece | null {
  const search = walk.search;
  for (let piece = nextCandidate(search, range); piece !== null; piece = nextCandidate(search, range)) {
    if (!castRayAtPiece(walk.entry, walk.ray, piece, seamsOf(search.pieces, piece))) continue;
    if (!isOneWay(piece) || !entersInnerFace(walk.ray, walk.entry, piece, search.bodies.body)) return piece;
  }
  return null;
}

function setRayHit(out: Hit, piece: Piece, ray: Ray, entry: Chord): void {
  labelHit(out, piece, -1, HitKind.Surface);
  setHitNormal(out, entry.normalX, entry.normalY);
  setHitDistance(out, entry.enter, entry.enter > 0 ? entry.enter / ray.length : 0);
  setHitPoint(out, ray.x + entry.enter * ray.dirX, ray.y + entry.enter * ray.dirY);
}

/** `out` gets the first hit. A miss has part 0, no normal and a fraction of 1. */
export function castRay(out: Hit, filter: BodyFilter, ray: Ray): void {
  const walk = allocRayWalk(filter, ray);
  const entry = walk.entry;
  let range = ray.length;
  let doubt = Doubt.None;
  out.body = -1;
  out.part = 0;
  setHitNormal(out, 0, 0);
  setHitDistance(out, ray.length, 1);
  for (let piece = nextHitPiece(walk, range); piece !== null; piece = nextHitPiece(walk, range)) {
    if (entry.enter > out.distance || (entry.enter === out.distance && losesTie(piece, out))) continue;
    setRayHit(out, piece, ray, entry);
    doubt = entry.doubt;
    range = entry.enter + PAST_HIT_ROUNDINGS * ray.noise;
  }
  release(walk);
  if (doubt !== Doubt.None) borrowSurerNormal(out, doubt, filter, ray, range);
}

/**
 * Gives a hit the normal of a piece that is met at the same point, if that is less in doubt. A ray into a seam meets
 * two corners, and one of them by a hidden face.
 */
function borrowSurerNormal(hit: Hit, hitDoubt: Doubt, filter: BodyFilter, ray: Ray, range: f64): void {
  const walk = allocRayWalk(filter, ray);
  const entry = walk.entry;
  const lender = alloc<Hit>();
  let doubt = hitDoubt;
  for (let piece = nextHitPiece(walk, range); piece !== null; piece = nextHitPiece(walk, range)) {
    if (entry.enter > hit.distance + SAME_POINT_ROUNDINGS * ray.noise) continue;
    if (entry.doubt >= hitDoubt || entry.doubt > doubt || (entry.doubt === doubt && losesTie(piece, lender))) continue;
    doubt = entry.doubt;
    labelHit(lender, piece, -1, HitKind.Surface);
    setHitNormal(hit, entry.normalX, entry.normalY);
  }
  release(walk);
}

/** Appends a hit for every piece on the ray, in no fixed order. */
export function castRayThroughAll(out: List<Hit>, filter: BodyFilter, ray: Ray): void {
  const first = alloc<Hit>();
  castRay(first, filter, ray);
  if (!isMiss(first)) {
    const walk = allocRayWalk(filter, ray);
    const entry = walk.entry;
    for (let piece = nextHitPiece(walk, ray.length); piece !== null; piece = nextHitPiece(walk, ray.length)) {
      const hit = append<Hit>(out);
      setRayHit(hit, piece, ray, entry);
      if (entry.enter <= first.distance && entry.doubt !== Doubt.None) setHitNormal(hit, first.normalX, first.normalY);
    }
  }
  release(first);
}

@unmanaged
class RayJob {
  out: RayHitTable;
  filter: BodyFilter;
  rays: StructArray<RayInput>;
}

export function castRays(out: RayHitTable, filter: BodyFilter, rays: StructArray<RayInput>, count: i32): void {
  const job = alloc<RayJob>();
  job.out = out;
  job.filter = filter;
  job.rays = rays;
  forEachRange<RayJob>(job, count, GRAIN, castRange);
  release(job);
}

function castRange(job: RayJob, first: i32, end: i32): void {
  const out = job.out;
  const hit = alloc<Hit>();
  for (let i = first; i < end; i++) {
    const ray = allocRay(job.rays[i]);
    castRay(hit, job.filter, ray);
    release(ray);
    out.fractions[i] = hit.fraction;
    out.normalXs[i] = hit.normalX;
    out.normalYs[i] = hit.normalY;
    out.bodies[i] = hit.body;
    out.parts[i] = hit.part;
  }
  release(hit);
}
