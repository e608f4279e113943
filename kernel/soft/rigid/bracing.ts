// The soft substeps do not solve joints. A light post would follow a heavy hammock and be snatched
// back in every step, so it seems heavy in the directions in which it is held.
import { Mat3 } from "../../math/mat3";
import { clamp, square } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { NONE } from "../../memory/list";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { addBodyInertia, addOuter, invertInertia, traceOf } from "../inertia";
import { Obstacle } from "./obstacle";
import { ANCHORED_BRACING, ANCHORED_TRUST, MOST_BRACING, USUAL_GRAVITY } from "./tuning";

export function brace(obstacle: Obstacle): void {
  let bracing = ANCHORED_BRACING;
  obstacle.trust = ANCHORED_TRUST;
  if (!turnAboutAnchor(obstacle)) {
    bracing = clamp(weightsHeld(obstacle), 1, MOST_BRACING);
    // It may yet be free to move, and must not be given more than its own mass can take.
    obstacle.trust = 1 / bracing;
    obstacle.inverseInertia = obstacle.inverseInertia.scaleColumns(Vec3.splat(1 / bracing));
  }
  obstacle.mass *= bracing;
  obstacle.inverseMass = obstacle.inverseMass.scale(1 / bracing);
}

/** If a joint holds a point of it to a body that nothing can move, leaves it only that joint's turns. */
function turnAboutAnchor(obstacle: Obstacle): bool {
  const graph = state.jointGraph;
  const body = obstacle.body;
  for (let end = graph.first(obstacle.id); end != NONE; end = graph.next(end)) {
    const joint = state.joints.at(end >> 1);
    const isFirst = joint.a == obstacle.id;
    if (!joint.isPinned || state.bodies.at(isFirst ? joint.b : joint.a).isDynamic) continue;
    obstacle.pivot = body.pose.rotation.rotate(isFirst ? joint.armA : joint.armB);
    const inertia = new Mat3(Vec3.zero(), Vec3.zero(), Vec3.zero());
    addBodyInertia(inertia, body, obstacle.pivot);
    // A pull swings a light roller back and forth faster than the substeps could follow.
    const pull = obstacle.move.expected.length() * body.outerRadius * square(scratch.soft.substep);
    addOuter(inertia, Vec3.zero(), 0, pull);
    const held = ANCHORED_BRACING * traceOf(inertia);
    const axes = state.bodies.at(joint.a).pose.rotation.mul(joint.frameA.rotation).matrix();
    for (let i = 0; i < 3; i++) {
      if ((joint.lockedAxes >> (3 + i)) & 1) addOuter(inertia, axes.column(i), held, 0);
      if (body.freeTurns.component(i) == 0) addOuter(inertia, Vec3.axis(i), held, 0);
    }
    invertInertia(inertia, obstacle.inverseInertia);
    return true;
  }
  return false;
}

/** The force that kept it from its free path in the rigid solve, over its own weight. */
function weightsHeld(obstacle: Obstacle): f32 {
  const held = obstacle.move.bow
    .scale(2 / square(state.stepTime))
    .addScaled(state.gravity, -obstacle.body.gravityScale)
    .addScaled(obstacle.move.expected, -1 / obstacle.body.mass);
  return held.length() / USUAL_GRAVITY;
}
