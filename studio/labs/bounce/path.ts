import {
  Box3,
  BufferGeometry,
  InstancedMesh,
  Line,
  LineBasicMaterial,
  Matrix4,
  MeshBasicMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import type { ReadonlyVec3 } from "../../../src/math/index.ts";
import type { Viewport } from "../../viewport/viewport.ts";

/** Draws a path with a dot at each position, until the result is called. */
export function showPath(viewport: Viewport, positions: readonly ReadonlyVec3[]): () => void {
  const points = positions.map((position) => new Vector3(...position));
  const { x, y } = new Box3().setFromPoints(points).getSize(new Vector3());
  const line = new Line(
    new BufferGeometry().setFromPoints(points),
    new LineBasicMaterial({ color: "#7d889b" }),
  );
  const dots = new InstancedMesh(
    new SphereGeometry(Math.max(x / 2.5, y, 0.5) / 110, 10, 6),
    new MeshBasicMaterial({ color: "#27344d" }),
    points.length,
  );
  points.forEach((point, i) => dots.setMatrixAt(i, new Matrix4().setPosition(point)));
  viewport.scene.add(line, dots);
  viewport.invalidate();
  return () => {
    for (const object of [line, dots]) {
      object.removeFromParent();
      object.geometry.dispose();
      object.material.dispose();
    }
    dots.dispose();
  };
}
