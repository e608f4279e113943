import { Box3, Group, LatheGeometry, Matrix4, Mesh, Vector2, Vector3, type Material } from "three";
import type { Capsule, Mannequin } from "../work/motion.ts";
import { sample } from "./sample.ts";

const CAP_STEPS = 6;
const SIDES = 16;

/** Two balls, at the origin and `length` up the Y axis, and the cone that touches both. */
function taperedCapsule(length: number, [start, end]: Capsule["radii"]): LatheGeometry {
  const seam = Math.asin(Math.min(Math.max((start - end) / length, -0.9), 0.9));
  const cap = (radius: number, height: number, from: number, to: number): Vector2[] =>
    Array.from({ length: CAP_STEPS + 1 }, (_, step) => {
      const angle = from + ((to - from) * step) / CAP_STEPS;
      return new Vector2(radius * Math.cos(angle), height + radius * Math.sin(angle));
    });
  const outline = [...cap(start, 0, -Math.PI / 2, seam), ...cap(end, length, seam, Math.PI / 2)];
  return new LatheGeometry(outline, SIDES);
}

/** A figure for a skeleton that has no mesh. */
export class CapsuleFigure extends Group {
  readonly #limbs: { capsule: Capsule; length: number; mesh: Mesh }[];

  constructor({ capsules }: Mannequin, materialOf: (capsule: Capsule) => Material) {
    super();
    this.#limbs = capsules.map((capsule) => {
      const [from, to] = capsule.ends.map((series) => sample(series, 0));
      const length = Math.max(from.distanceTo(to), 0.1 * capsule.radii[0]);
      const mesh = new Mesh(taperedCapsule(length, capsule.radii), materialOf(capsule));
      mesh.castShadow = true;
      this.add(mesh);
      return { capsule, length, mesh };
    });
  }

  pose(frame: number): void {
    const [x, y, z, start] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
    const [up, basis] = [new Vector3(0, 1, 0), new Matrix4()];
    for (const { capsule, length, mesh } of this.#limbs) {
      const { ends, across } = capsule;
      sample(ends[1], frame, y).sub(sample(ends[0], frame, mesh.position));
      mesh.scale.set(across?.by ?? 1, Math.max(y.length() / length, 0.5), 1);
      y.normalize();
      if (across) {
        sample(across.ends[1], frame, x).sub(sample(across.ends[0], frame, start));
        x.crossVectors(y, z.crossVectors(x, y).normalize());
        mesh.quaternion.setFromRotationMatrix(basis.makeBasis(x, y, z));
      } else mesh.quaternion.setFromUnitVectors(up, y);
    }
  }

  /** In the world, as it is posed. */
  bounds(): Box3 {
    this.parent?.updateMatrixWorld(true);
    return new Box3().setFromObject(this);
  }

  dispose(): void {
    for (const { mesh } of this.#limbs) mesh.geometry.dispose();
  }
}
