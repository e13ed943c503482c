// Flatbush and SAT.js, driven as the baseline is: one search with a margin, then rounds over its pairs.

import Flatbush from "flatbush";
import SAT from "sat";
import { ContactList } from "../../contenders/contender";
import { type SatBody, satPolygon, testBodies } from "../../contenders/satjs";
import { boundsOf, placedParts } from "../forms";
import { wallParts } from "../games";
import { blindSteps, PAIR_MARGIN, type PlayerMaker, ROUNDS, startOf, WALL_MARGIN } from "./player";

export const flatbush: PlayerMaker = (game) => {
  const at = startOf(game);
  const from = game.rule === "part" ? game.scene : at;
  /** The parts of one body share its position. */
  const places = game.crowd.map(() => new SAT.Vector());
  const parts = game.crowd.flatMap((piece, id) =>
    placedParts({ ...piece, x: 0, y: 0 }).map((part) => ({
      id,
      bounds: boundsOf(part, PAIR_MARGIN / 2),
      body: part.radius > 0 ? new SAT.Circle(places[id], part.radius) : satPolygon(part.corners, places[id]),
    })),
  );
  const level = wallParts(game);
  const walls = level.map(({ corners }) => satPolygon(corners));
  const wallIndex = walls.length > 0 ? new Flatbush(walls.length) : undefined;
  for (const part of level) wallIndex?.add(...boundsOf(part, WALL_MARGIN - PAIR_MARGIN / 2));
  wallIndex?.finish();

  const boxes = new Float64Array(4 * parts.length);
  const pairs: number[] = [];
  const wallPairs: number[] = [];
  const response = new SAT.Response();
  const found = new ContactList();

  function search(): void {
    const index = new Flatbush(parts.length);
    for (let i = 0; i < parts.length; i++) {
      const { id, bounds } = parts[i];
      places[id].x = from.x[id];
      places[id].y = from.y[id];
      for (let edge = 0; edge < 4; edge++) boxes[4 * i + edge] = bounds[edge] + (edge % 2 ? from.y : from.x)[id];
      index.add(boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3]);
    }
    index.finish();
    pairs.length = wallPairs.length = 0;
    const near = (tree: Flatbush, i: number): number[] =>
      tree.search(boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3]);
    for (let i = 0; i < parts.length; i++) {
      for (const other of near(index, i)) if (parts[other].id > parts[i].id) pairs.push(i, other);
      if (wallIndex) for (const wall of near(wallIndex, i)) wallPairs.push(i, wall);
    }
  }

  /** Calls `onContact` for each listed pair that overlaps, while `response` describes it. */
  function meet(onContact: (a: number, b: number, other: SatBody, isWall: boolean) => void): void {
    for (const isWall of [false, true]) {
      const list = isWall ? wallPairs : pairs;
      for (let i = 0; i < list.length; i += 2) {
        const other = isWall ? walls[list[i + 1]] : parts[list[i + 1]].body;
        if (testBodies(parts[list[i]].body, other, response.clear())) onContact(list[i], list[i + 1], other, isWall);
      }
    }
  }

  function push(a: number, _b: number, other: SatBody, isWall: boolean): void {
    if (!isWall) other.pos.add(response.overlapV.scale(0.5));
    parts[a].body.pos.sub(response.overlapV);
  }

  function rounds(): void {
    for (let round = 0; round < ROUNDS; round++) meet(push);
    for (let id = 0; id < places.length; id++) {
      at.x[id] = places[id].x;
      at.y[id] = places[id].y;
    }
  }

  function contacts(): void {
    found.clear();
    meet((a, b) => found.add(a, b, response.overlapN.x, response.overlapN.y, response.overlap));
  }

  const stages = game.rule === "part" ? { search, rounds } : { ...blindSteps(game, at), search, rounds, contacts };
  return { stages, positions: () => at };
};
