// Free rotation, split into parts that can each be done exactly (Touma and Wisdom; Dullweber and
// others): a turn about the angular momentum, and turns about the body's own axes. It keeps the
// momentum, and for a body with two equal moments it is the true motion.
import { FloatWide } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { BodyBlock } from "./solver-body";

/** Four bodies that turn freely for a substep. */
export class Rotor {
  constructor(
    public turn: QuatWide,
    public spin: Vec3Wide,
    public whitened: Vec3Wide,
  ) {}

  advance(block: BodyBlock, time: FloatWide): void {
    const tumbles = block.gyroscopic.lengthSquared().positive();
    const plain = QuatWide.turn(this.spin.scale(time)).mul(this.turn);
    if (tumbles.bits() != 0) {
      const top = new Top(this.turn.mul(block.axes), this.spin, block);
      const isDriven = block.torque.lengthSquared().positive().bits() != 0;
      if (isDriven) top.correctTorque(block);
      const aboutMomentum = QuatWide.turn(top.axes.rotate(top.momentum).scale(time));
      const rates = block.gyroscopic.scale(time);
      top.turnAbout(0, rates.x.times(0.5));
      top.turnAbout(1, rates.y.times(0.5));
      top.turnAbout(2, rates.z);
      top.turnAbout(1, rates.y.times(0.5));
      top.turnAbout(0, rates.x.times(0.5));
      top.axes = aboutMomentum.mul(top.axes).normalize();
      if (isDriven) top.correctTorque(block);

      const spin = top.axes.rotate(top.momentum.add(top.momentum.mul(block.gyroscopic)));
      this.whitened = this.whitened.add(block.whiten.apply(spin.sub(this.spin)).where(tumbles));
      assign(plain, plain.replace(tumbles, top.axes.mul(block.axes.inverse())));
    }
    this.turn = plain;
  }
}

/** The principal axes, and the angular momentum along them over the middle moment. */
class Top {
  momentum: Vec3Wide;

  constructor(
    public axes: QuatWide,
    spin: Vec3Wide,
    block: BodyBlock,
  ) {
    this.momentum = axes.unrotate(spin).mul(block.inertia);
  }

  /** The kicks apply a torque through the inertia that the step began with, not the present one. */
  correctTorque(block: BodyBlock): void {
    const first = block.axes.unrotate(block.torque);
    const applied = this.axes.unrotate(block.axes.rotate(first.add(first.mul(block.gyroscopic))));
    this.momentum = this.momentum.add(
      this.axes.unrotate(block.torque).sub(applied.mul(block.inertia)),
    );
  }

  turnAbout(axis: i32, rate: FloatWide): void {
    if (rate.abs().positive().bits() == 0) return;
    const unit = Vec3Wide.splat(Vec3.axis(axis));
    const turn = QuatWide.turn(unit.scale(this.momentum.dot(unit).mul(rate)));
    this.momentum = turn.unrotate(this.momentum);
    this.axes = this.axes.mul(turn);
  }
}
