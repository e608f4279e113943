// The solver's view of bodies.
//
// Spin is kept "whitened": with the inverse inertia written as U Uᵀ, the solver holds ω̃, where
// ω = U ω̃. A row's lever j = Uᵀ (r × n) then both measures speed (j · ω̃) and applies an impulse
// (ω̃ += j λ), which halves what a constraint stores.
import { FloatWide, LANES } from "../math/float-wide";
import { Quat } from "../math/quat";
import { QuatWide } from "../math/quat-wide";
import { addressOf, view } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Mat3Wide, Vec3Wide } from "../math/vec3-wide";
import { scratch } from "../state/scratch";

/** A linear and a whitened angular part, each in the first three lanes of a register. */
export class Twist {
  constructor(
    public linear: FloatWide,
    public angular: FloatWide,
  ) {}

  static of(linear: Vec3, angular: Vec3): Twist {
    return new Twist(padded(linear, 0), padded(angular, 0));
  }
  get linearPart(): Vec3 {
    return view<Vec3>(addressOf(this.linear));
  }
  get angularPart(): Vec3 {
    return view<Vec3>(addressOf(this.angular));
  }
  add(other: Twist): Twist {
    return new Twist(this.linear.add(other.linear), this.angular.add(other.angular));
  }
  sub(other: Twist): Twist {
    return new Twist(this.linear.sub(other.linear), this.angular.sub(other.angular));
  }
  times(value: f32): Twist {
    return new Twist(this.linear.times(value), this.angular.times(value));
  }
}

export function padded(v: Vec3, fourth: f32): FloatWide {
  return FloatWide.of(v.x, v.y, v.z, fourth);
}

/** The twists of a solver body. */
export enum Part {
  Velocity,
  Shift,
  Kick,
  Before,
}

/**
 * What every pass over contacts reads, in one cache line. Slot 0 stands for every static body, and
 * is all zeros but for its rotation.
 */
export class SolverBody {
  velocity: Twist;
  /** How far it has gone since the step began. */
  shift: Twist;

  // Its other records lie in lists of their own, so that a pass fetches only what it reads.
  get kicks(): SolverKicks {
    return view<SolverKicks>(addressOf(this) + scratch.kicksOffset);
  }
  get rest(): SolverRest {
    return view<SolverRest>(addressOf(this) + scratch.restOffset);
  }
  /** What the last drift did to its whitened spin, then the square of the angle that it turned. */
  get tumble(): FloatWide {
    const slot = (addressOf(this) - scratch.solverBodies.data) / sizeOf<SolverBody>();
    return scratch.solverTumbles.at(i32(slot));
  }
  part(part: Part): Twist {
    return part == Part.Velocity
      ? this.velocity
      : part == Part.Shift
        ? this.shift
        : part == Part.Kick
          ? this.kicks.kick
          : this.kicks.before;
  }
}

/** As large as a `SolverBody`. */
export class SolverKicks {
  /** What forces and last substep's constraint impulses add to the velocity in one substep. */
  kick: Twist;
  /** The velocity before the constraints' latest pass. */
  before: Twist;
}

/** As large as a `SolverBody`. */
export class SolverRest {
  /** The columns of U, each followed by the inverse mass along one axis. */
  response: Inline<FloatWide, 3>;
  /** How it has turned since the step began. */
  turn: Quat;
}

/** What integration needs of four neighbouring solver bodies. */
export class BodyBlock {
  unwhiten: Mat3Wide;
  whiten: Mat3Wide;
  /** The principal axes when the step began. */
  axes: QuatWide;
  /** The principal moments over the middle one. */
  inertia: Vec3Wide;
  /** 1 / inertia − 1: all zero for a body with no gyroscopic torque. */
  gyroscopic: Vec3Wide;
  /** The applied torque's impulse in half a substep, over the middle moment. */
  torque: Vec3Wide;
  /** The same impulse, whitened. */
  torqueKick: Vec3Wide;
  /** 1 for a body whose whitening follows it as it turns, and what that needs. */
  follows: FloatWide;
  roots: Vec3Wide;
  inverseMass: Vec3Wide;
  /** The share of speed that damping leaves after half a substep. */
  linearKept: FloatWide;
  angularKept: FloatWide;
}

/** A twist of four bodies, one per SIMD lane. */
export class TwistWide {
  constructor(
    public linear: Vec3Wide,
    public angular: Vec3Wide,
  ) {}

  static zero(): TwistWide {
    return new TwistWide(Vec3Wide.zero(), Vec3Wide.zero());
  }
  addScaled(other: TwistWide, s: FloatWide): TwistWide {
    return new TwistWide(
      this.linear.addScaled(other.linear, s),
      this.angular.addScaled(other.angular, s),
    );
  }
}

