// What there is to draw in a view, at a cost that follows the view.

import { InlineShape } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { CONTACTS } from "../contacts/contacts";
import { type Contact, contactColumnsIn } from "../contacts/overlaps";
import { collideParts, readManifold } from "../contacts/points";
import { Table } from "../results/table";
import type { Scene, View } from "../scene";
import { writeProbe } from "../store/probe";
import { contactsOf, overlapping } from "./overlaps";

/** For more bodies than this, one pass over the world beats asking each, and its limits stop a heap of them early. */
const MOST_ASKED_BODIES = 2048;

export function sceneOf(state: WorldState, call: string, view: View | undefined, wantsMarks: boolean): Scene {
  const ids = view ? bodiesInView(state, view, call) : state.listIds().filter((id) => state.bodies.isEnabled(id));
  if (!wantsMarks) return { ids, marks: [] };
  const shown = new Set(ids);
  const contacts = ids.length > MOST_ASKED_BODIES ? contactsOfWorld(state, shown, call) : contactsOfEach(state, shown);
  const marks = contacts.flatMap((contact) => {
    const { normalX, normalY, depth } = contact;
    const points = readManifold(state.heap, collideParts(state, contact, call), []);
    return points.map(({ x, y }) => [x, y, x + normalX * depth, y + normalY * depth]);
  });
  return { ids, marks };
}

function bodiesInView(state: WorldState, { x, y, width, height }: View, call: string): number[] {
  const margin = 2 * state.settings.tolerance;
  const center = { x: x + width / 2, y: y + height / 2, angle: 0, scale: 1 };
  const probe = writeProbe(state.heap, InlineShape.Box, width / 2 + margin, height / 2 + margin, center);
  const ids = overlapping(state.heap, call, probe, { sensors: true }, []);
  // No query finds a body that has no layer, so each is judged by a circle round its bounds.
  const pose = { ...center };
  for (const id of state.bodies.layerless) {
    if (!state.bodies.isEnabled(id)) continue;
    state.bodies.readPose(id, pose);
    const reach = Math.SQRT2 * state.checkBody(id, call).reach * pose.scale;
    if (Math.abs(pose.x - center.x) <= width / 2 + reach && Math.abs(pose.y - center.y) <= height / 2 + reach)
      ids.push(id);
  }
  return [...new Set(ids)].sort((a, b) => a - b);
}

/** Static bodies are not asked, since a level may touch far more than is in view. */
function contactsOfEach(state: WorldState, shown: ReadonlySet<number>): Contact[] {
  const askers = new Set([...shown].filter((id) => !state.bodies.state(id).static));
  return [...askers].flatMap((id) =>
    contactsOf(state, id)
      .filter(({ b }) => shown.has(b) && (id < b || !askers.has(b)))
      .map((contact) => (id < contact.b ? contact : CONTACTS.turned(contact))),
  );
}

function contactsOfWorld({ heap }: WorldState, shown: ReadonlySet<number>, call: string): Contact[] {
  const table = heap.slots.contacts;
  heap.run(call, (kernel) => kernel.detect(table));
  const found = new Table(CONTACTS);
  found.read(heap, heap.view(table).count, contactColumnsIn(heap));
  const contacts: Contact[] = [];
  for (let i = 0; i < found.count; i++)
    if (shown.has(found.a[i]) && shown.has(found.b[i])) contacts.push(CONTACTS.row(found, i));
  return contacts;
}
