import { sortIntoGrids } from "./broad/grids";
import { chooseGroups } from "./broad/groups";
import { beginPairs, finishPairs } from "./broad/pairs";
import { searchGrids, searchStatics } from "./broad/search";
import { beginBoxes, workColumn } from "./broad/work";
import { Head, Region, Source, Spot, WorkColumn } from "./layout";
import { findContacts } from "./narrow/contacts";
import { i32At, setF64, setI32 } from "./platform/memory";
import { endStage, Stage } from "./stages";
import { listMovers } from "./store/bodies";
import { storeBodyBoxes } from "./store/boxes";
import { regionAt, warm } from "./store/regions";
import { syncTree, typicalCentre } from "./tree/sync";

/** Finds every contact, in order of a and then b. */
export function detect(): void {
  setI32(Head.Source, Source.Bodies);
  listMovers();
  const movers = regionAt(Region.Movers);
  const count = i32At(Head.MoverCount);
  if (!syncTree(Region.StaticTree, -1) || !beginBoxes(count)) return;

  setF64(Head.OriginX, typicalCentre(movers, count, 4, 0));
  setF64(Head.OriginY, typicalCentre(movers, count, 4, 1));
  storeBodyBoxes(workColumn(WorkColumn.Boxes), movers, count);
  endStage(Stage.Bounds);
  chooseGroups(movers, count);
  // Where the movers are bodies 0 to count - 1, their indices are their ids.
  if (!sortIntoGrids(count > 0 && i32At(movers + (count - 1) * 4) === count - 1 ? 0 : movers)) return;
  endStage(Stage.Grids);

  beginPairs();
  searchGrids();
  endStage(Stage.Search);
  searchStatics();
  endStage(Stage.Statics);
  if (!finishPairs(i32At(Head.IdEnd))) return;
  endStage(Stage.Sort);

  if (i32At(Head.PairCount) > i32At(Head.IdEnd) >> 2) warm(regionAt(Region.Spots), i32At(Head.IdEnd) * Spot.Size);
  findContacts(regionAt(Region.Pairs), i32At(Head.PairCount));
  endStage(Stage.Narrow);
}
