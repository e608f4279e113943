// States one pass's laws as rows. They are those of the iterative passes, but all but rigid.
import { Drive, JointBlock, JointRow } from "../joints/joint-block";
import { DriveLaw, LimitLaw, lockBias, shareBallMotor } from "../joints/laws";
import { FloatWide } from "../math/float-wide";
import { addressOf, HUGE } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { ContactBlock } from "../solver/contact-block";
import { Levers, Motions } from "../solver/rows";
import { Part } from "../solver/solver-body";
import { scratch } from "../state/scratch";
import { addRows, RowLaw } from "./row-builder";

/** A row's gain over its own mass. More would turn the rounding of redundant rows into force. */
const JOINT_GAIN: f32 = 1e5;
const CONTACT_GAIN: f32 = 1e4;
/** The share of a joint's error that one substep closes. */
const JOINT_CLOSING: f32 = 0.8;

export function gatherJointRows(block: JointBlock, isRelaxing: bool): void {
  const velocities = block.ends.gather(Part.Velocity);
  const biasRate = scratch.timing.rate.times(JOINT_CLOSING);
  const unbounded = FloatWide.splat(HUGE);
  if (block.hasPoseRows) shareBallMotor(block, velocities);
  for (let i = 0; i < block.count; i++) {
    const row = block.row(i);
    const speed = row.speed(velocities);
    const gain = row.mobility.inverseOrZero().times(JOINT_GAIN).where(row.mass.positive());
    if (i < block.lockedCount) {
      const push = speed.mul(gain);
      // Starting each substep from no impulse keeps redundant rows from winding up.
      if (!isRelaxing) push.copy(push.addScaled(lockBias(row, biasRate), gain).add(row.impulse));
      addRows(
        block.ends,
        row.direction,
        row.levers,
        new RowLaw(row.impulse, push.negate(), gain, unbounded.negate(), unbounded),
      );
      continue;
    }
    const drives = block.drives(i);
    addDrive(block, row, drives.spring, DriveLaw.ofSpring(row, drives), speed, isRelaxing);
    addDrive(block, row, drives.motor, DriveLaw.ofMotor(row, drives), speed, isRelaxing);

    const limit = new LimitLaw(row, drives, scratch.timing.joint.biasRate, isRelaxing);
    const limitGain = gain.where(drives.springSettings.w.positive());
    const atLow = limit.side.positive();
    const law = new RowLaw(
      drives.limitImpulse,
      speed.addScaled(limit.bias, limit.side).mul(limitGain).negate(),
      limitGain,
      atLow.choose(limit.given, unbounded).negate(),
      atLow.choose(unbounded, limit.given),
    );
    law.total = addressOf(row.impulse);
    addRows(block.ends, row.direction, row.levers, law);
  }
}

function addDrive(
  block: JointBlock,
  row: JointRow,
  drive: Drive,
  law: DriveLaw,
  speed: FloatWide,
  isRelaxing: bool,
): void {
  const given = drive.given(isRelaxing);
  const push = law.push.sub(law.gain.mul(speed)).sub(given).where(row.mass.positive());
  const exact = new RowLaw(
    drive.impulse,
    push,
    law.gain,
    law.limit.add(given).negate(),
    law.limit.sub(given),
  );
  exact.total = addressOf(row.impulse);
  if (!isRelaxing) {
    drive.first = given;
    exact.half = addressOf(drive.first);
  }
  addRows(block.ends, row.direction, row.levers, exact);
}

export function gatherContactRows(block: ContactBlock, isRelaxing: bool): void {
  if (isRelaxing) block.updateSeparations();
  const velocities = block.ends.gather(Part.Velocity);
  const approach = velocities.linear().dot(block.normal);
  const load = FloatWide.zero();
  for (let i = 0; i < block.pointCount; i++) {
    const row = block.point(i);
    const speed = approach.add(velocities.along(row.levers));
    const gain = row.mass.times(CONTACT_GAIN);
    const gap = row.separation.max(FloatWide.zero());
    const excess = speed.addScaled(gap, scratch.timing.rate).mul(gain);
    const high = FloatWide.splat(HUGE);
    if (isRelaxing) {
      // A bounce that is due in the next substep must find its speed whole.
      high.copy(gap.positive().where(block.bouncesAt(speed)).choose(row.impulse.negate(), high));
    } else {
      const overlap = row.separation.min(FloatWide.zero());
      const push = overlap.mul(scratch.timing.contact.biasRate).max(block.pushSpeed);
      excess.copy(excess.addScaled(push, gain).add(row.impulse));
    }
    const low = row.impulse.times(isRelaxing ? -1 : -0.5);
    addRows(
      block.ends,
      block.normal,
      row.levers,
      new RowLaw(row.impulse, excess.negate(), gain, low, high),
    );
    load.copy(load.add(row.impulse));
  }
  if (isRelaxing) gatherFriction(block, velocities, load);
}

/** Coulomb's circle becomes a box, with a corner where one iterative pass would put the impulse. */
function gatherFriction(block: ContactBlock, velocities: Motions, load: FloatWide): void {
  const limit = load.mul(block.rest.friction);
  const slipFirst = block.slip(0, velocities);
  const slipSecond = block.slip(1, velocities);
  const x = block.rest.impulses.at(0).sub(slipFirst.mul(block.rest.tangentMass));
  const y = block.rest.impulses.at(1).sub(slipSecond.mul(block.rest.tangentMass));
  const spare = limit.mul(limit).sub(x.mul(x).addScaled(y, y)).max(FloatWide.zero()).times(0.5);
  const scale = FloatWide.splat(1).min(limit.div(x.mul(x).addScaled(y, y).sqrt()));
  addTangent(block, 0, slipFirst, spare.addScaled(x, x).sqrt().mul(scale));
  addTangent(block, 1, slipSecond, spare.addScaled(y, y).sqrt().mul(scale));
  if (block.pointCount == 1) return;
  const twist = block.twist;
  addBounded(
    block,
    Vec3Wide.zero(),
    twist.levers,
    twist.impulse,
    velocities.along(twist.levers),
    twist.mass,
    block.twistLimit(),
  );
}

function addTangent(block: ContactBlock, index: i32, slip: FloatWide, limit: FloatWide): void {
  const rest = block.rest;
  addBounded(
    block,
    block.tangent(index),
    rest.levers.at(index),
    rest.impulses.at(index),
    slip,
    rest.tangentMass,
    limit,
  );
}

function addBounded(
  block: ContactBlock,
  direction: Vec3Wide,
  levers: Levers,
  impulse: FloatWide,
  speed: FloatWide,
  mass: FloatWide,
  limit: FloatWide,
): void {
  const gain = mass.times(CONTACT_GAIN);
  const law = new RowLaw(
    impulse,
    speed.mul(gain).negate(),
    gain,
    limit.add(impulse).negate(),
    limit.sub(impulse),
  );
  addRows(block.ends, direction, levers, law);
}
