/** The layers that something belongs to, and those that it meets. */
@unmanaged
export class LayerMask {
  layer: i32;
  mask: i32;
}

export function setLayerMask(out: LayerMask, layer: i32, mask: i32): void {
  out.layer = layer;
  out.mask = mask;
}

/** Whether each accepts the other. */
export function layersMeet(a: LayerMask, b: LayerMask): bool {
  return (a.layer & b.mask) !== 0 && (b.layer & a.mask) !== 0;
}
