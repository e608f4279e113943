// Whether a pair's manifolds can serve for longer. Slack counts every jiggle as travel; this looks
// at how far the bodies really are from the poses that the manifolds were made in.
import { Quat } from "../math/quat";
import { lesser } from "../math/scalar";
import { Body } from "../state/body";
import { Manifold, MAX_POINTS } from "../state/pair";
import { STACK_LEAN } from "../tuning";

export function rememberPoses(manifold: Manifold, a: Body, b: Body): void {
  manifold.rotationA = a.pose.rotation;
  manifold.rotationB = b.pose.rotation;
}

/** What is left of `tolerance`. */
export function remainingSlack(manifold: Manifold, a: Body, b: Body, tolerance: f32): f32 {
  const turnA = a.pose.rotation.mul(manifold.rotationA.inverse());
  const angleA = angleOf(turnA);
  const angleB = angleOf(b.pose.rotation.mul(manifold.rotationB.inverse()));
  const offset = b.center.sub(a.center);
  if (manifold.count < MAX_POINTS || manifold.next >= 0 || !a.isDynamic) {
    const swing = angleA * a.turnRadius + angleB * b.turnRadius;
    return tolerance - offset.sub(manifold.offset).length() - swing;
  }
  // Faces that lie on each other keep their lever arms through a slight lean. Contacts give a
  // little, so a slender stack would otherwise buckle where a rigid one stands.
  const moved = turnA.unrotate(offset).sub(manifold.offset);
  const lift = moved.dot(manifold.normal);
  const slid = moved.reject(manifold.normal).length() + (lift > 0 ? lift : 0);
  return lesser(
    tolerance - slid,
    (STACK_LEAN - max(angleA, angleB)) * (a.turnRadius + b.turnRadius),
  );
}

function angleOf(turn: Quat): f32 {
  return 2 * turn.vector.length();
}
