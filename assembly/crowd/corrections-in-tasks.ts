// `sumCorrections` for several threads. Two of them must never add to one member, so each task has a bucket of members to
// itself. A contact is listed in the buckets of both its members.

import { I32Array, StructArray, structsFrom, zeroStructs } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAt, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { translate } from "../geometry/primitives";
import { addBit } from "../math/bit-set";
import { minInt } from "../math/math";
import { allocBucketCounts, allocPartition, chunkStart, Partition, placeRuns, runStarts } from "../parallel/partition";
import { forEachRange, isShared } from "../parallel/threads";
import { world } from "../world/world";
import { addContactDepth, roundedTerm, rounderFor, shareOf, strengthOf } from "./correction-rules";
import { Correction, Crowd, CrowdContact } from "./crowd";

const GRAIN: i32 = 2048;

@unmanaged
class CorrectionJob {
  rounder: f64;
  crowd: Crowd;
  /** Its items are the ends of the contacts: twice a contact's index for its a, and one more for its b. */
  partition: Partition;
  /** They follow the contacts in their region. */
  ends: I32Array;
}

export function areCorrectionsShared(crowd: Crowd): bool {
  return isShared(crowd.contactCount, GRAIN);
}

export function sumCorrectionsInTasks(crowd: Crowd): void {
  const count = crowd.contactCount;
  if (!reserveItems(Region.CrowdContacts, count, offsetof<CrowdContact>() + 8)) return;
  const job = alloc<CorrectionJob>();
  job.rounder = rounderFor(crowd);
  job.crowd = crowd;
  job.partition = allocPartition(2 * count, crowd.bodies.count);
  job.ends = regionAt<I32Array>(Region.CrowdContacts, count * offsetof<CrowdContact>());
  forEachRange<CorrectionJob>(job, job.partition.chunkCount, 1, partitionEnds);
  forEachRange<CorrectionJob>(job, job.partition.bucketCount, 1, sumDepths);
  forEachRange<CorrectionJob>(job, count, GRAIN, findDistances);
  forEachRange<CorrectionJob>(job, job.partition.bucketCount, 1, sumSteps);
  release(job);
}

function memberAt(contacts: StructArray<CrowdContact>, end: i32): i32 {
  const contact = contacts[end >> 1];
  return contact.a + ((contact.b - contact.a) & -(end & 1));
}

function partitionEnds(job: CorrectionJob, firstChunk: i32, endChunk: i32): void {
  const partition = job.partition;
  const contacts = job.crowd.contacts;
  const ends = job.ends;
  const shift = partition.shift;
  for (let chunk = firstChunk; chunk < endChunk; chunk++) {
    const first = chunkStart(partition, chunk);
    const last = chunkStart(partition, chunk + 1);
    const cursors = allocBucketCounts(partition);
    for (let end = first; end < last; end++) {
      const bucket = memberAt(contacts, end) >> shift;
      cursors[bucket] = cursors[bucket] + 1;
    }
    placeRuns(partition, chunk, cursors);
    for (let end = first; end < last; end++) {
      const bucket = memberAt(contacts, end) >> shift;
      const place = cursors[bucket];
      cursors[bucket] = place + 1;
      ends[place] = end;
    }
    release(cursors);
  }
}

function sumDepths(job: CorrectionJob, firstBucket: i32, endBucket: i32): void {
  const partition = job.partition;
  const contacts = job.crowd.contacts;
  const corrections = job.crowd.corrections;
  const restless = job.crowd.restless;
  const ends = job.ends;
  const rounder = job.rounder;
  const firstMember = firstBucket << partition.shift;
  zeroStructs<Correction>(
    structsFrom<Correction>(corrections, firstMember),
    minInt(endBucket << partition.shift, job.crowd.bodies.count) - firstMember,
  );
  for (let chunk = 0; chunk < partition.chunkCount; chunk++) {
    const starts = runStarts(partition, chunk);
    for (let i = starts[firstBucket], last = starts[endBucket]; i < last; i++) {
      const member = memberAt(contacts, ends[i]);
      addContactDepth(corrections[member], contacts[ends[i] >> 1].depth, rounder);
      addBit(restless, member);
    }
  }
}

function shareTaken(crowd: Crowd, member: i32, other: i32): f64 {
  return world().anyWeighted ? shareOf(crowd.masses[member], crowd.masses[other]) : 0.5;
}

/** Each contact's depth becomes the distance by which it parts its members. */
function findDistances(job: CorrectionJob, first: i32, end: i32): void {
  const crowd = job.crowd;
  const contacts = crowd.contacts;
  const corrections = crowd.corrections;
  for (let i = first; i < end; i++) {
    const a = contacts[i].a;
    const b = contacts[i].b;
    contacts[i].depth *= strengthOf(corrections[a], shareTaken(crowd, a, b), corrections[b], shareTaken(crowd, b, a));
  }
}

function sumSteps(job: CorrectionJob, firstBucket: i32, endBucket: i32): void {
  const partition = job.partition;
  const crowd = job.crowd;
  const contacts = crowd.contacts;
  const corrections = crowd.corrections;
  const ends = job.ends;
  const rounder = job.rounder;
  for (let chunk = 0; chunk < partition.chunkCount; chunk++) {
    const starts = runStarts(partition, chunk);
    for (let i = starts[firstBucket], last = starts[endBucket]; i < last; i++) {
      const end = ends[i];
      const contact = contacts[end >> 1];
      const member = memberAt(contacts, end);
      const distance = shareTaken(crowd, member, contact.a + contact.b - member) * contact.depth;
      const sign = f64(2 * (end & 1) - 1);
      translate(
        corrections[member],
        sign * roundedTerm(distance * contact.x, rounder),
        sign * roundedTerm(distance * contact.y, rounder),
      );
    }
  }
}
