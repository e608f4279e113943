// The soft substeps do not solve rigid contacts, so a jelly would press a light tray through the floor.
// A body that stands on the ground therefore neither sinks nor tips in them. The next rigid solve
// learns of the force, and lifts or tips the body if that is enough.
import { Mat3 } from "../../math/mat3";
import { clamp, greater } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { NONE } from "../../memory/list";
import { state } from "../../state/state";
import { addOuter } from "../inertia";
import { Obstacle } from "./obstacle";
import { FIRM_POINTS, pressedPoints } from "./riders";
import {
  ANCHORED_BRACING,
  FOOTING_BRACING,
  FOOTING_COSINE,
  GROUNDED_TRUST,
  LANDING_SPEED,
  USUAL_GRAVITY,
} from "./tuning";

export function findFooting(obstacle: Obstacle): void {
  if (obstacle.hasSoughtFooting || !obstacle.isDynamic || obstacle.body.jointCount > 0) return;
  obstacle.hasSoughtFooting = 1;
  const graph = state.pairGraph;
  for (let end = graph.first(obstacle.id); end != NONE; end = graph.next(end)) {
    const pair = state.pairs.at(end >> 1);
    const isFirst = pair.a == obstacle.id;
    const points = pressedPoints(pair);
    if (points == 0 || state.bodies.at(isFirst ? pair.b : pair.a).isDynamic) continue;
    const manifold = state.manifolds.at(pair.manifold);
    const up = manifold.normal.scale(isFirst ? -1 : 1);
    if (up.dot(state.gravity) >= -FOOTING_COSINE * state.gravity.length()) continue;
    // A rug must be able to stop what is falling on it, and to lift it.
    const lift = obstacle.move.expected.dot(up);
    const rise = obstacle.move.whole.sub(obstacle.move.bow).dot(up) / state.stepTime;
    if (lift > 0 || (lift == 0 && rise < -LANDING_SPEED)) return;
    obstacle.footing = up;
    if (points >= FIRM_POINTS) standFirm(obstacle, manifold.friction);
    return;
  }
}

function standFirm(obstacle: Obstacle, friction: f32): void {
  const up = obstacle.footing;
  const yawing = obstacle.inverseInertia.apply(up).dot(up);
  obstacle.inverseInertia = new Mat3(Vec3.zero(), Vec3.zero(), Vec3.zero());
  addOuter(obstacle.inverseInertia, up, yawing, 0);
  // The harder it is pressed to rough ground, the harder it is to drag.
  const load = -obstacle.move.expected.dot(up) / (USUAL_GRAVITY * obstacle.mass);
  const bracing = clamp(FOOTING_BRACING * friction * load, 1, ANCHORED_BRACING);
  obstacle.trust = greater(obstacle.trust / bracing, GROUNDED_TRUST);
  obstacle.mass *= bracing;
  obstacle.inverseMass = obstacle.inverseMass.scale(1 / bracing);
  obstacle.inverseInertia = obstacle.inverseInertia.scaleColumns(Vec3.splat(1 / bracing));
}
