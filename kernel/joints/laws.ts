// What motors, springs and limits ask of a driven row. Both solvers read them from here.
import { Motions } from "../solver/rows";
import { FloatWide } from "../math/float-wide";
import { HUGE, TINY } from "../math/scalar";
import { scratch } from "../state/scratch";
import { MAX_JOINT_SPEED, MOTOR_GAIN, SERVO_GAIN, SERVO_RATE } from "../tuning";
import { Drives, JointBlock, JointRow, RowValues } from "./joint-block";

/** The impulse of half a substep is `push − gain · v`, within ±limit, for the speed v that results. */
export class DriveLaw {
  constructor(
    public push: FloatWide,
    public gain: FloatWide,
    public limit: FloatWide,
  ) {}

  static ofMotor(row: JointRow, drives: Drives): DriveLaw {
    const settings = drives.motorSettings;
    const isServo = settings.w.positive();
    const limit = settings.vector.z.mul(drives.motorShare).times(0.5 * scratch.timing.substep);
    // No faster than half its force can stop it from, so that it does not overshoot.
    const error = settings.vector.y.sub(row.position);
    const stoppable = settings.vector.z.mul(error.abs()).div(row.mass).sqrt();
    const approach = error
      .mul(scratch.timing.rate)
      .times(SERVO_RATE * scratch.timing.share)
      .limit(settings.vector.x.min(stoppable));
    const gain = row.mass.mul(
      isServo.choose(FloatWide.splat(SERVO_GAIN), FloatWide.splat(MOTOR_GAIN)),
    );
    // A strong motor would force a limit, so it stops there by itself.
    const wanted = isServo.choose(approach, settings.vector.x);
    const least = row.low
      .sub(row.position)
      .mul(scratch.timing.rate)
      .times(0.5)
      .min(FloatWide.zero());
    const most = drives.high
      .sub(row.position)
      .mul(scratch.timing.rate)
      .times(0.5)
      .max(FloatWide.zero());
    const speed = drives.springSettings.w.positive().choose(wanted.max(least).min(most), wanted);
    return new DriveLaw(gain.mul(speed), gain, limit);
  }

  /** A soft spring is explicit, and keeps its energy. A stiff one turns implicit to stay stable. */
  static ofSpring(row: JointRow, drives: Drives): DriveLaw {
    const substep = scratch.timing.substep;
    const settings = drives.springSettings.vector;
    const scale = drives.isTuned
      .positive()
      .choose(row.mass, FloatWide.splat(1))
      .times(0.5 * substep);
    const stiffness = settings.x.mul(scale);
    const implicit = FloatWide.splat(1).min(stiffness.times(2 * substep).div(row.mass));
    const gain = settings.y.mul(scale).addScaled(stiffness, implicit.times(substep));
    return new DriveLaw(stiffness.mul(settings.z.sub(row.position)), gain, FloatWide.splat(HUGE));
  }
}

/** A limit is a contact on the nearer of its two ends. Everything here is measured away from it. */
export class LimitLaw {
  /** 1 at the low end and −1 at the high. */
  side: FloatWide;
  gap: FloatWide;
  /** The speed to add to the row's own before it is judged. */
  bias: FloatWide;
  /** The most impulse that this pass can take back. */
  given: FloatWide;

  constructor(row: JointRow, drives: Drives, biasRate: FloatWide, isRelaxing: bool) {
    const toLow = row.position.sub(row.low);
    const toHigh = drives.high.sub(row.position);
    // While it pushes it keeps to that end, so that its impulse never has the wrong sign.
    const pushing = drives.limitImpulse.abs().positive();
    this.side = FloatWide.splat(1).withSignOf(
      pushing.choose(drives.limitImpulse, toHigh.sub(toLow)),
    );
    this.gap = this.side.positive().choose(toLow, toHigh);
    this.bias = this.gap.max(FloatWide.zero()).mul(scratch.timing.rate);
    this.given = drives.limitImpulse.abs();
    if (!isRelaxing) {
      const push = this.gap
        .min(FloatWide.zero())
        .mul(biasRate)
        .max(FloatWide.splat(-MAX_JOINT_SPEED));
      this.bias = this.bias.add(push).addScaled(row.curvature, this.side);
      this.given = this.given.times(0.5);
    }
  }
}

/** The speed to add to a locked row's own before the drift, so that the drift closes its error. */
export function lockBias(row: JointRow, biasRate: FloatWide): FloatWide {
  return row.position
    .sub(row.low)
    .mul(biasRate)
    .limit(FloatWide.splat(MAX_JOINT_SPEED))
    .add(row.curvature);
}

/** A ball joint's motor is three rows under one limit, which they share as they need it. */
export function shareBallMotor(block: JointBlock, velocities: Motions): void {
  const first = block.count - 3;
  const needs = new RowValues();
  const mass = block
    .row(first)
    .mass.min(block.row(first + 1).mass)
    .min(block.row(first + 2).mass);
  const total = FloatWide.zero();
  for (let i = 0; i < 3; i++) {
    const row = block.row(first + i);
    const law = DriveLaw.ofMotor(row, block.drives(first + i));
    const lacking = law.push.mul(law.gain.inverseOrZero()).sub(row.speed(velocities));
    const need = block.drives(first + i).motor.impulse.addScaled(lacking, mass);
    needs.at(i).copy(need.mul(need));
    total.copy(total.add(needs.at(i)));
  }
  const limit = block
    .drives(first)
    .motorSettings.vector.z.min(FloatWide.splat(1e18))
    .times(scratch.timing.substep);
  const spare = limit.mul(limit).sub(total).max(FloatWide.zero());
  const whole = total.add(spare).plus(TINY);
  for (let i = 0; i < 3; i++)
    block.drives(first + i).motorShare = needs
      .at(i)
      .add(spare.times(1 / 3))
      .div(whole)
      .sqrt();
}
