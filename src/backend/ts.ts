import { bindMemory, kernels, type Views } from "../../assembly/abi";
import { type Kernel, type Machine, PAGE_BYTES, viewsOf } from "./machine";

/** The kernels keep a memory alive while it is bound, so a larger one is bound only until the present task ends. */
const LARGEST_LEFT_BOUND_BYTES = 4 << 20;

let bound: Views | undefined;
let isUnbindingDue = false;

function bind(views: Views): void {
  bound = views;
  bindMemory(views);
  if (isUnbindingDue || views.u8.length <= LARGEST_LEFT_BOUND_BYTES) return;
  isUnbindingDue = true;
  Promise.resolve().then(() => {
    isUnbindingDue = false;
    unbind();
  });
}

function unbind(): void {
  bind(viewsOf(new ArrayBuffer(0)));
}

export class TsMachine implements Machine {
  readonly backend = "ts";
  views: Views = viewsOf(new ArrayBuffer(0));

  kernel(): Kernel {
    if (bound !== this.views) bind(this.views);
    return kernels;
  }

  detach(): void {
    if (bound === this.views) unbind();
  }

  /** All is copied each time, so it takes a quarter more at least. */
  grow(bytes: number): void {
    const room = Math.max(bytes, Math.min(1.25 * this.views.u8.length, 2 ** 31));
    const grown = viewsOf(new ArrayBuffer(Math.ceil(room / PAGE_BYTES) * PAGE_BYTES));
    grown.u8.set(this.views.u8);
    this.views = grown;
  }
}
