// The parts that contacts and joints are both put together from.
import { FloatWide } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";
import { BodyEnd, Part, Response, TwistWide } from "./solver-body";

/** The angular part of a constraint row: speed = b · ω̃b − a · ω̃a. */
export class Levers {
  constructor(
    public a: Vec3Wide,
    public b: Vec3Wide,
  ) {}

  static of(a: Response, torqueA: Vec3Wide, b: Response, torqueB: Vec3Wide): Levers {
    return new Levers(a.lever(torqueA), b.lever(torqueB));
  }
  /** The speed along `other` that a unit impulse along this row makes. */
  coupling(other: Levers): FloatWide {
    return this.a.dot(other.a).add(this.b.dot(other.b));
  }
}

/** A working copy of one twist of both bodies of four constraints. */
export class Motions {
  constructor(
    public a: TwistWide,
    public b: TwistWide,
  ) {}

  static zero(): Motions {
    return new Motions(TwistWide.zero(), TwistWide.zero());
  }
  addScaled(other: Motions, s: FloatWide): Motions {
    return new Motions(this.a.addScaled(other.a, s), this.b.addScaled(other.b, s));
  }
  clone(): Motions {
    return new Motions(this.a, this.b);
  }
  linear(): Vec3Wide {
    return this.b.linear.sub(this.a.linear);
  }
  along(levers: Levers): FloatWide {
    return levers.b.dot(this.b.angular).sub(levers.a.dot(this.a.angular));
  }
  turn(levers: Levers, impulse: FloatWide): void {
    this.a.angular = this.a.angular.sub(levers.a.scale(impulse));
    this.b.angular = this.b.angular.addScaled(levers.b, impulse);
  }
  turnBack(levers: Levers, impulse: FloatWide): void {
    this.a.angular = this.a.angular.addScaled(levers.a, impulse);
    this.b.angular = this.b.angular.sub(levers.b.scale(impulse));
  }
  push(ends: Ends, impulse: Vec3Wide): void {
    const inverseMasses = ends.inverseMasses();
    this.a.linear = this.a.linear.sub(impulse.mul(inverseMasses.a));
    this.b.linear = this.b.linear.add(impulse.mul(inverseMasses.b));
  }
}

/** Of both bodies of four constraints, along each axis. */
export class InverseMasses {
  constructor(
    public a: Vec3Wide,
    public b: Vec3Wide,
  ) {}

  sum(): Vec3Wide {
    return this.a.add(this.b);
  }
}

/** The bodies that four constraints join. */
export class Ends {
  a: BodyEnd;
  b: BodyEnd;
  /** Negative if a body has a locked axis. That is rare, so those are read from the bodies. */
  inverseMassA: FloatWide;
  inverseMassB: FloatWide;

  weigh(a: Response, b: Response): void {
    const isLocked = (a.lockedLanes() | b.lockedLanes()) != 0;
    this.inverseMassA = a.inverseMass.x;
    this.inverseMassB = b.inverseMass.x;
    if (isLocked) this.inverseMassA = FloatWide.splat(-1);
  }
  inverseMasses(): InverseMasses {
    const a = this.inverseMassA;
    const b = this.inverseMassB;
    const both = new InverseMasses(new Vec3Wide(a, a, a), new Vec3Wide(b, b, b));
    if (a.bits() != 0) {
      both.a = this.a.read.gatherResponse().inverseMass;
      both.b = this.b.read.gatherResponse().inverseMass;
    }
    return both;
  }
  gather(part: Part): Motions {
    return new Motions(this.a.read.gather(part), this.b.read.gather(part));
  }
  scatter(part: Part, motions: Motions): void {
    this.a.write.scatter(part, motions.a);
    this.b.write.scatter(part, motions.b);
  }
  add(part: Part, change: Motions, scale: FloatWide): void {
    this.a.add(part, change.a, scale);
    this.b.add(part, change.b, scale);
  }
}
