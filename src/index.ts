/// <reference path="./backend/ambient.d.ts" />
export { type BatchOptions, batch } from "./batch/batch";
export type { Overlap, Overlaps } from "./batch/overlaps";
export { CollisionError, type CollisionErrorCode } from "./errors";
export { type Collision, collide, type Distance, distance, overlaps } from "./pair/pair";
export { box, capsule, circle, ellipse, hull, point, rect, segment } from "./shapes/convex";
export type { Points } from "./shapes/points";
export { polygon } from "./shapes/polygon";
export type { Shape } from "./shapes/shape";
export { type Transform, transformed } from "./shapes/transformed";
export type { Backend, Column, Pose, Vector } from "./types";
export type { Contact, Contacts } from "./world/contacts";
export type { Body, BodyOptions, WorldOptions } from "./world/options";
export type { PoseColumns } from "./world/poses";
export { World } from "./world/world";
