// The separating axis test, four faces at a time.

import { Axis, Convex, Edge, Placed } from "../layout";

function firstLanes(edge: i32): v128 {
  return v128.shuffle<f64>(v128.load(edge), v128.load(edge, Edge.Size), 0, 2);
}

function secondLanes(edge: i32): v128 {
  return v128.shuffle<f64>(v128.load(edge), v128.load(edge, Edge.Size), 1, 3);
}

function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return f64x2.add(f64x2.mul(ax, bx), f64x2.mul(ay, by));
}

function cross(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return f64x2.sub(f64x2.mul(ax, by), f64x2.mul(ay, bx));
}

/**
 * Finds the face of placed core `a` that core `b` is least behind. Writes its world normal and that depth
 * to `axis`. The first of equal faces wins.
 */
export function findShallowestFace(a: i32, b: i32, axis: i32): void {
  const cosA = v128.load64_splat(a, Placed.Cos);
  const sinA = v128.load64_splat(a, Placed.Sin);
  const cosB = v128.load64_splat(b, Placed.Cos);
  const sinB = v128.load64_splat(b, Placed.Sin);
  const dx = f64x2.sub(v128.load64_splat(b, Placed.X), v128.load64_splat(a, Placed.X));
  const dy = f64x2.sub(v128.load64_splat(b, Placed.Y), v128.load64_splat(a, Placed.Y));
  // The position and the scaled x axis of b, in the axes of a.
  const offsetX = dot(cosA, sinA, dx, dy);
  const offsetY = cross(cosA, sinA, dx, dy);
  const cos = f64x2.mul(dot(cosA, sinA, cosB, sinB), v128.load64_splat(b, Placed.Scale));
  const sin = f64x2.mul(cross(cosA, sinA, cosB, sinB), v128.load64_splat(b, Placed.Scale));
  const scale = v128.load64_splat(a, Placed.Scale);

  const faces = load<i32>(a, Placed.Core) + Convex.Edges;
  const facesEnd = faces + load<i32>(faces - Convex.Edges, Convex.Count) * Edge.Size;
  const vertices = load<i32>(b, Placed.Core) + Convex.Edges;
  const verticesEnd = vertices + load<i32>(vertices - Convex.Edges, Convex.Count) * Edge.Size;
  let widest = f64x2.splat(Number.NEGATIVE_INFINITY);
  let best = faces;
  let face = faces;
  do {
    const nx0 = firstLanes(face + Edge.NormalX);
    const ny0 = secondLanes(face + Edge.NormalX);
    const nx1 = firstLanes(face + 2 * Edge.Size + Edge.NormalX);
    const ny1 = secondLanes(face + 2 * Edge.Size + Edge.NormalX);
    // Turning four normals into the axes of b is less work than turning all its vertices.
    const mx0 = dot(cos, sin, nx0, ny0);
    const my0 = cross(cos, sin, nx0, ny0);
    const mx1 = dot(cos, sin, nx1, ny1);
    const my1 = cross(cos, sin, nx1, ny1);
    let low0 = f64x2.splat(Number.POSITIVE_INFINITY);
    let low1 = low0;
    let vertex = vertices;
    do {
      const x = v128.load64_splat(vertex, Edge.X);
      const y = v128.load64_splat(vertex, Edge.Y);
      low0 = f64x2.pmin(low0, dot(mx0, my0, x, y));
      low1 = f64x2.pmin(low1, dot(mx1, my1, x, y));
      vertex += Edge.Size;
    } while (vertex < verticesEnd);

    const x0 = f64x2.sub(offsetX, f64x2.mul(scale, firstLanes(face)));
    const y0 = f64x2.sub(offsetY, f64x2.mul(scale, secondLanes(face)));
    const x1 = f64x2.sub(offsetX, f64x2.mul(scale, firstLanes(face + 2 * Edge.Size)));
    const y1 = f64x2.sub(offsetY, f64x2.mul(scale, secondLanes(face + 2 * Edge.Size)));
    const gap0 = f64x2.add(low0, dot(nx0, ny0, x0, y0));
    const gap1 = f64x2.add(low1, dot(nx1, ny1, x1, y1));
    const two = f64x2.pmax(gap0, gap1);
    const one = f64x2.pmax(two, v128.shuffle<f64>(two, two, 1, 0));
    const lane = ctz(i64x2.bitmask(f64x2.eq(gap0, one)) | (i64x2.bitmask(f64x2.eq(gap1, one)) << 2));
    best = select(face + lane * Edge.Size, best, i64x2.bitmask(f64x2.gt(one, widest)) !== 0);
    widest = f64x2.pmax(widest, one);
    face += 4 * Edge.Size;
  } while (face < facesEnd);

  const nx = load<f64>(best, Edge.NormalX);
  const ny = load<f64>(best, Edge.NormalY);
  store<f64>(axis, load<f64>(a, Placed.Cos) * nx - load<f64>(a, Placed.Sin) * ny, Axis.X);
  store<f64>(axis, load<f64>(a, Placed.Sin) * nx + load<f64>(a, Placed.Cos) * ny, Axis.Y);
  store<f64>(axis, -f64x2.extract_lane(widest, 0), Axis.Depth);
}
