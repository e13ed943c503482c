// Slow and obvious geometry that shares no code or method with the product. A figure is
// { points: [x, y][], radius }: the convex hull of the points, inflated.

const cross = (o, a, b) => (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0]);
const gap = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

/** Splits at the point furthest from a chord, until none is left outside. */
function wrap(a, b, points) {
  const outside = points.filter((p) => cross(a, b, p) < -1e-13 * gap(a, b) * (gap(a, p) + gap(a, b)));
  if (outside.length === 0) return [a];
  const far = outside.reduce((best, p) => (cross(a, b, p) < cross(a, b, best) ? p : best));
  return [...wrap(a, far, outside), ...wrap(far, b, outside)];
}

export function hullOf(points) {
  const furthest = (from) => points.reduce((best, p) => (gap(from, p) > gap(from, best) ? p : best));
  const a = furthest(points[0]);
  const b = furthest(a);
  return gap(a, b) === 0 ? [a] : [...wrap(a, b, points), ...wrap(b, a, points)];
}

function segmentDistance(p, a, b) {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const t =
    dx === 0 && dy === 0
      ? 0
      : Math.max(0, Math.min(1, ((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / (dx * dx + dy * dy)));
  return gap(p, [a[0] + t * dx, a[1] + t * dy]);
}

/** The distance from a point to the edges of some rings: negative inside, by the even-odd rule. */
export function signedDistance(p, rings) {
  let nearest = Number.POSITIVE_INFINITY;
  let inside = false;
  for (const ring of rings) {
    ring.forEach((a, i) => {
      const b = ring[(i + 1) % ring.length];
      nearest = Math.min(nearest, segmentDistance(p, a, b));
      const [low, high] = a[1] < b[1] ? [a, b] : [b, a];
      if (low[1] <= p[1] && p[1] < high[1] && cross(low, high, p) > 0) inside = !inside;
    });
  }
  return inside ? -nearest : nearest;
}

/** A figure in the world, relative to `origin`. */
export function posed(figure, { x = 0, y = 0, angle = 0, scale = 1 } = {}, origin = { x: 0, y: 0 }) {
  const [cos, sin] = [Math.cos(angle) * scale, Math.sin(angle) * scale];
  return {
    points: figure.points.map(([px, py]) => [x - origin.x + cos * px - sin * py, y - origin.y + sin * px + cos * py]),
    radius: figure.radius * scale,
  };
}

/** The depth as a function of how far `b` is shifted, from the hull of all differences of their points. */
export function depthFunction(a, b) {
  const ring = hullOf(a.points.flatMap((p) => b.points.map((q) => [p[0] - q[0], p[1] - q[1]])));
  return (x, y) => a.radius + b.radius - signedDistance([x, y], [ring]);
}

/** The least translation that parts two figures, or minus their distance. */
export const depthOf = (a, b) => depthFunction(a, b)(0, 0);

export const pointFigure = (x, y, radius = 0) => ({ points: [[x, y]], radius });

export function boxFigure(minX, minY, maxX, maxY) {
  // biome-ignore format: one row
  return { points: [[minX, minY], [maxX, minY], [maxX, maxY], [minX, maxY]], radius: 0 };
}

/** Every pair of bodies ({ id, figure, ...options }) that interacts and comes within `margin`, with its depth. */
export function allPairs(bodies, margin = 1e-5) {
  const origin = { x: bodies[0]?.x ?? 0, y: bodies[0]?.y ?? 0 };
  const placed = bodies.map((body) => {
    const figure = posed(body.figure, body, origin);
    const [xs, ys] = [0, 1].map((axis) => figure.points.map((p) => p[axis]));
    const r = figure.radius + margin;
    return { body, figure, box: [Math.min(...xs) - r, Math.min(...ys) - r, Math.max(...xs) + r, Math.max(...ys) + r] };
  });
  const pairs = [];
  for (const p of placed) {
    for (const q of placed) {
      if (p.box[0] > q.box[2] || q.box[0] > p.box[2] || p.box[1] > q.box[3] || q.box[1] > p.box[3]) continue;
      const [a, b] = [p.body, q.body];
      if (a.id >= b.id || (a.static && b.static)) continue;
      if (a.enabled === false || b.enabled === false || (a.group && a.group === b.group)) continue;
      if (!((a.layer ?? 1) & (b.mask ?? -1)) || !((b.layer ?? 1) & (a.mask ?? -1))) continue;
      const depthAfter = depthFunction(p.figure, q.figure);
      if (depthAfter(0, 0) > -margin) pairs.push({ a: a.id, b: b.id, depth: depthAfter(0, 0), depthAfter });
    }
  }
  return pairs;
}

/**
 * Along a step, depth is concave in time. Returns its peak, and the first time that it reaches 0
 * (by ternary search and bisection).
 */
export function castByBisection(depthAt) {
  let [low, high] = [0, 1];
  for (let i = 0; i < 90; i++) {
    const [left, right] = [low + (high - low) / 3, high - (high - low) / 3];
    if (depthAt(left) < depthAt(right)) low = left;
    else high = right;
  }
  const peak = depthAt(high);
  low = 0;
  for (let i = 0; i < 60; i++) {
    if (depthAt((low + high) / 2) >= Math.min(0, peak)) high = (low + high) / 2;
    else low = (low + high) / 2;
  }
  return { peak, fraction: high };
}

/** The centroid of a ring, or the middle of one with no area. */
export function centroidOf(ring) {
  const slices = ring.map((a, i) => {
    const b = ring[(i + 1) % ring.length];
    return { area: cross(ring[0], a, b), centre: [0, 1].map((axis) => (ring[0][axis] + a[axis] + b[axis]) / 3) };
  });
  const area = slices.reduce((sum, slice) => sum + slice.area, 0);
  if (Math.abs(area) < 1e-9) return [0, 1].map((axis) => (ring[0][axis] + ring.at(-1)[axis]) / 2);
  return [0, 1].map((axis) => slices.reduce((sum, slice) => sum + slice.area * slice.centre[axis], 0) / area);
}
