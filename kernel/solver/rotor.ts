// Free rotation, split into parts that can each be done exactly (Touma and Wisdom; Dullweber and
// others): a turn about the angular momentum, and turns about the body's own axes. It keeps the
// momentum, and for a body with two equal moments it is the true motion.
import { FloatWide } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { Vec3Wide } from "../math/vec3-wide";
import { BodyBlock, BodyLanes } from "./solver-body";

/** Four bodies that turn freely for a substep. */
export class Rotor {
  constructor(
    public turn: QuatWide,
    public spin: Vec3Wide,
    public whitened: Vec3Wide,
  ) {}

  advance(block: BodyBlock, lanes: BodyLanes, time: FloatWide): void {
    const tumbles = block.gyroscopic.lengthSquared().positive();
    const turn = QuatWide.turn(this.spin.scale(time)).mul(this.turn);
    if (tumbles.bits() != 0) {
      const top = new Top(this.turn.mul(block.axes).normalize(), this.spin, block);
      const isDriven = block.torque.lengthSquared().positive().bits() != 0;
      if (isDriven) top.correctTorque(block);
      top.advance(block, time);
      if (isDriven) top.correctTorque(block);

      // Only the change is whitened, so that the whitening's rounding cannot pile up.
      const spin = top.axes.rotate(top.momentum.addProduct(top.momentum, block.gyroscopic));
      this.whitened = this.whitened.add(block.whiten.apply(spin.sub(this.spin)).where(tumbles));
      const follows = block.follows.positive().where(tumbles);
      if (follows.bits() != 0) {
        followInertia(block, lanes, top.axes, follows);
        this.whitened = this.whitened.replace(follows, block.whiten.apply(spin));
      }
      assign(turn, turn.replace(tumbles, top.axes.mul(block.axes.inverse())));
    }
    this.turn = turn;
  }
}

/**
 * A joint or a bounce that met the inertia of the step's start would feed a spinning body energy.
 * The symmetric root turns the least, so the body's contacts can keep their levers.
 */
function followInertia(
  block: BodyBlock,
  lanes: BodyLanes,
  axes: QuatWide,
  follows: FloatWide,
): void {
  const directions = axes.matrix();
  block.whiten = block.whiten.replace(follows, directions.stretch(block.roots));
  block.unwhiten = block.unwhiten.replace(follows, directions.stretch(block.roots.inverseOrZero()));
  lanes.scatterResponse(block.unwhiten, block.inverseMass);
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

  advance(block: BodyBlock, time: FloatWide): void {
    const aboutMomentum = QuatWide.turn(this.momentum.scale(time));
    this.axes = this.axes.mul(aboutMomentum);
    const rates = block.gyroscopic.scale(time);
    const m = this.momentum;
    const q = this.axes.vector;
    this.turnAbout(rates.x.times(0.5), m.x, m.y, m.z, q.x, q.y, q.z);
    this.turnAbout(rates.y.times(0.5), m.y, m.z, m.x, q.y, q.z, q.x);
    this.turnAbout(rates.z, m.z, m.x, m.y, q.z, q.x, q.y);
    this.turnAbout(rates.y.times(0.5), m.y, m.z, m.x, q.y, q.z, q.x);
    this.turnAbout(rates.x.times(0.5), m.x, m.y, m.z, q.x, q.y, q.z);
    this.axes = this.axes.normalize();
  }

  /** About one axis, given first of the momentum's parts and of the rotation's. */
  turnAbout(
    rate: FloatWide,
    along: FloatWide,
    u: FloatWide,
    v: FloatWide,
    i: FloatWide,
    j: FloatWide,
    k: FloatWide,
  ): void {
    const angle = along.mul(rate);
    const tangent = QuatWide.halfTangentFactor(angle.mul(angle)).mul(angle);
    const sine = tangent.add(tangent).div(tangent.mul(tangent).plus(1));
    // Three shears make a rotation.
    u.copy(u.addScaled(v, tangent));
    v.copy(v.sub(u.mul(sine)));
    u.copy(u.addScaled(v, tangent));
    const turnedI = i.addScaled(this.axes.w, tangent);
    const turnedJ = j.addScaled(k, tangent);
    this.axes.w = this.axes.w.sub(i.mul(tangent));
    k.copy(k.sub(j.mul(tangent)));
    i.copy(turnedI);
    j.copy(turnedJ);
  }

  /** The kicks apply a torque as it was whitened when the step began. */
  correctTorque(block: BodyBlock): void {
    const applied = this.axes.unrotate(block.unwhiten.apply(block.torqueKick)).mul(block.inertia);
    this.momentum = this.momentum.add(this.axes.unrotate(block.torque).sub(applied));
  }
}
