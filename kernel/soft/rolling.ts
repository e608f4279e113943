// A ball of facets would rock from one to the next for minutes. Rolling resistance stops it.
import { TINY } from "../math/scalar";
import { RigidMotion } from "./damping";
import { SoftBody } from "./records";
import { SOFT_ROLLING_RESISTANCE } from "./tuning";

/** Slows a free balloon's or jelly's spin. What held it up in this step gave it the speed `held`. */
export function resistRolling(body: SoftBody, motion: RigidMotion, held: f32): void {
  if (body.model.enclosure.faces.colorCount == 0) return;
  // As for a ball in the same bounds, whose inertia is about m r² / 2.
  const radius = body.bounds.size().median() / 2;
  const most = (held * SOFT_ROLLING_RESISTANCE * 2) / (radius + TINY);
  const change = motion.spin.negate().clampLength(most);
  for (let i = 0; i < body.model.particleCount; i++) {
    const velocity = body.velocities.at(i);
    velocity.vector = velocity.vector.add(
      change.cross(body.points.at(i).vector.sub(motion.center)),
    );
  }
}
