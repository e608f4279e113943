// Restitution. An impact that is due τ into a substep is applied at its start: the velocities jump
// by Δv and the bodies move back by Δv τ, so that they end the substep exactly where they would
// have. Impacts are taken one manifold at a time, which passes them along a row of touching balls.
import { FloatWide } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { HUGE, TINY } from "../math/scalar";
import { MAX_POINTS } from "../state/pair";
import { scratch } from "../state/scratch";
import { BOUNCE_ROUNDS } from "../tuning";
import { ContactBlock } from "./contact-block";
import { Motions } from "./rows";
import { BodyEnd, Part, TwistWide } from "./solver-body";

/** Covers rounding, so that no gap closes just after the substep that was searched. */
const HORIZON: f32 = 1.02;
/** Points that touch within this share of a substep strike together. */
const SIMULTANEOUS: f32 = 0.05;

class ImpactPoint {
  speed: FloatWide;
  /** The change of speed that Newton's law asks for. */
  wanted: FloatWide;
  impulse: FloatWide;
}

class Impact {
  /** A mask of the lanes that bounce. */
  strikes: FloatWide;
  delay: FloatWide;
  /** The fastest approach, as a positive speed. */
  speed: FloatWide;
  points: Inline<ImpactPoint, typeof MAX_POINTS>;
}

export function bounceContacts(begin: i32, end: i32): void {
  const impact = new Impact();
  for (let index = begin; index < end; index++) {
    const block = ContactBlock.at(index);
    if (!block.isBouncy || !findImpact(block, impact)) continue;
    applyImpact(block, impact);
    scratch.anyBounced = 1;
  }
}

function findImpact(block: ContactBlock, impact: Impact): bool {
  const velocities = block.ends.gather(Part.Velocity);
  const approach = velocities.linear().dot(block.normal);
  const fastest = FloatWide.zero();
  for (let i = 0; i < block.pointCount; i++) {
    const row = block.point(i);
    impact.points.at(i).speed = approach
      .add(velocities.along(row.levers))
      .where(row.mass.positive());
    fastest.copy(fastest.min(impact.points.at(i).speed));
  }
  if (block.bouncesAt(fastest).bits() == 0) return false;

  block.updateSeparations();
  const substep = FloatWide.splat(scratch.timing.substep);
  const earliest = FloatWide.splat(HUGE);
  for (let i = 0; i < block.pointCount; i++) {
    // The first root of gap + v τ + a τ² / 2.
    const speed = impact.points.at(i).speed;
    const gap = block.point(i).separation.max(FloatWide.zero());
    const arrival = speed.mul(speed).sub(block.impacts.acceleration.mul(gap).times(2)).sqrt();
    const delay = gap.times(2).div(arrival.sub(speed));
    earliest.copy(earliest.min(block.bouncesAt(speed).choose(delay, earliest)));
  }
  impact.strikes = earliest.atMost(substep.times(HORIZON));
  impact.delay = earliest.where(impact.strikes);
  impact.speed = fastest.negate();
  return impact.strikes.bits() != 0;
}

function applyImpact(block: ContactBlock, impact: Impact): void {
  const gained = block.impacts.acceleration.mul(impact.delay);
  const nearEnough = impact.speed.times(SIMULTANEOUS * scratch.timing.substep);
  for (let i = 0; i < block.pointCount; i++) {
    const point = impact.points.at(i);
    const gap = block
      .point(i)
      .separation.addScaled(point.speed.add(gained.times(0.5)), impact.delay);
    const touches = gap.atMost(nearEnough).where(impact.strikes);
    const reversed = point.speed.add(gained).mul(block.impacts.restitution.plus(1)).negate();
    point.wanted = touches.choose(reversed, FloatWide.splat(-1e6));
    point.impulse = FloatWide.zero();
  }

  const change = Motions.zero();
  const load = FloatWide.zero();
  for (let round = 0; round < (block.pointCount > 1 ? BOUNCE_ROUNDS : 1); round++) {
    for (let i = 0; i < block.pointCount; i++) {
      const row = block.point(i);
      const point = impact.points.at(i);
      const lacking = point.wanted.sub(change.along(row.levers).addScaled(load, block.mobility));
      const step = lacking.mul(row.mass).max(point.impulse.negate());
      point.impulse = point.impulse.add(step);
      load.copy(load.add(step));
      change.turn(row.levers, step);
    }
  }
  change.push(block.ends, block.normal.scale(load));
  addFriction(block, impact, change, load);
  block.tally(load);
  block.impacts.impactSpeed = block.impacts.impactSpeed.max(impact.speed.where(impact.strikes));

  applyChange(block.ends.a, change.a, impact);
  applyChange(block.ends.b, change.b, impact);
  block.updateSeparations();
}

/** Friction comes after the normal impulse, so that it can only take energy away. */
function addFriction(block: ContactBlock, impact: Impact, change: Motions, load: FloatWide): void {
  const before = block.ends.gather(Part.Velocity);
  const after = before.addScaled(change, FloatWide.splat(1));
  const x = block.slip(0, after);
  const y = block.slip(1, after);
  const slip = x.mul(x).addScaled(y, y).sqrt().plus(TINY);
  const scale = block.rest.tangentMass
    .min(load.mul(block.rest.friction).div(slip))
    .where(impact.strikes)
    .negate();
  change.turn(block.rest.levers.at(0), x.mul(scale));
  change.turn(block.rest.levers.at(1), y.mul(scale));
  change.push(block.ends, block.alongTangents(x, y).scale(scale));
}

function applyChange(end: BodyEnd, change: TwistWide, impact: Impact): void {
  const back = impact.delay.negate();
  end.add(Part.Velocity, change, FloatWide.splat(1));
  // An impact happens once, so it must not become part of the next kick.
  end.add(Part.Before, change, FloatWide.splat(1));
  end.add(Part.Shift, change, back);
  const spin = end.read.gatherResponse().unwhiten.apply(change.angular);
  end.write.scatterTurn(QuatWide.turn(spin.scale(back)).mul(end.read.gatherTurn()));
}
