import type { Surface } from "../../geometry/surface.ts";
import type { Shape } from "../../schema/index.ts";
import { SPHERES, type SwarmDrawing } from "../../schema/swarm-drawing.ts";
import { capsuleMesh, coneMesh, cylinderMesh } from "../../clip/meshes/round.ts";
import { surfaceOf, surfacesOf } from "../../clip/meshes/surfaces-of.ts";

/** Items are small and many. With this many facets round it, a sphere has 120 triangles. */
const SEGMENTS = 12;

/** An item of size 1 as a solid. A billboard is a sphere as wide as itself. */
export function itemShape(drawing: SwarmDrawing): Shape {
  return drawing.type === "shape" ? drawing.shape : SPHERES.shape;
}

/** As `surfacesOf`, with fewer triangles for what is round. */
export function itemSurfaces(shape: Shape): readonly Surface[] {
  switch (shape.type) {
    case "sphere":
      return [surfaceOf(capsuleMesh(shape.radius, 0, SEGMENTS))];
    case "capsule":
      return [surfaceOf(capsuleMesh(shape.radius, shape.height, SEGMENTS))];
    case "cylinder":
      return [surfaceOf(cylinderMesh(shape.radius, shape.height, SEGMENTS))];
    case "cone":
      return [surfaceOf(coneMesh(shape.radius, shape.height, SEGMENTS))];
    default:
      return surfacesOf(shape);
  }
}
