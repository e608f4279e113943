import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import { best } from "../../anatomy/mapping/skeleton.ts";
import type { SimpleShapeDefinition } from "../../schema/shape.ts";
import type { Measures, Surface } from "./surface.ts";

/** How far a vertex may stray, as a share of the size: enough for positions quantised to 14 bits. */
const TOLERANCE = 1e-3;
/** The share of a round solid that its facets must fill. A hexagonal nut and a d20 fall short. */
const ROUNDNESS = 0.835;

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)] as const;

export interface PlacedShape {
  readonly shape: SimpleShapeDefinition;
  readonly position: Vector3;
  readonly rotation: Quaternion;
}

const isNear = (a: number, b: number, size = b): boolean => Math.abs(a - b) <= TOLERANCE * size;

/** The unit normal of the largest triangle. */
export const facing = (normals: readonly Vector3[]): Vector3 =>
  best(normals, (normal) => normal.lengthSq())!
    .clone()
    .normalize();

function boundsIn({ points }: Surface, x: Vector3, y: Vector3) {
  const basis = new Matrix4().makeBasis(x, y, x.clone().cross(y));
  const rotation = new Quaternion().setFromRotationMatrix(basis).normalize();
  const [inverse, box, local] = [rotation.clone().invert(), new Box3(), new Vector3()];
  for (const point of points) box.expandByPoint(local.copy(point).applyQuaternion(inverse));
  const position = box.getCenter(new Vector3()).applyQuaternion(rotation);
  return { size: box.getSize(new Vector3()), position, rotation };
}

function fitBox(surface: Surface, { normals, volume }: Measures): PlacedShape | undefined {
  const first = facing(normals);
  const across = normals.filter((normal) => Math.abs(normal.dot(first)) < 0.1 * normal.length());
  if (across.length === 0) return undefined;
  const second = facing(across).projectOnPlane(first).normalize();
  // Of a box's 24 ways to lie, the one nearest to unturned.
  const sides = [first, second, first.clone().cross(second)];
  const [x, y] = [AXES[0], AXES[1]].map((axis) => {
    const side = best(sides, (one) => Math.abs(one.dot(axis)))!;
    sides.splice(sides.indexOf(side), 1);
    return side.dot(axis) < 0 ? side.negate() : side;
  });
  const { size, ...place } = boundsIn(surface, x, y);
  if (volume <= 0 || !isNear(volume, size.x * size.y * size.z)) return undefined;
  return { shape: { type: "box", size: size.toArray() }, ...place };
}

/** For a flat surface. */
export function fitRectangle(surface: Surface, { normals, area }: Measures) {
  const [a, b, c] = surface.indices.slice(0, 3).map((index) => surface.points[index]);
  return [b.clone().sub(a), c.clone().sub(b), a.clone().sub(c)]
    .map((edge) => boundsIn(surface, edge.normalize(), facing(normals)))
    .find(({ size }) => isNear(area, size.x * size.z));
}

const fills = ({ volume, area }: Measures, trueVolume: number, trueArea: number): boolean =>
  volume > ROUNDNESS * trueVolume && area < (1 + TOLERANCE) * trueArea;

function fitSphere({ points }: Surface, measures: Measures): PlacedShape | undefined {
  const { center, reach: radius } = measures;
  const isRound =
    fills(measures, (4 / 3) * Math.PI * radius ** 3, 4 * Math.PI * radius ** 2) &&
    points.every((point) => isNear(point.distanceTo(center), radius));
  if (!isRound) return undefined;
  return { shape: { type: "sphere", radius }, position: center, rotation: new Quaternion() };
}

/** A cylinder, capsule or cone about this axis through the centre. */
function fitLathe({ points }: Surface, measures: Measures, axis: Vector3): PlacedShape | undefined {
  const { center, reach } = measures;
  const arm = new Vector3();
  const levels = points.map((point) => arm.subVectors(point, center).dot(axis));
  const radii = points.map((point) => arm.subVectors(point, center).cross(axis).length());
  const [top, bottom] = [best(levels, (y) => y)!, best(levels, (y) => -y)!];
  const radius = best(radii, (r) => r)!;
  const [height, middle, disc] = [top - bottom, (top + bottom) / 2, Math.PI * radius ** 2];
  const everywhere = (holds: (r: number, y: number) => boolean): boolean =>
    radii.every((r, i) => holds(r, levels[i] - middle));
  const placed = (shape: SimpleShapeDefinition, way = 1): PlacedShape => ({
    shape,
    position: center.clone().addScaledVector(axis, middle),
    rotation: new Quaternion().setFromUnitVectors(AXES[1], axis.clone().multiplyScalar(way)),
  });
  const girth = 2 * Math.PI * radius;
  // An ellipse has its rim at more than one radius, so only the middle of a cap may be off the rim.
  const isRimOrHub = (r: number): boolean => isNear(r, radius) || isNear(r, 0, radius);
  if (
    fills(measures, disc * height, 2 * disc + girth * height) &&
    everywhere(
      (r, y) => isRimOrHub(r) && (isNear(r, radius) || isNear(Math.abs(y), height / 2, reach)),
    )
  ) {
    return placed({ type: "cylinder", radius, height });
  }
  const straight = Math.max(0, height - 2 * radius);
  if (
    fills(measures, disc * (straight + (4 / 3) * radius), 4 * disc + girth * straight) &&
    everywhere((r, y) => isNear(Math.hypot(r, Math.max(0, Math.abs(y) - straight / 2)), radius))
  ) {
    return placed({ type: "capsule", radius, height: straight });
  }
  const mantle = (girth * Math.hypot(radius, height)) / 2;
  if (!fills(measures, (disc * height) / 3, disc + mantle)) return undefined;
  const way = [1, -1].find((up) =>
    everywhere(
      (r, y) =>
        isNear(r, radius * (0.5 - (up * y) / height), radius) ||
        (isRimOrHub(r) && isNear(up * y, -height / 2, reach)),
    ),
  );
  return way ? placed({ type: "cone", radius, height }, way) : undefined;
}

/** Y; the way to where most triangles meet, which is a pole; and the faces there, for a cap with none. */
function likelyAxes({ points, indices }: Surface, { center, normals }: Measures): Vector3[] {
  const meetings = new Uint32Array(points.length);
  for (const index of indices) meetings[index]++;
  const pole = best(meetings.keys(), (index) => meetings[index])!;
  const faces = normals.filter((_, i) => [0, 1, 2].some((k) => indices[3 * i + k] === pole));
  const ways = [points[pole].clone().sub(center), ...faces.slice(0, 4), ...faces.slice(-2)];
  return [AXES[1], ...ways].map((way) =>
    way
      .clone()
      .normalize()
      .multiplyScalar(way.y < 0 ? -1 : 1),
  );
}

/** The solid that a surface is a tessellation of, wherever it is and however it is turned. */
export function fitPrimitive(surface: Surface, measures: Measures): PlacedShape | undefined {
  let found = fitBox(surface, measures) ?? fitSphere(surface, measures);
  for (const axis of likelyAxes(surface, measures)) found ??= fitLathe(surface, measures, axis);
  return found;
}
