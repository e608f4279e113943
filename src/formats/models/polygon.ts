import earcut from "earcut";
import { areaNormal } from "../../geometry/points.ts";
import { vec3, type Vec3 } from "../../math/index.ts";

/** Triangles that cover a polygon, which may be concave, and face as it does. */
export function triangulate(corners: readonly Vec3[]): number[] {
  const fan: number[] = [];
  const areas: Vec3[] = [];
  for (let i = 2; i < corners.length; i++) {
    fan.push(0, i - 1, i);
    areas.push(areaNormal(corners[0], corners[i - 1], corners[i]));
  }
  const normal = areas.reduce(vec3.add);
  if (areas.every((area) => vec3.dot(area, normal) >= 0)) return fan;

  const sizes = normal.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  const triangles = earcut(
    corners.flatMap((point) => [point[(axis + 1) % 3], point[(axis + 2) % 3]]),
  );
  // The library's triangles all run anticlockwise, whichever way the outline does.
  return normal[axis] > 0 ? triangles : triangles.reverse();
}
