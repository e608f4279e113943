// The rarer parts of a contact: a surface that moves by itself, and resistance to rolling.
import { FloatWide } from "../math/float-wide";
import { Mat3Wide, Vec3Wide } from "../math/vec3-wide";
import { Motions } from "./rows";

export class ContactExtras {
  /** Along each tangent. */
  surfaceSpeeds: Inline<FloatWide, 2>;
  unwhitenA: Mat3Wide;
  unwhitenB: Mat3Wide;
  rollingImpulse: Vec3Wide;
  rollingMass: FloatWide;
  rollingArm: FloatWide;

  turn(motions: Motions, impulse: Vec3Wide): void {
    motions.a.angular = motions.a.angular.sub(this.unwhitenA.applyTransposed(impulse));
    motions.b.angular = motions.b.angular.add(this.unwhitenB.applyTransposed(impulse));
  }
}

export function resistRolling(extras: ContactExtras, velocities: Motions, load: FloatWide): void {
  const spin = extras.unwhitenB
    .apply(velocities.b.angular)
    .sub(extras.unwhitenA.apply(velocities.a.angular));
  const total = extras.rollingImpulse
    .sub(spin.scale(extras.rollingMass))
    .clampLength(load.mul(extras.rollingArm));
  extras.turn(velocities, total.sub(extras.rollingImpulse));
  extras.rollingImpulse = total;
}

/** The most spin that a unit torque makes about any axis. */
export function easiestTurn(unwhiten: Mat3Wide): FloatWide {
  return unwhiten.x.lengthSquared().max(unwhiten.y.lengthSquared()).max(unwhiten.z.lengthSquared());
}
