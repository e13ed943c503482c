// Crowds of awkward shapes, each by `step` and by the frame of the release before it.

import * as library from "../../../dist/index.js";
import { LAST_RELEASE, loadCommit } from "../../measure/checkout";
import { timerOf } from "../../measure/timing";
import { WANDERER_NAMES, wanderingFrame } from "../../scenes/wanderers";
import { compared, type Row } from "../row";

export async function crowdsOfShapes(): Promise<Row[]> {
  const released = await loadCommit(LAST_RELEASE);
  return WANDERER_NAMES.map((name) => {
    const [ours, theirs] = [library, released].map((build) => timerOf(wanderingFrame(name, build)));
    return compared(`\`step\` of 10,000 among 300 walls: ${name}`, "ms", ours, `a frame in ${LAST_RELEASE}`, theirs);
  });
}
