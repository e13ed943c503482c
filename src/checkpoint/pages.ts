// The bodies in checkpoints, in pages of ids. A page is never changed, so all the checkpoints that agree on it share
// it, and it is collected with the last of them. The poses of dynamic bodies are kept apart, and mean nothing here.

import { type BodyRecord, Page, pageCountFor, Region } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import type { CellChunks } from "../bodies/tile-edits";
import type { Geometry } from "../shapes/geometry";
import { addressOf } from "../store/slots";
import { fillWithCells, restoreCells, saveCells } from "./cells";

interface BodyPage {
  /** Undefined where there is no body. */
  readonly geometries: readonly (Geometry | undefined)[];
  /** A `BodyRecord` for each id. */
  readonly records: Uint8Array;
  /** Those of each tile map. */
  readonly cells: readonly (CellChunks | undefined)[];
}

/** Undefined for a page that has no bodies. */
export type BodyPages = readonly (BodyPage | undefined)[];

const PAGE_BYTES = Page.Ids * offsetof<BodyRecord>();
const NO_PAGES: BodyPages = [];

/** The pages that each world has had since its last checkpoint or rollback, but for those marked as changed. */
const knownPages: WeakMap<WorldState, BodyPages> = new WeakMap();

/** By page, 1 or 0. The view holds only until memory grows. */
function changeMarks({ heap, bodies }: WorldState): Int32Array {
  return heap.i32s(heap.at(Region.ChangedPages), pageCountFor(bodies.geometries.length));
}

function remember(state: WorldState, pages: BodyPages): void {
  knownPages.set(state, pages);
  changeMarks(state).fill(0);
}

export function savePages(state: WorldState): BodyPages {
  state.heap.ensure(Region.Input, PAGE_BYTES);
  const known = knownPages.get(state) ?? NO_PAGES;
  const marks = changeMarks(state);
  if (!marks.includes(1)) return known;
  const pages: (BodyPage | undefined)[] = [];
  for (let i = 0; i < marks.length; i++) pages.push(marks[i] === 1 ? savePage(state, i * Page.Ids) : known[i]);
  remember(state, pages);
  return pages;
}

function savePage(state: WorldState, first: number): BodyPage | undefined {
  const { heap } = state;
  const geometries = state.bodies.geometries.slice(first, first + Page.Ids);
  if (!geometries.some(Boolean)) return undefined;
  heap.kernel.readBodies(heap.at(Region.Input), first, geometries.length);
  const start = addressOf(heap.at(Region.Input));
  const cells = geometries.map((geometry) => (geometry?.kind === "tiles" ? saveCells(state, geometry) : undefined));
  return { geometries, records: heap.u8.slice(start, start + PAGE_BYTES), cells };
}

/** Gives a world the bodies of some pages. If memory runs out, nothing has changed. Their ids must have room. */
export function restorePages(state: WorldState, pages: BodyPages): void {
  state.heap.ensure(Region.Input, PAGE_BYTES);
  const known = knownPages.get(state) ?? NO_PAGES;
  const marks = changeMarks(state);
  if (known === pages && !marks.includes(1)) return;
  const differing: number[] = [];
  for (let i = 0; i < marks.length; i++) if (marks[i] === 1 || known[i] !== pages[i]) differing.push(i);

  // Writing the record of a shape is all that can fail, so those of the shapes that come back are held beforehand.
  const { shapes, geometries } = state.bodies;
  const held: Geometry[] = [];
  try {
    for (const index of differing) {
      pages[index]?.geometries.forEach((geometry, row) => {
        if (geometry === undefined || geometry === geometries[index * Page.Ids + row]) return;
        shapes.acquire(geometry);
        held.push(geometry);
      });
    }
    for (const index of differing) restorePage(state, index * Page.Ids, pages[index]);
    remember(state, pages);
  } finally {
    for (const geometry of held) shapes.release(geometry);
  }
}

/** A body that is as it was is left alone, so that the indexes of a level stay as they are. */
function restorePage(state: WorldState, first: number, page: BodyPage | undefined): void {
  const { heap, bodies, ids } = state;
  if (page) heap.u8.set(page.records, addressOf(heap.at(Region.Input)));
  for (let row = 0; row < Page.Ids; row++) {
    const id = first + row;
    const geometry = page?.geometries[row];
    const present = bodies.geometries[id];
    if (geometry === undefined) {
      if (present !== undefined) state.remove(id);
      continue;
    }
    const record = heap.at<BodyRecord>(Region.Input, row * offsetof<BodyRecord>());
    if (geometry !== present || !heap.kernel.matchesRecord(id, record)) bodies.putRecord(id, geometry, record);
    if (present === undefined) ids.take(id);
    if (geometry.kind !== "tiles") continue;
    const cells = page?.cells[row] as CellChunks;
    if (geometry === present) restoreCells(state, geometry, cells);
    else fillWithCells(state, geometry, cells);
  }
}
