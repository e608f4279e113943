// A ball of facets would rock from one to the next for minutes. Rolling resistance stops it.
import { clamp, TINY } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { state } from "../state/state";
import { fitRigidMotion, RigidMotion } from "./damping";
import { SoftBody } from "./records";
import { SOFT_ROLLING_RESISTANCE } from "./tuning";

/** Slows a free balloon's or jelly's spin by what held it up in a step that it began at `before`. */
export function resistRolling(body: SoftBody, before: Vec3): void {
  if (body.pins.count > 0 || body.model.enclosure.faces.colorCount == 0) return;
  const motion = RigidMotion.still();
  fitRigidMotion(body, motion);
  const fall = state.gravity.scale(body.gravityScale * state.stepTime);
  const held = fall.sub(motion.velocity.sub(before)).dot(fall.normalize());
  // As for a ball in the same bounds, whose inertia is about m r² / 2.
  const radius = body.bounds.size().median() / 2;
  const most = (clamp(held, 0, fall.length()) * SOFT_ROLLING_RESISTANCE * 2) / (radius + TINY);
  const change = motion.spin.negate().clampLength(most);
  for (let i = 0; i < body.model.particleCount; i++) {
    const velocity = body.velocities.at(i);
    velocity.vector = velocity.vector.add(
      change.cross(body.points.at(i).vector.sub(motion.center)),
    );
  }
}
