import { QuatWide } from "../math/quat-wide";
import { MAX_POINTS } from "../state/pair";
import { ContactExtras } from "./contact-extras";
import { FloatWide } from "../math/float-wide";
import { addressOf, view } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { scratch } from "../state/scratch";
import { Ends, Levers, Motions } from "./rows";
import { Part } from "./solver-body";

export class PointRow {
  levers: Levers;
  mass: FloatWide;
  startSeparation: FloatWide;
  separation: FloatWide;
  impulse: FloatWide;
  /** From the centre of friction: what the point's load is worth against twisting. */
  radius: FloatWide;
}

export class TangentRow {
  direction: Vec3Wide;
  levers: Levers;
  impulse: FloatWide;
}

export class TwistRow {
  levers: Levers;
  mass: FloatWide;
  impulse: FloatWide;
}

/** What the first pass of a substep does not read. Kept apart, it need not be fetched then. */
export class ContactRest {
  tangents: Inline<TangentRow, 2>;
  /** One mass for both tangents, which keeps friction against the slip in every heading. */
  tangentMass: FloatWide;
  friction: FloatWide;
  size: FloatWide;
  /** For events: the normal impulse so far, and the fastest approach that has bounced. */
  stepImpulse: FloatWide;
  impactSpeed: FloatWide;
  restitution: FloatWide;
  /** How fast gravity alone opens the gap. */
  acceleration: FloatWide;
  /** A faster approach than this bounces. Negative, like all approaches. */
  bounceSpeed: FloatWide;
}

/** Four manifolds, one per SIMD lane. Its points follow it, then its twist row and extras, if any. */
export class ContactBlock {
  ends: Ends;
  normal: Vec3Wide;
  /** The normal speed that a unit impulse makes, without turning. */
  mobility: FloatWide;
  /** Negative, like all approaches. */
  pushSpeed: FloatWide;
  pointCount: i32;
  isBouncy: i32;
  hasExtras: i32;
  rest: Ref<ContactRest>;

  static at(batch: i32): ContactBlock {
    return view<ContactBlock>(scratch.contactSchedule.batches.at(batch).block);
  }
  static bytesFor(pointCount: i32, hasExtras: i32): usize {
    const extras = hasExtras ? sizeOf<ContactExtras>() : 0;
    const twist = pointCount > 1 ? sizeOf<TwistRow>() : 0;
    return sizeOf<ContactBlock>() + usize(pointCount) * sizeOf<PointRow>() + twist + extras;
  }
  point(index: i32): PointRow {
    return view<Span<PointRow>>(addressOf(this) + sizeOf<ContactBlock>()).at(index);
  }
  /**
   * Half a millimetre is lost in f32 at 4 km from the origin, so separation is measured from the
   * bodies' motion during the step, not from their positions.
   */
  updateSeparations(): void {
    const shifts = this.ends.gather(Part.Shift);
    const opened = shifts.linear().dot(this.normal);
    for (let i = 0; i < this.pointCount; i++) {
      const row = this.point(i);
      row.separation = row.startSeparation.add(opened).add(shifts.along(row.levers));
    }
  }
  get extras(): ContactExtras {
    return view<ContactExtras>(addressOf(this) + ContactBlock.bytesFor(this.pointCount, 0));
  }
  slip(tangent: i32, velocities: Motions): FloatWide {
    const row = this.rest.tangents.at(tangent);
    const slip = velocities.linear().dot(row.direction).add(velocities.along(row.levers));
    if (this.hasExtras) slip.copy(slip.add(this.extras.surfaceSpeeds.at(tangent)));
    return slip;
  }
  frictionImpulse(): Vec3Wide {
    const first = this.rest.tangents.at(0);
    const second = this.rest.tangents.at(1);
    return first.direction.scale(first.impulse).addScaled(second.direction, second.impulse);
  }
  get twist(): TwistRow {
    return view<TwistRow>(addressOf(this.point(this.pointCount)));
  }
}

/** A number for each point of four manifolds. */
export class PointColumns {
  values: Inline<FloatWide, typeof MAX_POINTS>;

  get all(): QuatWide {
    return view<QuatWide>(addressOf(this));
  }
}
