// One Gauss-Seidel pass over contacts comes before each drift, and one after.
//
// An impulse λ is that of a whole substep, and half of it comes with each kick. So the first pass,
// which also pushes overlapping bodies apart, can take back only λ / 2. The second can take back
// all of it, and with it the speed of that push. Friction waits for the second pass: its kicks
// hold it in between, and stacks stand better when it does not answer the push.
import { DEEP_SHARE, LANDING_ROUNDS, LANDING_SPEED } from "../tuning";
import { resistRolling } from "./contact-extras";
import { FloatWide } from "../math/float-wide";
import { TINY } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { scratch } from "../state/scratch";
import { ContactBlock, PointColumns, PointRow } from "./contact-block";
import { Motions } from "./rows";
import { Part } from "./solver-body";

/** Adds last step's impulses to the bodies' kicks. */
export function warmStart(block: ContactBlock): void {
  const kicks = block.ends.gather(Part.Kick);
  const load = FloatWide.zero();
  for (let i = 0; i < block.pointCount; i++) {
    kicks.turn(block.point(i).levers, block.point(i).impulse);
    load.copy(load.add(block.point(i).impulse));
  }
  if (block.pointCount > 1) kicks.turn(block.twist.levers, block.twist.impulse);
  kicks.turn(block.rest.levers.at(0), block.rest.impulses.at(0));
  kicks.turn(block.rest.levers.at(1), block.rest.impulses.at(1));
  if (block.hasExtras) block.extras.turn(kicks, block.extras.rollingImpulse);
  kicks.push(block.ends, block.frictionImpulse().addScaled(block.normal, load));
  block.ends.scatter(Part.Kick, kicks);
}

/** An open gap may close within the substep, and no sooner. Overlap meets a damped spring. */
export function solveContacts(begin: i32, end: i32): void {
  const kept = new PointColumns();
  for (let index = begin; index < end; index++) {
    const block = ContactBlock.at(index);
    const pass = new ContactPass(block);
    for (let i = 0; i < block.pointCount; i++) {
      const row = block.point(i);
      kept.values.put(i, row.impulse.times(0.5));
      pass.takeBack(row, pass.excessAt(row).min(kept.values.at(i)));
    }
    const lands = pass.landings();
    for (let round = 0; lands.bits() != 0 && round < LANDING_ROUNDS; round++) {
      for (let i = 0; i < block.pointCount; i++) {
        const row = block.point(i);
        pass.takeBack(
          row,
          pass
            .excessAt(row)
            .min(row.impulse.sub(kept.values.at(i)))
            .where(lands),
        );
      }
    }
    pass.finish(block.normal.scale(pass.added));
  }
}

export function relaxContacts(begin: i32, end: i32): void {
  for (let index = begin; index < end; index++) {
    const block = ContactBlock.at(index);
    block.updateSeparations();
    const pass = new ContactPass(block);
    const pending = FloatWide.splat(1).positive();
    for (let round = 0; pending.bits() != 0 && round <= LANDING_ROUNDS; round++) {
      for (let i = 0; i < block.pointCount; i++)
        pass.takeBack(block.point(i), pass.surplusAt(block.point(i)).where(pending));
      if (round == 0) pending.copy(pass.landings());
    }
    const load = FloatWide.zero();
    for (let i = 0; i < block.pointCount; i++) {
      const row = block.point(i);
      pass.holdIfDeep(row);
      load.copy(load.add(row.impulse));
    }
    block.tally(load);
    if (block.hasExtras) {
      // Copies, so that the common case keeps its own in registers.
      const velocities = pass.velocities.clone();
      resistRolling(block.extras, velocities, load.clone());
      pass.velocities = velocities;
    }
    if (block.pointCount > 1) pass.resistTwist(block.twistLimit());
    pass.finish(pass.resistSlip(load.mul(block.rest.friction)).addScaled(block.normal, pass.added));
  }
}

/** One pass over one block. The linear velocities are changed once, at the end. */
class ContactPass {
  velocities: Motions;
  approach: FloatWide;
  /** What this pass has added along the normal. */
  added: FloatWide;

