// The tests of two shapes without a world. The shapes stand in as bodies 0 and 1 of a memory that has no others.

import { findImpact, Impact } from "../continuous/impact";
import { Manifold } from "../convex/manifold";
import { Status } from "../core/status";
import { ClosestPoints, findClosestPoints, findContactOfPair } from "../narrow-phase/one-pair";
import { PartContact } from "../narrow-phase/part-contact";
import { shapesOverlap } from "../overlap/overlap";
import { setShape } from "../world/bodies";
import { allocWholeBody, Probe } from "../world/piece";
import { setPose } from "../world/poses";
import { beginReading } from "../world/read-only";
import { beginCall, endQuery } from "./call";

function standIn(id: i32, probe: Probe): void {
  setShape(id, probe.shape, probe.halfWidth, probe.halfHeight);
  setPose(id, probe.x, probe.y, probe.angle, probe.scale);
}

function beginPair(a: Probe, b: Probe): void {
  beginCall();
  standIn(0, a);
  standIn(1, b);
  beginReading();
}

/** As `findContactOfPair`. */
export function collideProbes(outMtv: PartContact, outManifold: Manifold, a: Probe, b: Probe): Status {
  beginPair(a, b);
  findContactOfPair(outMtv, outManifold, 0, 1, null);
  return endQuery();
}

/** `out` gets a count of 1 if the shapes overlap, and of 0 if not. */
export function probesOverlap(out: Manifold, a: Probe, b: Probe): Status {
  beginPair(a, b);
  out.count = i32(shapesOverlap(allocWholeBody(0), allocWholeBody(1)));
  return endQuery();
}

export function distanceOfProbes(out: ClosestPoints, a: Probe, b: Probe): Status {
  beginPair(a, b);
  findClosestPoints(out, 0, 1);
  return endQuery();
}

/** As `findImpact`. For a miss, `out.a` is -1. */
export function impactOfProbes(out: Impact, a: Probe, b: Probe, dx: f64, dy: f64): Status {
  beginPair(a, b);
  if (!findImpact(out, 0, 1, dx, dy, -1, 0)) out.a = -1;
  return endQuery();
}
