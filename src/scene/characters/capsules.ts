// Cloth slides over capsules, and tests them several times faster than a hull with its many edges.
import { intoBasis, outOfBasis, rotationOnto } from "../../clip/basis.ts";
import { massOfMesh } from "../../geometry/inertia.ts";
import { boundsOf, pointAt, type Points, spreadOf } from "../../geometry/points.ts";
import { quickhull } from "../../geometry/quickhull.ts";
import { clamp, quat, vec3, type Vec3 } from "../../math/index.ts";
import { compose, type Pose, shift } from "../pose.ts";

export interface PlacedCapsule extends Pose {
  readonly shape: { readonly type: "capsule"; readonly radius: number; readonly height: number };
}

/** Of the hull that stands for the points: enough to keep within a twentieth of a round limb's radius. */
const CORNERS = 48;
/** Capsules lie side by side about this many radii apart, which leaves a shallow groove. */
const SPACING = 0.8;
const MOST_ABREAST = 5;
/** What is this many times as long as thick is two capsules, so that it can taper. */
const SLENDER = 2;
/** A flat end may stand out by this share of the radius, or the capsule would be a radius too long. */
const END_SLACK = 0.06;

/** Shares of its corners that give points all over a triangle's edges, and its middle. */
const SAMPLES: Vec3[] = [
  [1, 0, 0],
  [0.75, 0.25, 0],
  [0.5, 0.5, 0],
  [0.25, 0.75, 0],
  [1 / 3, 1 / 3, 1 / 3],
];

/** Points on the hull of a cloud, and axes in which it is longest along Y and thinnest along Z. */
function surfaceOf(cloud: Points): { samples: Vec3[]; axes: Pose } {
  const spread = spreadOf(cloud);
  const facets = quickhull(cloud, spread, spread.thickness / 100, CORNERS);
  const indices = facets.flatMap(({ corners }) => corners);
  const { center, gyration, principalAxes } = massOfMesh(cloud, indices);
  const [y, x] = [0, 1, 2]
    .sort((a, b) => gyration[a] - gyration[b])
    .map((axis) => quat.rotate(principalAxes, [vec3.X, vec3.Y, vec3.Z][axis]));
  const basis = [x, y, vec3.cross(x, y)] as const;
  const corners = indices.map((i) => intoBasis(basis, vec3.subtract(pointAt(cloud, i), center)));
  const samples = corners.flatMap((_, at) => {
    const [a, b, c] = [0, 1, 2].map((k) => corners[at - (at % 3) + ((at + k) % 3)]);
    return SAMPLES.map((shares) => outOfBasis([a, b, c], shares));
  });
  return { samples, axes: { position: center, rotation: rotationOnto(basis) } };
}

/** The least one about the line along Y through `x` and `z` that holds the points. */
function capsuleAbout(x: number, z: number, points: readonly Vec3[]): PlacedCapsule {
  const away = points.map((point) => vec3.length([point[0] - x, 0, point[2] - z]));
  const radius = Math.max(...away);
  const reach = (1 + END_SLACK) * radius;
  const caps = away.map((distance) => Math.sqrt(reach * reach - distance * distance));
  const top = Math.max(...points.map(([, y], i) => y - caps[i]));
  const bottom = Math.min(...points.map(([, y], i) => y + caps[i]));
  const shape = { type: "capsule", radius, height: Math.max(0, top - bottom) } as const;
  return { shape, ...shift([x, (top + bottom) / 2, z]) };
}

function boxOf(points: readonly Vec3[]): { middle: Vec3; half: Vec3 } {
  const { low, high } = boundsOf(points.flat());
  return { middle: vec3.lerp(low, high, 0.5), half: vec3.scale(vec3.subtract(high, low), 0.5) };
}

/** As many side by side as the points are wide. Each takes those nearest to it. */
function capsulesAbreast(points: readonly Vec3[]): PlacedCapsule[] {
  const { middle, half } = boxOf(points);
  const spare = Math.max(0, half[0] - half[2]);
  const gaps = Math.min(MOST_ABREAST - 1, Math.round((2 * spare) / (SPACING * half[2])));
  if (gaps === 0) return [capsuleAbout(middle[0], middle[2], points)];
  const [first, pitch] = [middle[0] - spare, (2 * spare) / gaps];
  const lanes = Array.from({ length: gaps + 1 }, (): Vec3[] => []);
  for (const point of points)
    lanes[clamp(Math.round((point[0] - first) / pitch), 0, gaps)].push(point);
  return lanes.flatMap((lane, i) =>
    lane.length > 0 ? capsuleAbout(first + i * pitch, middle[2], lane) : [],
  );
}

/** A few capsules that together hold a cloud of points, which must not be flat. */
export function capsulesRound(cloud: Points): PlacedCapsule[] {
  const { samples, axes } = surfaceOf(cloud);
  const { middle, half } = boxOf(samples);
  // The halves overlap, so that there is no waist between them.
  const halves = [-1, 1].map((side) =>
    samples.filter(([, y]) => side * (y - middle[1]) > -0.2 * half[1]),
  );
  return (half[1] > SLENDER * half[0] ? halves : [samples])
    .flatMap(capsulesAbreast)
    .map((capsule) => ({ ...capsule, ...compose(axes, capsule) }));
}
