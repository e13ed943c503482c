// The narrow phase of a crowd. Circles are measured from its own arrays, and other shapes as `detect` measures them.

import { max } from "../core/arithmetic";
import { allocStructs, copyStructs, StructArray, structsFrom } from "../core/arrays";
import { Pair } from "../core/indices";
import { Region } from "../core/memory-map";
import { isInTask, regionAs, regionBytes, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { allocCopy } from "../core/structs";
import { Axis, setAxis } from "../geometry/primitives";
import { minInt, quotient } from "../math/math";
import { collideBodyPairs } from "../narrow-phase/body-pairs";
import { allocChunk, CHUNK_SIZE, Chunk } from "../narrow-phase/chunk";
import { allocTally, claim, raiseTally, Tally } from "../parallel/tally";
import { forEachRange, isShared } from "../parallel/threads";
import { Form, formOf } from "../world/columns";
import { world } from "../world/world";
import { appendCircleContacts, keepClosePairs } from "./circles";
import { Crowd, CrowdContact } from "./crowd";

/** A task hands over its contacts after this many pairs. */
const BATCH: i32 = 8 * CHUNK_SIZE;

@unmanaged
class ContactJob {
  crowd: Crowd;
  count: Tally;
  greatestDepth: Tally;
}

/** Finds the contacts among the crowd's pairs. Unless all are circles, the world must have their positions. */
export function findCrowdContacts(crowd: Crowd): void {
  crowd.contacts = regionAs<StructArray<CrowdContact>>(Region.CrowdContacts);
  crowd.contactCount = 0;
  crowd.greatestDepth = world().tolerance;
  if (isShared(crowd.pairCount, BATCH)) findInTasks(crowd);
  else appendContacts(crowd, 0, crowd.pairCount);
}

function findInTasks(crowd: Crowd): void {
  const job = alloc<ContactJob>();
  job.crowd = crowd;
  job.count = allocTally(0);
  job.greatestDepth = allocTally(crowd.greatestDepth);
  forEachRange<ContactJob>(job, crowd.pairCount, BATCH, findForRange);
  crowd.contactCount = i32(job.count.value);
  crowd.greatestDepth = job.greatestDepth.value;
  reserveContacts(crowd, 0);
  release(job);
}

/** Finds the contacts of a range of pairs. It works on a copy of the crowd, whose contacts are the thread's own. */
function findForRange(job: ContactJob, from: i32, to: i32): void {
  const own = allocCopy<Crowd>(job.crowd);
  const room = quotient(regionBytes(Region.CrowdContacts), i32(offsetof<CrowdContact>()));
  own.contacts = regionAs<StructArray<CrowdContact>>(Region.Output);
  for (let first = from; first < to && !failed(); first += BATCH) {
    own.contactCount = 0;
    appendContacts(own, first, minInt(first + BATCH, to));
    const place = claim(job.count, own.contactCount);
    if (place + own.contactCount > world().maxContacts) fail(Status.TooManyContacts);
    if (place + own.contactCount <= room)
      copyStructs<CrowdContact>(structsFrom<CrowdContact>(job.crowd.contacts, place), own.contacts, own.contactCount);
  }
  raiseTally(job.greatestDepth, own.greatestDepth);
  release(own);
}

function appendContacts(crowd: Crowd, from: i32, to: i32): void {
  const chunk = allocChunk();
  const close = allocStructs<Pair>(CHUNK_SIZE + 1);
  for (let first = from; first < to && !failed(); first += CHUNK_SIZE) {
    const size = minInt(to - first, CHUNK_SIZE);
    let count = keepClosePairs(close, crowd.circles, structsFrom<Pair>(crowd.pairs, first), size);
    if (!crowd.isAllCircles) count = takeOtherShapes(crowd, close, count, chunk);
    if (reserveContacts(crowd, count + 1)) appendCircleContacts(crowd, close, count, world().tolerance);
    if (crowd.contactCount > world().maxContacts) fail(Status.TooManyContacts);
  }
  release(chunk);
}

/** Room for `more` contacts, and for no fewer in all than half the pairs, so that the region seldom grows. */
function reserveContacts(crowd: Crowd, more: i32): bool {
  const needed = crowd.contactCount + more;
  if (isInTask()) return reserveItems(Region.Output, needed, offsetof<CrowdContact>());
  const isSmall = needed * 2 < crowd.pairCount;
  return reserveItems(Region.CrowdContacts, isSmall ? crowd.pairCount >> 1 : needed, offsetof<CrowdContact>());
}

/** Appends the contacts of the pairs that are not two circles. It leaves only the others, and returns their count. */
function takeOtherShapes(crowd: Crowd, pairs: StructArray<Pair>, count: i32, chunk: Chunk): i32 {
  const idPairs = allocStructs<Pair>(count);
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const a = pairs[i].a;
    const b = pairs[i].b;
    const ids = idPairs[i - kept];
    ids.a = crowd.ids[a];
    ids.b = crowd.ids[b];
    pairs[kept].a = a;
    pairs[kept].b = b;
    kept += i32((formOf(ids.a) | formOf(ids.b)) === Form.Circle);
  }
  if (kept < count) {
    collideBodyPairs(chunk, idPairs, count - kept);
    if (!failed() && reserveContacts(crowd, count + chunk.partContacts.count))
      appendChunk(crowd, chunk, idPairs, count - kept);
  }
  release(idPairs);
  return kept;
}

function appendChunk(crowd: Crowd, chunk: Chunk, idPairs: StructArray<Pair>, count: i32): void {
  for (let i = 0; i < count; i++) appendIfDeep(crowd, idPairs[i], chunk.mtvs[i]);
  if (chunk.partContacts.count === 0) return;
  for (let i = 0; i < count; i++) {
    const range = chunk.partRanges[i];
    for (let j = range.first; j < range.end; j++) appendIfDeep(crowd, idPairs[i], chunk.partContacts.items[j]);
  }
}

function appendIfDeep(crowd: Crowd, ids: Pair, mtv: Axis): void {
  const contact = crowd.contacts[crowd.contactCount];
  setAxis(contact, mtv.x, mtv.y, mtv.depth);
  contact.a = crowd.memberOf[ids.a];
  contact.b = crowd.memberOf[ids.b];
  crowd.greatestDepth = max(crowd.greatestDepth, mtv.depth);
  crowd.contactCount += i32(mtv.depth > world().tolerance);
}
