// Posing one body, and keeping what follows from its pose up to date.

import { ShapeKind } from "../geometry/hull";
import { setVec2 } from "../geometry/primitives";
import { setRotation } from "../geometry/transform";
import { noteEdit } from "./body-index";
import {
  angleColumn,
  angleOf,
  centeredBoxOf,
  Flag,
  Form,
  flagsOf,
  InlineShape,
  positionOf,
  rowOf,
  scaleColumn,
  scaleOf,
  setFlags,
  shapeOf,
  storedHull,
  traitsOf,
  transformOf,
} from "./columns";
import { world } from "./world";

export function setPosition(id: i32, x: f64, y: f64): void {
  setVec2(positionOf(id), x, y);
  noteEdit(id);
}

export function setPose(id: i32, x: f64, y: f64, angle: f64, scale: f64): void {
  angleColumn()[rowOf(id)] = angle;
  setScale(id, scale);
  setPosition(id, x, y);
}

export function setScale(id: i32, scale: f64): void {
  // Threads would contend for the header if each wrote to it.
  if (scale !== 1 && !world().anyScaled) world().anyScaled = true;
  scaleColumn()[rowOf(id)] = scale;
  updateForm(id);
}

/** Derives a body's form, and its size or rotation, from its shape, angle and scale. */
export function updateForm(id: i32): void {
  const form = formFor(shapeOf(id), angleOf(id));
  setFlags(id, (flagsOf(id) & ~Flag.Form) | form);
  if ((form & Flag.HasRotation) !== 0) {
    setRotation(transformOf(id), angleOf(id));
  } else {
    centeredBoxOf(id).halfWidth = traitsOf(id).halfWidth * scaleOf(id);
    centeredBoxOf(id).halfHeight = traitsOf(id).halfHeight * scaleOf(id);
  }
}

function formFor(shape: i32, angle: f64): Form {
  if (shape === InlineShape.Circle) return Form.Circle;
  if (shape === InlineShape.Box) return angle === 0 ? Form.AlignedBox : Form.Convex;
  return storedHull(shape).kind === ShapeKind.Convex ? Form.Convex : Form.Pieces;
}
