import { DEFAULT_PLANE_SIZE } from "../../clip/extent.ts";
import type { Shape } from "../../schema/index.ts";
import { boxMesh, rectangleMesh } from "./flat.ts";
import type { Mesh } from "./mesh.ts";
import { capsuleMesh } from "./round.ts";

export function meshOf(shape: Shape): Mesh {
  switch (shape.type) {
    case "sphere":
      return capsuleMesh(shape.radius, 0);
    case "box":
      return boxMesh(shape.size);
    case "capsule":
      return capsuleMesh(shape.radius, shape.height);
    case "plane": {
      const [width, depth] = shape.size ?? DEFAULT_PLANE_SIZE;
      return rectangleMesh(width, depth);
    }
  }
}
