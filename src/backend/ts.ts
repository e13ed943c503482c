import { bindMemory, kernels, type Views } from "../../assembly/abi";
import { type Kernel, type Machine, PAGE_BYTES, viewsOf } from "./machine";

let bound: Views | undefined;

export class TsMachine implements Machine {
  readonly backend = "ts";
  views: Views = viewsOf(new ArrayBuffer(0));

  kernel(): Kernel {
    if (bound !== this.views) {
      bound = this.views;
      bindMemory(bound);
    }
    return kernels;
  }

  grow(bytes: number): void {
    const grown = viewsOf(new ArrayBuffer(Math.ceil(bytes / PAGE_BYTES) * PAGE_BYTES));
    grown.u8.set(this.views.u8);
    this.views = grown;
  }
}