/** How four bodies answer an impulse. */
export class Response {
  constructor(
    public unwhiten: Mat3Wide,
    public inverseMass: Vec3Wide,
  ) {}

  /** One bit for each body that does not move along every axis alike. */
  lockedLanes(): i32 {
    const x = this.inverseMass.x;
    return x.sub(this.inverseMass.y).abs().add(x.sub(this.inverseMass.z).abs()).positive().bits();
  }
  /** The whitened lever of a torque. */
  lever(torque: Vec3Wide): Vec3Wide {
    return this.unwhiten.applyTransposed(torque);
  }
}

/** Four solver bodies. */
export class BodyLanes {
  addresses: Inline<usize, typeof LANES>;

  at(lane: i32): SolverBody {
    return view<SolverBody>(this.addresses.at(lane));
  }
  gather(part: Part): TwistWide {
    const a = this.at(0).part(part);
    const b = this.at(1).part(part);
    const c = this.at(2).part(part);
    const d = this.at(3).part(part);
    return new TwistWide(
      QuatWide.gather(a.linear, b.linear, c.linear, d.linear).vector,
      QuatWide.gather(a.angular, b.angular, c.angular, d.angular).vector,
    );
  }
  scatter(part: Part, twist: TwistWide): void {
    const a = this.at(0).part(part);
    const b = this.at(1).part(part);
    const c = this.at(2).part(part);
    const d = this.at(3).part(part);
    new QuatWide(twist.linear, FloatWide.zero()).scatter(a.linear, b.linear, c.linear, d.linear);
    new QuatWide(twist.angular, FloatWide.zero()).scatter(
      a.angular,
      b.angular,
      c.angular,
      d.angular,
    );
  }
  gatherTurn(): QuatWide {
    return QuatWide.gather(
      this.at(0).rest.turn,
      this.at(1).rest.turn,
      this.at(2).rest.turn,
      this.at(3).rest.turn,
    );
  }
  scatterTurn(turn: QuatWide): void {
    turn.scatter(
      this.at(0).rest.turn,
      this.at(1).rest.turn,
      this.at(2).rest.turn,
      this.at(3).rest.turn,
    );
  }
  gatherResponse(): Response {
    const x = this.responseColumn(0);
    const y = this.responseColumn(1);
    const z = this.responseColumn(2);
    return new Response(new Mat3Wide(x.vector, y.vector, z.vector), new Vec3Wide(x.w, y.w, z.w));
  }
  scatterResponse(unwhiten: Mat3Wide, inverseMass: Vec3Wide): void {
    this.scatterColumn(0, new QuatWide(unwhiten.x, inverseMass.x));
    this.scatterColumn(1, new QuatWide(unwhiten.y, inverseMass.y));
    this.scatterColumn(2, new QuatWide(unwhiten.z, inverseMass.z));
  }
  scatterColumn(i: i32, column: QuatWide): void {
    column.scatter(
      this.at(0).rest.response.at(i),
      this.at(1).rest.response.at(i),
      this.at(2).rest.response.at(i),
      this.at(3).rest.response.at(i),
    );
  }
  gatherTumble(): QuatWide {
    return QuatWide.gather(
      this.at(0).tumble,
      this.at(1).tumble,
      this.at(2).tumble,
      this.at(3).tumble,
    );
  }
  scatterTumble(tumble: QuatWide): void {
    tumble.scatter(this.at(0).tumble, this.at(1).tumble, this.at(2).tumble, this.at(3).tumble);
  }
  responseColumn(i: i32): QuatWide {
    return QuatWide.gather(
      this.at(0).rest.response.at(i),
      this.at(1).rest.response.at(i),
      this.at(2).rest.response.at(i),
      this.at(3).rest.response.at(i),
    );
  }
}

/** Places that take the writes to bodies which constraints do not move. */
export const SINKS = 64;

/**
 * One end of four constraints. A static or kinematic body may be in many at once, so what is
 * written for it goes to a sink.
 */
export class BodyEnd {
  read: BodyLanes;
  write: BodyLanes;

  /** `body` may be NONE. Batches that threads solve at the same time get different sinks. */
  attach(lane: i32, body: i32, batch: i32): void {
    const bodies = scratch.solverBodies;
    const slot = body < 0 ? 0 : scratch.solverSlots.at(body);
    const source = addressOf(bodies.at(abs(slot)));
    const sink = addressOf(bodies.at(bodies.length - 1 - ((batch >> 3) & (SINKS - 1))));
    this.read.addresses.put(lane, source);
    this.write.addresses.put(lane, select(source, sink, slot > 0));
  }
  /** Adds `scale` times a change to one of the bodies' twists. */
  add(part: Part, change: TwistWide, scale: FloatWide): void {
    this.write.scatter(part, this.read.gather(part).addScaled(change, scale));
  }
}
