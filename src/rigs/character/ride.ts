import { quat, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { Foothold } from "./state.ts";

/** Where a body's present velocities take one of its points in `seconds`. */
function foresee(body: Body, point: ReadonlyVec3, seconds: number): Vec3 {
  const { centerOfMass, velocity, angularVelocity } = body;
  const turn = quat.fromRotationVector(vec3.scale(angularVelocity, seconds));
  const arm = quat.rotate(turn, vec3.subtract(point, centerOfMass));
  return vec3.add(vec3.addScaled(centerOfMass, velocity, seconds), arm);
}

export function footholdOn(
  body: Body,
  feet: ReadonlyVec3,
  floor: number,
  seconds: number,
): Foothold {
  const local = quat.rotate(quat.conjugate(body.rotation), vec3.subtract(feet, body.position));
  return { body: body.name, local, expected: foresee(body, feet, seconds), rise: floor - feet[1] };
}

/** How far the body really went beyond what was foreseen. */
export function surprise(body: Body, { local, expected }: Foothold): Vec3 {
  const error = vec3.subtract(vec3.add(body.position, quat.rotate(body.rotation, local)), expected);
  return body.type === "static" || vec3.length(error) < 1e-5 ? [0, 0, 0] : error;
}

/** How a conveyor's surface runs, in the world's axes. */
export function beltVelocityOf(body: Body): Vec3 {
  return quat.rotate(body.rotation, body.surfaceVelocity);
}
