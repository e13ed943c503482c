// Adding, changing and removing single bodies. The facade has checked the input and sized the columns.

import { Flag, Head, Region, Traits } from "../layout";
import { i32At, setF64, setI32, toBit, u8At } from "../platform/memory";
import { dropFromIndex, noteEdit } from "../tree/sync";
import { bodyShapeAt, filterAt, flagsOf, layerOf, maskOf, setFlags, slotAt, traitsAt } from "./columns";
import { addTo, regionAt } from "./regions";

/** `shape` is an offset into `Region.Shapes`, or an `InlineShape` with its half sizes. Set the pose next. */
export function setShape(id: i32, shape: i32, halfWidth: f64, halfHeight: f64): void {
  setI32(bodyShapeAt(id), shape);
  setF64(traitsAt(id) + Traits.HalfWidth, halfWidth);
  setF64(traitsAt(id) + Traits.HalfHeight, halfHeight);
}

/** Brings a body to life, or changes how a live one takes part. `options` holds `Flag` bits. */
export function setRole(id: i32, options: i32, layer: i32, mask: i32, mass: f64): void {
  const wasAlive = (flagsOf(id) & Flag.Alive) !== 0;
  if (wasAlive && ((flagsOf(id) ^ options) & Flag.Static) === 0) {
    countRole(id, -1);
    setFlags(id, (flagsOf(id) & (Flag.Route | Flag.Edited)) | Flag.Alive | options);
  } else {
    if (wasAlive) removeBody(id);
    if (id >= i32At(Head.IdEnd)) setI32(Head.IdEnd, id + 1);
    setI32(slotAt(id), 0);
    setFlags(id, (flagsOf(id) & Flag.Route) | Flag.Alive | options);
    countBody(id, 1);
    noteEdit(id);
  }
  setI32(filterAt(id), layer);
  setI32(filterAt(id) + 4, mask);
  setF64(traitsAt(id) + Traits.Mass, mass);
  countRole(id, 1);
}

export function removeBody(id: i32): void {
  dropFromIndex(id);
  countBody(id, -1);
  countRole(id, -1);
  setFlags(id, flagsOf(id) & Flag.Route);
}

function countBody(id: i32, change: i32): void {
  if ((flagsOf(id) & Flag.Static) !== 0) {
    addTo(Head.StaticCount, change);
  } else {
    addTo(Head.MoverCount, change);
    setI32(Head.MoversStale, 1);
  }
}

function countRole(id: i32, change: i32): void {
  if ((layerOf(id) & maskOf(id) & 1) === 0) addTo(Head.SelectiveCount, change);
  if ((flagsOf(id) & Flag.Sensor) !== 0) addTo(Head.SensorCount, change);
}

/** Brings `Region.Movers` up to date. It has room for one more than every id. */
export function listMovers(): void {
  if (i32At(Head.MoversStale) === 0) return;
  const flags = regionAt(Region.Flags);
  const end = i32At(Head.IdEnd);
  let next = regionAt(Region.Movers);
  for (let id = 0; id < end; id++) {
    setI32(next, id);
    next += toBit((u8At(flags + id) & (Flag.Alive | Flag.Static)) === Flag.Alive) << 2;
  }
  setI32(Head.MoversStale, 0);
}
