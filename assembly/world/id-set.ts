// A set of ids, as bits. Two levels of summary bits say where the others are set, so that listing a set costs by its
// members and not by the highest id.
//
//   a bit for each page that has members | for each page: a bit for each word that has members, then the words

import { lowestBit } from "../core/arithmetic";
import { I32Array, i32sFrom, zeroI32s } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, regionAt } from "../core/regions";

/** Enough for the pages of 2^22 ids. */
const HEAD_WORDS: i32 = 128;
/** A page holds 1,024 ids. */
const PAGE_WORDS: i32 = 1 + 32;

/** The size of a set that can hold the ids below `end`. */
export function idSetBytes(end: i32): i32 {
  return end === 0 ? 0 : 4 * (HEAD_WORDS + ((end + 1023) >> 10) * PAGE_WORDS);
}

/** Clears the room that a set has gained by growing from the ids below `oldEnd` to those below `end`. */
export function extendIdSet(set: Region, oldEnd: i32, end: i32): void {
  zeroI32s(regionAt<I32Array>(set, idSetBytes(oldEnd)), (idSetBytes(end) - idSetBytes(oldEnd)) >> 2);
}

function pageAt(head: I32Array, index: i32): I32Array {
  return i32sFrom(head, HEAD_WORDS + index * PAGE_WORDS);
}

/** Sets or clears the bit that the low five bits of `bit` name. Returns whether the word then has any. */
function writeBit(words: I32Array, index: i32, bit: i32, value: bool): bool {
  const word = (words[index] & ~(1 << (bit & 31))) | (i32(value) << (bit & 31));
  words[index] = word;
  return word !== 0;
}

export function setMembership(set: Region, id: i32, isMember: bool): void {
  const head = regionAs<I32Array>(set);
  const page = pageAt(head, id >> 10);
  const wordHasMembers = writeBit(page, 1 + ((id >> 5) & 31), id, isMember);
  const pageHasMembers = writeBit(page, 0, id >> 5, wordHasMembers);
  writeBit(head, id >> 15, id >> 10, pageHasMembers);
}

/** Writes the `count` members of a set, in ascending order. */
export function listMembers(out: I32Array, set: Region, count: i32): void {
  const head = regionAs<I32Array>(set);
  let listed = 0;
  for (let i = 0; listed < count; i++) {
    assert(i < HEAD_WORDS, "a set has as many members as were counted");
    for (let pages = head[i]; pages !== 0; pages &= pages - 1) {
      const index = (i << 5) + lowestBit(pages);
      listed += listPage(i32sFrom(out, listed), pageAt(head, index), index << 10);
    }
  }
  assert(listed === count, "a set has no more members than were counted");
}

/** `out` gets a page's members, and their count is returned. */
function listPage(out: I32Array, page: I32Array, firstId: i32): i32 {
  let count = 0;
  for (let words = page[0]; words !== 0; words &= words - 1) {
    const word = lowestBit(words);
    const first = firstId + (word << 5);
    for (let bits = page[1 + word]; bits !== 0; bits &= bits - 1) out[count++] = first + lowestBit(bits);
  }
  return count;
}
