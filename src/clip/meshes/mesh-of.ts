import { DEFAULT_PLANE_SIZE } from "../extent.ts";
import { hullOf } from "../../geometry/hull.ts";
import type { Shape } from "../../schema/index.ts";
import { boxMesh, hullMesh, rectangleMesh } from "./flat.ts";
import type { Mesh } from "./mesh.ts";
import { capsuleMesh, coneMesh, cylinderMesh } from "./round.ts";

export function meshOf(shape: Exclude<Shape, { type: "compound" | "mesh" | "heightfield" }>): Mesh {
  switch (shape.type) {
    case "sphere":
      return capsuleMesh(shape.radius, 0);
    case "box":
      return boxMesh(shape.size);
    case "capsule":
      return capsuleMesh(shape.radius, shape.height);
    case "cylinder":
      return cylinderMesh(shape.radius, shape.height);
    case "cone":
      return coneMesh(shape.radius, shape.height);
    case "hull":
      return hullMesh(hullOf(shape));
    case "plane": {
      const [width, depth] = shape.size ?? DEFAULT_PLANE_SIZE;
      return rectangleMesh(width, depth);
    }
  }
}
