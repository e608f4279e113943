// Turns patches into a pair's manifolds, and hands the old impulses on. Safe on any thread.
import { scratch } from "../state/scratch";
import { rememberPoses } from "./recycle";
import { clear, greater, HUGE, lesser } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { NONE } from "../memory/list";
import { Manifold, MAX_POINTS, Pair } from "../state/pair";
import { state } from "../state/state";
import { EXPECTED_LAYERS, FACE_GIVE_SHARE, WARM_START_COSINE } from "../tuning";
import { Patch } from "./patch";

class PointImpulses {
  values: Inline<f32, typeof MAX_POINTS>;
}

/** Puts an empty manifold at the head of the pair's chain. False if the stock has run out. */
export function addManifold(pair: Pair): bool {
  const index = state.manifolds.claim();
  if (index == NONE) return false;
  const manifold = state.manifolds.at(index);
  clear(manifold);
  manifold.next = pair.manifold;
  manifold.color = NONE;
  manifold.activeIndex = NONE;
  pair.manifold = index;
  return true;
}

export function fillManifold(manifold: Manifold, pair: Pair, patch: Patch): void {
  const impulses = new PointImpulses();
  for (let i = 0; i < MAX_POINTS; i++) impulses.values.put(i, 0);
  if (manifold.normal.dot(patch.normal) < WARM_START_COSINE) manifold.forgetImpulses();
  // Each old point leaves its impulse to the nearest new one, so the pair's load is never lost.
  for (let i = 0; i < manifold.count; i++) {
    const heir = patch.count == 1 ? 0 : nearestPoint(patch, manifold.points.at(i).anchor);
    impulses.values.put(heir, impulses.values.at(heir) + manifold.impulses.at(i));
  }

  for (let i = 0; i < MAX_POINTS; i++) manifold.impulses.put(i, impulses.values.at(i));
  for (let i = 0; i < patch.count; i++) {
    manifold.points.at(i).anchor = patch.points.at(i).position;
    manifold.points.at(i).separation = patch.points.at(i).separation;
  }
  const a = state.bodies.at(pair.a);
  const b = state.bodies.at(pair.b);
  const size = lesser(a.shape.innerRadius, b.shape.innerRadius);
  manifold.size = size;
  manifold.fallShare = b.gravityScale - (a.isDynamic ? a.gravityScale : 0);
  if (manifold.color == NONE && patch.count == MAX_POINTS && a.isDynamic) {
    manifold.strain.set((EXPECTED_LAYERS * scratch.timing.sag) / (FACE_GIVE_SHARE * size), 0);
  }
  manifold.count = patch.count;
  manifold.normal = patch.normal;
  manifold.offset = patch.offset;
  rememberPoses(manifold, a, b);
  manifold.friction = sqrt(a.friction * b.friction);
  manifold.restitution = greater(a.restitution, b.restitution);
  const isTurntable = !a.isDynamic && a.angularVelocity.lengthSquared() > 0;
  manifold.hasExtras = a.hasExtras | b.hasExtras | i32(isTurntable);
  manifold.surfaceVelocity = Vec3.zero();
  manifold.rollingArm = 0;
  if (manifold.hasExtras) {
    manifold.surfaceVelocity = b.pose.rotation
      .rotate(b.surfaceVelocity)
      .sub(a.pose.rotation.rotate(a.surfaceVelocity));
    if (isTurntable) {
      // Lever arms stay as they are through a step. Without this, a rider would leave on a tangent.
      const ahead = b.velocity
        .sub(a.velocity)
        .scale(0.5 * (state.stepTime + scratch.timing.substep));
      manifold.surfaceVelocity = manifold.surfaceVelocity.sub(a.angularVelocity.cross(ahead));
    }
    manifold.rollingArm = greater(a.rollingResistance, b.rollingResistance) * size;
  }
  if (manifold.activeIndex != NONE) state.contacts.at(manifold.activeIndex).describe(manifold);
}

function nearestPoint(patch: Patch, position: Vec3): i32 {
  let nearest = 0;
  let least = HUGE;
  for (let i = 0; i < patch.count; i++) {
    const distance = patch.points.at(i).position.sub(position).lengthSquared();
    nearest = select(i, nearest, distance < least);
    least = select(distance, least, distance < least);
  }
  return nearest;
}
