import { range, type Primitive } from "../../scene.ts";
import {
  ZERO,
  add,
  cross,
  dot,
  length,
  mean,
  scale,
  sub,
  triples,
  unit,
  type Vec3,
} from "../../vectors.ts";
import { C, vec } from "./library.ts";

/** Shapes with their offsets, and the volume and centroid, which cannon-es does not work out. */
export interface Solid {
  parts: [C.Shape, Vec3][];
  volume: number;
  centroid?: Vec3;
}

const SEGMENTS = 16;

/** cannon-es has no hull builder. Trying every plane is fast enough for a few dozen points. */
function hullFaces(points: Vec3[]): number[][] {
  const faces = new Map<string, number[]>();
  const all = range(points.length);
  for (const i of all) {
    for (const j of all.slice(i + 1)) {
      for (const k of all.slice(j + 1)) {
        const raw = cross(sub(points[j], points[i]), sub(points[k], points[i]));
        if (length(raw) < 1e-12) continue;
        const normal = unit(raw);
        const heights = points.map((p) => dot(sub(p, points[i]), normal));
        const above = heights.some((h) => h > 1e-9);
        if (above && heights.some((h) => h < -1e-9)) continue;
        const face = all.filter((n) => Math.abs(heights[n]) <= 1e-9);
        const middle = mean(face.map((n) => points[n]));
        const u = sub(points[i], middle);
        const v = cross(scale(normal, above ? -1 : 1), u);
        const angle = (n: number) =>
          Math.atan2(dot(sub(points[n], middle), v), dot(sub(points[n], middle), u));
        faces.set(
          face.join(),
          face.sort((a, b) => angle(a) - angle(b)),
        );
      }
    }
  }
  return [...faces.values()];
}

function hull(corners: Vec3[]): Solid {
  const middle = mean(corners);
  const points = corners.map((p) => sub(p, middle));
  const faces = hullFaces(points);
  let volume = 0;
  let moment = ZERO;
  for (const face of faces) {
    for (let i = 2; i < face.length; i++) {
      const [a, b, c] = [face[0], face[i - 1], face[i]].map((n) => points[n]);
      const piece = dot(a, cross(b, c)) / 6;
      volume += piece;
      moment = add(moment, scale(add(add(a, b), c), piece / 4));
    }
  }
  const shape = new C.ConvexPolyhedron({ vertices: points.map(vec), faces });
  return { parts: [[shape, middle]], volume, centroid: add(middle, scale(moment, 1 / volume)) };
}

export function createSolid(shape: Primitive): Solid {
  switch (shape.type) {
    case "sphere":
      return {
        parts: [[new C.Sphere(shape.radius), ZERO]],
        volume: (4 / 3) * Math.PI * shape.radius ** 3,
      };
    case "box": {
      const { size } = shape;
      return {
        parts: [[new C.Box(vec(scale(size, 0.5))), ZERO]],
        volume: size[0] * size[1] * size[2],
      };
    }
    case "cylinder": {
      const { radius: r, height } = shape;
      return {
        parts: [[new C.Cylinder(r, r, height, SEGMENTS), ZERO]],
        volume: Math.PI * r * r * height,
      };
    }
    case "capsule": {
      const { radius: r, height } = shape;
      return {
        parts: [
          [new C.Cylinder(r, r, height, SEGMENTS / 2), ZERO],
          [new C.Sphere(r), [0, height / 2, 0]],
          [new C.Sphere(r), [0, -height / 2, 0]],
        ],
        volume: Math.PI * r * r * (height + (4 / 3) * r),
      };
    }
    case "hull":
      return hull(triples(shape.points));
    case "mesh":
      return {
        parts: [[new C.Trimesh([...shape.positions], [...shape.indices]), ZERO]],
        volume: 0,
      };
  }
}
