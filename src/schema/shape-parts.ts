import { quat, vec3, type Quat, type Vec3 } from "../math/index.ts";
import type { Shape, SimpleShape } from "./shape.ts";

export interface ShapePart {
  shape: SimpleShape;
  position: Vec3;
  rotation: Quat;
}

/** The shapes that a compound is made of, at any depth, in its own frame. Any other shape is its own one part. */
export function partsOf(shape: Shape): ShapePart[] {
  if (shape.type !== "compound") return [{ shape, position: [0, 0, 0], rotation: [0, 0, 0, 1] }];
  return shape.children.flatMap((child) =>
    partsOf(child.shape).map((part) => ({
      shape: part.shape,
      position: vec3.add(child.position, quat.rotate(child.rotation, part.position)),
      rotation: quat.multiply(child.rotation, part.rotation),
    })),
  );
}
