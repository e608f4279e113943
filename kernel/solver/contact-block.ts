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
}

export class TwistRow {
  levers: Levers;
  mass: FloatWide;
  impulse: FloatWide;
  /** Of each point from the centre of friction: what its load is worth against twisting. */
  radii: Inline<FloatWide, typeof MAX_POINTS>;
}

/** What the first pass of a substep does not read, in five cache lines of which one is written. */
export class ContactRest {
  /** The first. The second is quicker to work out than to fetch. */
  tangent: Vec3Wide;
  size: FloatWide;
  levers: Inline<Levers, 2>;
  impulses: Inline<FloatWide, 2>;
  /** One mass for both tangents, which keeps friction against the slip in every heading. */
  tangentMass: FloatWide;
  friction: FloatWide;
}

/** What only bounces and events need. */
export class ContactImpacts {
  restitution: FloatWide;
  /** How fast gravity alone opens the gap. */
  acceleration: FloatWide;
  /** A faster approach than this bounces. Negative, like all approaches. */
  bounceSpeed: FloatWide;
  /** The normal impulse so far, and the fastest approach that has bounced. */
  stepImpulse: FloatWide;
  impactSpeed: FloatWide;
}

/**
 * Four manifolds, one per SIMD lane. Its points follow it, then its twist row and extras, if any.
 * A large world's blocks do not fit in the cache, so each byte here is fetched in every pass.
 */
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
  batch: i32;

  static at(batch: i32): ContactBlock {
    return view<ContactBlock>(scratch.contactSchedule.batches.at(batch).block);
  }
  static bytesFor(pointCount: i32, hasExtras: i32): usize {
    const extras = hasExtras ? sizeOf<ContactExtras>() : 0;
    const twist = pointCount > 1 ? sizeOf<TwistRow>() : 0;
    return sizeOf<ContactBlock>() + usize(pointCount) * sizeOf<PointRow>() + twist + extras;
  }
  get rest(): ContactRest {
    return scratch.contactRests.at(this.batch);
  }
  /** Kept only if the block is bouncy, or contacts are reported. */
  get impacts(): ContactImpacts {
    return scratch.contactImpacts.at(this.batch);
  }
  /** A mask of the lanes in which this approach bounces. */
  bouncesAt(speed: FloatWide): FloatWide {
    const lanes = FloatWide.zero();
    if (this.isBouncy) lanes.copy(this.impacts.bounceSpeed.above(speed));
    return lanes;
  }
  /** Counts a normal impulse for the step's events. */
  tally(load: FloatWide): void {
    if (scratch.reportsContacts) this.impacts.stepImpulse = this.impacts.stepImpulse.add(load);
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
  tangent(index: i32): Vec3Wide {
    const direction = this.rest.tangent.clone();
    if (index == 1) direction.copy(this.normal.cross(direction));
    return direction;
  }
  alongTangents(first: FloatWide, second: FloatWide): Vec3Wide {
    return this.tangent(0).scale(first).addScaled(this.tangent(1), second);
  }
  slip(tangent: i32, velocities: Motions): FloatWide {
    const slip = velocities
      .linear()
      .dot(this.tangent(tangent))
      .add(velocities.along(this.rest.levers.at(tangent)));
    if (this.hasExtras) slip.copy(slip.add(this.extras.surfaceSpeeds.at(tangent)));
    return slip;
  }
  frictionImpulse(): Vec3Wide {
    return this.alongTangents(this.rest.impulses.at(0), this.rest.impulses.at(1));
  }
  /** The most twisting impulse that the points' loads allow. */
  twistLimit(): FloatWide {
    const twist = this.twist;
    const load = FloatWide.zero();
    for (let i = 0; i < this.pointCount; i++)
      load.copy(load.addScaled(this.point(i).impulse, twist.radii.at(i)));
    return load.mul(this.rest.friction);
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
