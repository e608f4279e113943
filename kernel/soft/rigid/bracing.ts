// The soft substeps know nothing of joints and rigid contacts. A light post would follow a heavy
// hammock and be snatched back in every step, and so would a tray under a pile. Such a body takes
// on the mass whose weight it passes on.

import { clamp, lesser, square } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { NONE } from "../../memory/list";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { Obstacle } from "./obstacle";
import { MOST_BRACING, USUAL_GRAVITY, WELDED_BRACING } from "./tuning";

export function brace(obstacle: Obstacle): void {
  const body = obstacle.body;
  if (body.jointCount == 0)
    obstacle.bracing = lesser(1 + massOn(obstacle.id) / body.mass, MOST_BRACING);
  else if (isWelded(obstacle.id)) obstacle.bracing = WELDED_BRACING;
  else {
    obstacle.bracing = clamp(weightsHeld(obstacle), 1, MOST_BRACING);
    // It may yet be free to move, and must not be given more than its own mass can take.
    obstacle.trust = 1 / obstacle.bracing;
  }
  obstacle.inverseMass = obstacle.inverseMass.scale(1 / obstacle.bracing);
  obstacle.unwhiten = obstacle.unwhiten.scaleColumns(Vec3.splat(1 / sqrt(obstacle.bracing)));
}

/** Whether a fixed joint holds it to a body that nothing can move. */
function isWelded(id: i32): bool {
  const graph = state.jointGraph;
  for (let end = graph.first(id); end != NONE; end = graph.next(end)) {
    const joint = state.joints.at(end >> 1);
    const other = state.bodies.at(joint.a == id ? joint.b : joint.a);
    if (popcnt(joint.lockedAxes) >= 6 && !other.isDynamic) return true;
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

/** Of the dynamic bodies that lean on it. A blow counts for no more than the body that gave it. */
function massOn(id: i32): f32 {
  const graph = state.pairGraph;
  let mass: f32 = 0;
  for (let end = graph.first(id); end != NONE; end = graph.next(end)) {
    const pair = state.pairs.at(end >> 1);
    const other = state.bodies.at(pair.a == id ? pair.b : pair.a);
    if (!other.isDynamic) continue;
    let impulse: f32 = 0;
    for (let index = pair.manifold; index != NONE; index = state.manifolds.at(index).next) {
      const manifold = state.manifolds.at(index);
      for (let i = 0; i < manifold.count; i++) impulse += manifold.impulses.at(i);
    }
    mass += lesser(impulse / (scratch.timing.substep * USUAL_GRAVITY), other.mass);
  }
  return mass;
}
