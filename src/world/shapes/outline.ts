import { hullOf } from "../../geometry/hull.ts";
import { pointAt, type Points } from "../../geometry/points.ts";
import { heightfieldMesh } from "../../geometry/triangle-mesh.ts";
import { cos, quat, sin, vec3, type Vec3 } from "../../math/index.ts";
import { partsOf, type Shape } from "../../schema/index.ts";

const CIRCLE_SIDES = 24;
const PLANE_SIZE = 20;
const COMPASS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

const loop = (corners: Vec3[]): Vec3[] =>
  corners.flatMap((corner, i) => [corner, corners[(i + 1) % corners.length]]);

/** Sampled between the axes, so that a capsule's two halves can be pulled apart. */
function circle(radius: number, place: (u: number, v: number) => Vec3): Vec3[] {
  const angles = Array.from(
    { length: CIRCLE_SIDES },
    (_, i) => (2 * Math.PI * (i + 0.5)) / CIRCLE_SIDES,
  );
  return loop(angles.map((angle) => place(radius * cos(angle), radius * sin(angle))));
}

const ring = (radius: number, y: number): Vec3[] => circle(radius, (x, z) => [x, y, z]);

function capsule(radius: number, half: number): Vec3[] {
  const lift = (y: number): number => y + Math.sign(y) * half;
  return [
    ...ring(radius, half),
    ...(half > 0 ? ring(radius, -half) : []),
    ...circle(radius, (x, y) => [x, lift(y), 0]),
    ...circle(radius, (z, y) => [0, lift(y), z]),
  ];
}

function tapered(bottom: number, top: number, half: number): Vec3[] {
  const sides = COMPASS.flatMap(([x, z]): Vec3[] => [
    [x * bottom, -half, z * bottom],
    [x * top, half, z * top],
  ]);
  return [...ring(bottom, -half), ...(top > 0 ? ring(top, half) : []), ...sides];
}

function rectangle([x, z]: readonly number[], y: number): Vec3[] {
  return COMPASS.map(([u, v]) => [((u - v) * x) / 2, y, ((u + v) * z) / 2]);
}

function triangles({ positions, indices }: { positions: Points; indices: Points }): Vec3[] {
  const corners = Array.from(indices, (index) => pointAt(positions, index));
  return corners.flatMap((corner, i) => [corner, corners[i % 3 === 2 ? i - 2 : i + 1]]);
}

/** The ends of the lines that show a shape, in its own frame. */
export function outlineOf(shape: Shape): Vec3[] {
  switch (shape.type) {
    case "sphere":
      return capsule(shape.radius, 0);
    case "capsule":
      return capsule(shape.radius, shape.height / 2);
    case "cylinder":
    case "cone":
      return tapered(shape.radius, shape.type === "cone" ? 0 : shape.radius, shape.height / 2);
    case "box": {
      const [x, y, z] = shape.size;
      const [bottom, top] = [rectangle([x, z], -y / 2), rectangle([x, z], y / 2)];
      return [...loop(bottom), ...loop(top), ...bottom.flatMap((corner, i) => [corner, top[i]])];
    }
    case "plane":
      return loop(rectangle(shape.size ?? [PLANE_SIZE, PLANE_SIZE], 0));
    case "hull": {
      const { vertices, faces } = hullOf(shape);
      return faces.flatMap(({ corners }) => loop(corners.map((corner) => vertices[corner])));
    }
    case "mesh":
      return triangles(shape);
    case "heightfield":
      return triangles(heightfieldMesh(shape));
    case "compound":
      return partsOf(shape).flatMap(({ shape, position, rotation }) =>
        outlineOf(shape).map((point) => vec3.add(position, quat.rotate(rotation, point))),
      );
  }
}
