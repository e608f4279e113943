// Distances by brute force. A convex solid is known only by its reach: the most of n · x over it.
import {
  box,
  boxHull,
  capsule,
  cone,
  cross,
  cylinder,
  rotate,
  sphere,
  turn,
  unit,
  X,
  Y,
  Z,
  ZERO,
} from "../kit.ts";

const hullReach =
  ({ points }) =>
  (x, y, z) => {
    let most = -Infinity;
    for (let i = 0; i < points.length; i += 3) {
      most = Math.max(most, x * points[i] + y * points[i + 1] + z * points[i + 2]);
    }
    return most;
  };
const along = (a, n) => a[0] * n[0] + a[1] * n[1] + a[2] * n[2];
const across = (x, z) => Math.sqrt(x * x + z * z);

const REACHES = {
  sphere:
    ({ radius }) =>
    () =>
      radius,
  capsule:
    ({ radius, height }) =>
    (x, y) =>
      radius + (Math.abs(y) * height) / 2,
  box: ({ size }) => hullReach(boxHull(...size)),
  cylinder:
    ({ radius, height }) =>
    (x, y, z) =>
      radius * across(x, z) + (Math.abs(y) * height) / 2,
  cone:
    ({ radius, height }) =>
    (x, y, z) =>
      Math.max((y * height) / 2, radius * across(x, z) - (y * height) / 2),
  hull: hullReach,
  /** Only for a convex one. */
  mesh: ({ positions }) => hullReach({ points: positions }),
};

/** `path` sweeps the solid along a line. */
export function solid({ shape, position = ZERO, rotation = [0, 0, 0, 1] }, path = ZERO) {
  const reach = REACHES[shape.type](shape);
  const [u, v, w] = [X, Y, Z].map((axis) => rotate(rotation, axis));
  return (n) =>
    along(position, n) + Math.max(along(path, n), 0) + reach(along(u, n), along(v, n), along(w, n));
}
export const dotAt = (position, path) => solid({ shape: sphere(0), position }, path);

/** How far `b` lies beyond `a` along a unit vector. */
export const gapAlong = (a, b, n) => -b([-n[0], -n[1], -n[2]]) - a(n);

const DIRECTIONS = Array.from({ length: 400 }, (_, i) => {
  const y = (i + 0.5) / 200 - 1;
  const [radius, angle] = [Math.sqrt(1 - y * y), i * Math.PI * (3 - Math.sqrt(5))];
  return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
});

/** The greatest value near 0, by golden sections. */
function peakOf(f) {
  let [low, high] = [-0.5, 0.5];
  let inner = low + 0.618034 * (high - low);
  let best = f(inner);
  for (let round = 0; round < 22; round++) {
    const probe = low + 0.381966 * (high - low);
    const value = f(probe);
    if (value > best) [high, inner, best] = [inner, probe, value];
    else [low, high] = [high, probe];
  }
  return best;
}

/** The greatest gap in any direction: the distance or, when negative, the least overlap. */
export function distanceBetween(a, b) {
  const gaps = new Float64Array(DIRECTIONS.map((n) => gapAlong(a, b, n)));
  const peaks = gaps
    .toSorted()
    .slice(-3)
    .map((gap) => {
      const n = DIRECTIONS[gaps.indexOf(gap)];
      const u = unit(cross(n, Y));
      const v = cross(n, u);
      const gapAt = (s, t) => {
        const k = 1 / Math.sqrt(1 + s * s + t * t);
        const x = k * (n[0] + s * u[0] + t * v[0]);
        const y = k * (n[1] + s * u[1] + t * v[1]);
        return gapAlong(a, b, [x, y, k * (n[2] + s * u[2] + t * v[2])]);
      };
      return Math.max(
        gap,
        peakOf((s) => peakOf((t) => gapAt(s, t))),
      );
    });
  return Math.max(...peaks);
}

/** Makers of convex shapes about a metre across. */
export const CONVEX = {
  sphere: ({ between }) => sphere(between(0.2, 0.6)),
  capsule: ({ between }) => capsule(between(0.1, 0.4), between(0.1, 1.2)),
  box: ({ between }) => box(between(0.2, 1.2), between(0.2, 1.2), between(0.2, 1.2)),
  cylinder: ({ between }) => cylinder(between(0.1, 0.6), between(0.1, 1.2)),
  cone: ({ between }) => cone(between(0.2, 0.6), between(0.3, 1.2)),
  hull: ({ vector }) => ({
    type: "hull",
    points: Array.from({ length: 14 }, () => vector(0.5)).flat(),
  }),
};

const SQUARE_TURNS = [X, Y, Z].flatMap((axis) =>
  [0, 1, 2, 4].map((i) => turn(axis, (i * Math.PI) / 4)),
);

/** One pose in three is square to the axes, which is where parallel faces and edges meet. */
export const poser = (random, i) => (i % 3 ? random.rotation : () => random.pick(SQUARE_TURNS));
