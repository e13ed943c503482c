// Pairs pass through the narrow phase a chunk at a time.

import { allocStructs, StructArray } from "../core/arrays";
import { Range } from "../core/indices";
import { allocList, List } from "../core/list";
import { Region } from "../core/memory-map";
import { alloc } from "../core/stack";
import { Axis } from "../geometry/primitives";
import { PartContact } from "./part-contact";

export const CHUNK_SIZE: i32 = 256;

/** The narrow phase's answers for one chunk, by the index of the pair in it. */
@unmanaged
export class Chunk {
  /** From a to b. A miss has a depth within the tolerance, and so has a pair of bodies with pieces. */
  mtvs: StructArray<Axis>;
  /** The contacts of the pairs with pieces. */
  partContacts: List<PartContact>;
  /** Each pair's run of those. Only valid if there are any. */
  partRanges: StructArray<Range>;
}

export function allocChunk(): Chunk {
  const chunk = alloc<Chunk>();
  chunk.partContacts = allocList<PartContact>(Region.PartContacts);
  chunk.mtvs = allocStructs<Axis>(CHUNK_SIZE);
  chunk.partRanges = allocStructs<Range>(CHUNK_SIZE);
  return chunk;
}

/** How many contacts a pair has. */
export function contactCountOf(chunk: Chunk, index: i32, tolerance: f64): i32 {
  const parts = chunk.partContacts.count > 0 ? chunk.partRanges[index].end - chunk.partRanges[index].first : 0;
  return parts + i32(chunk.mtvs[index].depth > tolerance);
}
