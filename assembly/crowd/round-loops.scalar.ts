// The scalar twin of round-loops.ts. It must give the same bits.

import { asF64s } from "../core/arrays";
import { dot, translate, Vec2 } from "../geometry/primitives";
import { either, positivePart } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { world } from "../world/world";
import { Crowd, FULL_STRENGTH_LOAD } from "./crowd";

export function findStrengths(crowd: Crowd, firstWord: i32, endWord: i32): void {
  const pairs = crowd.pairs;
  const details = crowd.details;
  const loads = crowd.loads;
  const isWeighted = world().anyWeighted;
  for (let word = firstWord; word < endWord; word++) {
    let overlapping = 0;
    for (let i = 32 * word; i < 32 * word + 32; i++) {
      const plane = pairs[i];
      let load = 0.5 * (loads[plane.a] + loads[plane.b]);
      if (isWeighted) load = details[i].shareA * loads[plane.a] + details[i].shareB * loads[plane.b];
      plane.strength = FULL_STRENGTH_LOAD / (load + LEAST_LENGTH);
      overlapping |= i32(plane.depth > 0) << (i & 31);
    }
    crowd.pushed[word] = overlapping;
  }
}

export function sumCorrections(crowd: Crowd, firstWord: i32, endWord: i32): void {
  const pairs = crowd.pairs;
  const details = crowd.details;
  const displacements = crowd.displacements;
  const sums = crowd.sums;
  const rounder = crowd.rounder;
  const relaxation = crowd.relaxation;
  const tolerance = world().tolerance;
  const isWeighted = world().anyWeighted;
  for (let word = firstWord; word < endWord; word++) {
    let pushed = 0;
    for (let i = 32 * word; i < 32 * word + 32; i++) {
      const plane = pairs[i];
      const x = plane.x;
      const y = plane.y;
      const placeA = plane.a;
      const placeB = plane.b;
      const a = displacements[placeA];
      const b = displacements[placeB];
      const depth = plane.depth - (x * (b.x - a.x) + y * (b.y - a.y));
      const strength = relaxation * plane.strength;
      const push = positivePart(depth) * either(strength < 1, strength, 1);
      const pushA = push * (isWeighted ? details[i].shareA : 0.5);
      const pushB = push * (isWeighted ? details[i].shareB : 0.5);
      const sumA = sums[placeA];
      const sumB = sums[placeB];
      sumA.x -= pushA * x + rounder - rounder;
      sumA.y -= pushA * y + rounder - rounder;
      sumB.x += pushB * x + rounder - rounder;
      sumB.y += pushB * y + rounder - rounder;
      pushed |= i32(depth > tolerance) << (i & 31);
    }
    crowd.pushed[word] = crowd.pushed[word] | pushed;
  }
}

export function applyCorrections(crowd: Crowd, first: i32, end: i32): void {
  const displacements = asF64s<Vec2>(crowd.displacements);
  const sums = asF64s<Vec2>(crowd.sums);
  for (let i = 2 * first; i < 2 * end; i++) {
    displacements[i] += sums[i];
    sums[i] = 0;
  }
}

export function pushOffWalls(crowd: Crowd, first: i32, end: i32, slack: f64): void {
  const planes = crowd.wallPlanes;
  const displacements = crowd.displacements;
  for (let i = first; i < end; i++) {
    const plane = planes[i];
    const displacement = displacements[plane.place];
    const depth = plane.depth - dot(plane, displacement.x, displacement.y);
    const push = positivePart(depth);
    translate(displacement, push * plane.x, push * plane.y);
    plane.hasBlocked |= i32(depth > slack) & i32(plane.inset > 0);
  }
}