  constructor(public block: Ref<ContactBlock>) {
    this.velocities = block.ends.gather(Part.Velocity);
    this.approach = this.velocities.linear().dot(block.normal);
    this.added = FloatWide.zero();
  }

  speedAt(row: PointRow): FloatWide {
    return this.approach
      .addScaled(this.added, this.block.mobility)
      .add(this.velocities.along(row.levers));
  }

  /** How much too hard a point pushes, before the drift. */
  excessAt(row: PointRow): FloatWide {
    const soft = scratch.timing.contact;
    const open = row.separation.positive();
    const push = row.separation.mul(soft.biasRate).max(this.block.pushSpeed);
    const bias = open.choose(row.separation.mul(scratch.timing.rate), push);
    const mass = open.choose(row.mass, row.mass.mul(soft.massScale));
    return row.impulse
      .mul(soft.impulseScale)
      .unless(open)
      .addScaled(this.speedAt(row).add(bias), mass);
  }

  /** The same after the drift, and no more than it has. */
  surplusAt(row: PointRow): FloatWide {
    const speed = this.speedAt(row);
    const gap = row.separation.max(FloatWide.zero());
    const excess = speed.addScaled(gap, scratch.timing.rate).mul(row.mass).min(row.impulse);
    if (this.block.isBouncy) {
      // A bounce that is due in the next substep must find its speed whole.
      excess.copy(gap.positive().where(this.block.bouncesAt(speed)).choose(row.impulse, excess));
    }
    return excess;
  }

  /** A mask of the lanes in which a face has just landed. One round would leave it spinning. */
  landings(): FloatWide {
    const lands = FloatWide.zero();
    if (this.block.pointCount > 1) {
      const isHard = this.added
        .abs()
        .mul(this.block.mobility)
        .above(FloatWide.splat(LANDING_SPEED));
      lands.copy(isHard.where(this.block.point(1).mass.positive()));
    }
    return lands;
  }

  takeBack(row: PointRow, excess: FloatWide): void {
    row.impulse = row.impulse.sub(excess);
    this.added = this.added.sub(excess);
    this.velocities.turnBack(row.levers, excess);
  }

  /** A push that has passed down a chain of overlapping bodies is more than one contact gave. */
  holdIfDeep(row: PointRow): void {
    const isDeep = this.block.rest.size.times(-DEEP_SHARE).above(row.separation);
    if (isDeep.bits() == 0) return;
    const parting = this.speedAt(row).max(FloatWide.zero()).min(this.block.pushSpeed.negate());
    const hold = parting.mul(row.mass).where(isDeep);
    this.added = this.added.sub(hold);
    this.velocities.turnBack(row.levers, hold);
  }

  resistTwist(limit: FloatWide): void {
    const row = this.block.twist;
    const total = row.impulse.sub(this.velocities.along(row.levers).mul(row.mass)).limit(limit);
    this.velocities.turn(row.levers, total.sub(row.impulse));
    row.impulse = total;
  }

  /** Friction opposes slip, within Coulomb's circle: P ← P − m v, |P| ≤ μ λ. Gives P's change. */
  resistSlip(limit: FloatWide): Vec3Wide {
    const block = this.block;
    const rest = block.rest;
    const first = rest.impulses.at(0);
    const second = rest.impulses.at(1);
    const x = first.sub(block.slip(0, this.velocities).mul(rest.tangentMass));
    const y = second.sub(block.slip(1, this.velocities).mul(rest.tangentMass));
    const share = FloatWide.splat(1).min(limit.div(x.mul(x).addScaled(y, y).sqrt().plus(TINY)));
    const changeFirst = x.mul(share).sub(first);
    const changeSecond = y.mul(share).sub(second);
    first.copy(x.mul(share));
    second.copy(y.mul(share));
    this.velocities.turn(rest.levers.at(0), changeFirst);
    this.velocities.turn(rest.levers.at(1), changeSecond);
    return block.alongTangents(changeFirst, changeSecond);
  }

  finish(impulse: Vec3Wide): void {
    this.velocities.push(this.block.ends, impulse);
    this.block.ends.scatter(Part.Velocity, this.velocities);
  }
}
