import { Matrix4, Vector3, type Box3 } from "three";

const MARGIN = 1.15;

/** How far from the box's centre, along the unit vector `back`, a camera sees all of it. */
export function distanceToFit(
  box: Box3,
  back: Vector3,
  lens: { fov: number; aspect: number },
): number {
  const toCamera = new Matrix4().lookAt(back, new Vector3(), new Vector3(0, 1, 0)).invert();
  const half = box.getSize(new Vector3()).multiplyScalar(0.5);
  const slope = Math.tan((lens.fov * Math.PI) / 360) / MARGIN;
  let distance = 0;
  for (let corner = 0; corner < 8; corner++) {
    const signs = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    const { x, y, z } = signs.multiply(half).applyMatrix4(toCamera);
    distance = Math.max(distance, z + Math.max(Math.abs(x) / lens.aspect, Math.abs(y)) / slope);
  }
  return distance || 1;
}
