import { Mat3 } from "../math/mat3";
import { TINY } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Body } from "../state/body";

/** Adds `share` of v vᵀ, and `even` to the diagonal. */
export function addOuter(sum: Mat3, v: Vec3, share: f32, even: f32): void {
  for (let i = 0; i < 3; i++) {
    const column = sum.column(i);
    column.copy(column.addScaled(v, share * v.component(i)).addScaled(Vec3.axis(i), even));
  }
}

export function addPointInertia(sum: Mat3, arm: Vec3, mass: f32): void {
  addOuter(sum, arm, -mass, mass * arm.lengthSquared());
}

/** About a point that is `arm` from its centre of mass. */
export function addBodyInertia(sum: Mat3, body: Body, arm: Vec3): void {
  const axes = body.pose.rotation.mul(body.principalAxes).matrix();
  for (let i = 0; i < 3; i++) addOuter(sum, axes.column(i), body.inertia.component(i), 0);
  addPointInertia(sum, arm, body.mass);
}

export function traceOf(inertia: Mat3): f32 {
  return inertia.x.x + inertia.y.y + inertia.z.z;
}

export function invertInertia(inertia: Mat3, inverse: Mat3): void {
  // Scaled to about 1, its determinant stays within f32.
  const scale: f32 = 1 / (traceOf(inertia) + TINY);
  const unit = inertia.scaleColumns(Vec3.splat(scale));
  const adjugate = new Mat3(unit.y.cross(unit.z), unit.z.cross(unit.x), unit.x.cross(unit.y));
  const factor = scale / unit.x.dot(adjugate.x);
  for (let i = 0; i < 3; i++) inverse.column(i).copy(adjugate.column(i).scale(factor));
}
