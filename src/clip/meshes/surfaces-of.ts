import { areaNormal, pointAt } from "../../geometry/points.ts";
import { mergeSurfaces, placeSurface, type Surface } from "../../geometry/surface.ts";
import { heightfieldMesh, prepareMesh, type Triangles } from "../../geometry/triangle-mesh.ts";
import { quat, vec3 } from "../../math/index.ts";
import type { Shape } from "../../schema/index.ts";
import type { Mesh } from "./mesh.ts";
import { meshOf } from "./mesh-of.ts";

/** At each vertex, the mean normal of the triangles round it, weighted by area. */
function smoothed({ positions, indices }: Triangles): Surface {
  const normals = new Float32Array(positions.length);
  for (let at = 0; at < indices.length; at += 3) {
    const corner = (k: number) => pointAt(positions, indices[at + k]);
    const normal = areaNormal(corner(0), corner(1), corner(2));
    for (let k = 0; k < 9; k++)
      normals[3 * indices[at + (k % 3)] + Math.floor(k / 3)] += normal[Math.floor(k / 3)];
  }
  for (let i = 0; 3 * i < normals.length; i++)
    normals.set(vec3.normalize(pointAt(normals, i), vec3.Y), 3 * i);
  return { positions, indices, normals };
}

export function surfaceOf({ positions, normals, indices }: Mesh): Surface {
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    indices: new Uint32Array(indices),
  };
}

/** What is drawn for a shape: one surface for each material. */
export function surfacesOf(shape: Shape): readonly Surface[] {
  if ("drawing" in shape && shape.drawing) return shape.drawing.surfaces();
  switch (shape.type) {
    case "mesh": {
      const { positions, indices } = prepareMesh(shape.positions, shape.indices);
      return [{ positions, indices }];
    }
    case "heightfield":
      return [smoothed(heightfieldMesh(shape))];
    case "compound":
      return mergeSurfaces(
        shape.children.flatMap(({ shape, position, rotation }) => {
          const axes = [vec3.X, vec3.Y, vec3.Z].map((axis) => quat.rotate(rotation, axis));
          return surfacesOf(shape).map((surface) =>
            placeSurface(surface, { axes, origin: position }),
          );
        }),
      );
    default:
      return [surfaceOf(meshOf(shape))];
  }
}
