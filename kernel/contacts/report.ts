// Contact events. A manifold is made ahead of time, so having one is not yet touching.
import { isEnlisted } from "../solver/refinement";
import { greater, HUGE, lesser, TINY } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { NONE } from "../memory/list";
import { EventType, isWanted, report } from "../state/events";
import { Manifold, Pair, PairFlag } from "../state/pair";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { MIN_HIT_SPEED, TOUCH_DISTANCE, TOUCH_SHARE } from "../tuning";

export function wantsContactEvents(): bool {
  return (
    isWanted(EventType.ContactBegin) || isWanted(EventType.ContactEnd) || isWanted(EventType.Hit)
  );
}

export function setTouching(pair: Pair, touching: bool): void {
  if (pair.has(PairFlag.Touching) == touching) return;
  pair.flags ^= PairFlag.Touching;
  const sensing = touching ? EventType.SensorEnter : EventType.SensorExit;
  if (state.bodies.at(pair.a).isSensor) report(sensing, pair.a, pair.b);
  else if (state.bodies.at(pair.b).isSensor) report(sensing, pair.b, pair.a);
  else report(touching ? EventType.ContactBegin : EventType.ContactEnd, pair.a, pair.b);
}

/** After the solver, while the bodies still have the velocities that they came in with. */
export function reportContacts(): void {
  for (let i = 0; i < state.awakePairs.length; i++) {
    const pair = state.pairs.at(state.awakePairs.at(i));
    if (pair.manifold == NONE && !pair.has(PairFlag.Touching)) continue;
    const a = state.bodies.at(pair.a);
    const b = state.bodies.at(pair.b);
    if (a.isSensor | b.isSensor || !isEnlisted(pair.b)) continue;

    let gap = HUGE;
    let impulse: f32 = 0;
    let hardest = NONE;
    for (let index = pair.manifold; index != NONE; index = state.manifolds.at(index).next) {
      const manifold = state.manifolds.at(index);
      for (let k = 0; k < manifold.count; k++) gap = lesser(gap, manifold.points.at(k).separation);
      if (hardest == NONE || manifold.stepImpulse > state.manifolds.at(hardest).stepImpulse)
        hardest = index;
      impulse += manifold.stepImpulse;
    }
    const near = lesser(
      TOUCH_DISTANCE,
      TOUCH_SHARE * lesser(a.shape.innerRadius, b.shape.innerRadius),
    );
    setTouching(pair, impulse > 0 || gap < (pair.has(PairFlag.Touching) ? 2 * near : 0));
    const wasHit = pair.has(PairFlag.Hit);
    pair.flags &= ~PairFlag.Hit;
    // An impact that straddles two steps is one hit.
    if (impulse > 0 && !wasHit && isWanted(EventType.Hit))
      reportHit(pair, state.manifolds.at(hardest), impulse);
  }
}

function reportHit(pair: Pair, manifold: Manifold, impulse: f32): void {
  const a = state.bodies.at(pair.a);
  const b = state.bodies.at(pair.b);
  const sum = Vec3.zero();
  let weights = TINY;
  let speed = manifold.bounceSpeed;
  let least = HUGE;
  for (let i = 0; i < manifold.count; i++) least = lesser(least, manifold.points.at(i).separation);
  for (let i = 0; i < manifold.count; i++) {
    const point = manifold.points.at(i);
    if (point.separation > least + TOUCH_DISTANCE) continue;
    const velocityA = a.velocity.add(a.angularVelocity.cross(point.anchor.add(manifold.offset)));
    const velocityB = b.velocity.add(b.angularVelocity.cross(point.anchor));
    speed = greater(speed, velocityA.sub(velocityB).dot(manifold.normal));
    sum.copy(sum.add(point.anchor));
    weights += 1;
  }
  if (speed < MIN_HIT_SPEED) return;

  pair.flags |= PairFlag.Hit;
  report(EventType.Hit, pair.a, pair.b);
  const event = scratch.events.at(scratch.events.length - 1);
  // The offset is that at the moment of touching, and `a` is the body that may be still.
  event.point = a.center.add(manifold.offset).addScaled(sum, 1 / weights);
  event.normal = manifold.normal;
  event.impulse = impulse;
  event.speed = speed;
}
