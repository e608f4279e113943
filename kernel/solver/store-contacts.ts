// The blocks' results back into their manifolds.
import { FloatWide, LANES } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { PI, square } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { MAX_POINTS } from "../state/pair";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { CONTACT_STIFFNESS, FACE_GIVE_SHARE, POINT_GIVE_SHARE } from "../tuning";
import { ContactBlock, PointColumns } from "./contact-block";
import { manifoldsOf } from "./manifold-lanes";
import { relaxContacts } from "./solve-contacts";

const CACHED_BATCHES = 8;

/** The last pass of a step stores each block while it is still in the cache. */
export function relaxAndStoreContacts(begin: i32, end: i32): void {
  for (let index = begin; index < end; index += CACHED_BATCHES) {
    relaxContacts(index, min(index + CACHED_BATCHES, end));
    storeContacts(index, min(index + CACHED_BATCHES, end));
  }
}

export function storeContacts(begin: i32, end: i32): void {
  const scale: f32 = 1 / scratch.timing.share;
  // A spring of frequency ω gives by λ / (h m ω²).
  const compliance = (scale * scale * scratch.timing.substep) / square(2 * PI * CONTACT_STIFFNESS);
  for (let index = begin; index < end; index++) {
    const lanes = manifoldsOf(scratch.contactSchedule.batches.at(index));
    const block = ContactBlock.at(index);
    const impulses = new PointColumns();
    const give = FloatWide.zero();
    assign(impulses.all, new QuatWide(Vec3Wide.zero(), FloatWide.zero()));
    for (let i = 0; i < block.pointCount; i++) {
      const row = block.point(i);
      impulses.values.put(i, row.impulse);
      give.copy(give.max(row.impulse.div(row.mass)));
      lanes.a.points.at(i).separation = row.separation.lane(0);
      lanes.b.points.at(i).separation = row.separation.lane(1);
      lanes.c.points.at(i).separation = row.separation.lane(2);
      lanes.d.points.at(i).separation = row.separation.lane(3);
    }
    lanes.scatter(lanes.a.impulses, impulses.all.times(scale));
    const isFace = block
      .point(block.pointCount - 1)
      .mass.times(f32(block.pointCount == MAX_POINTS))
      .positive();
    const allowances = block.rest.size.mul(
      isFace.choose(FloatWide.splat(FACE_GIVE_SHARE), FloatWide.splat(POINT_GIVE_SHARE)),
    );
    const strains = FloatWide.zero().max(
      give.times(state.isExact ? 0 : compliance).div(allowances),
    );
    for (let lane = 0; lane < LANES; lane++)
      lanes.at(lane).strain.followContact(strains.lane(lane));
    const twist = FloatWide.zero();
    if (block.pointCount > 1) twist.copy(block.twist.impulse);
    lanes.scatter(
      lanes.a.frictionImpulse,
      new QuatWide(block.frictionImpulse(), twist).times(scale),
    );
    if (block.hasExtras)
      lanes.scatter(
        lanes.a.rollingImpulse,
        new QuatWide(block.extras.rollingImpulse.times(scale), FloatWide.zero()),
      );
    for (let lane = 0; lane < LANES && scratch.reportsContacts; lane++) {
      lanes.at(lane).stepImpulse = block.impacts.stepImpulse.lane(lane);
      lanes.at(lane).bounceSpeed = block.impacts.impactSpeed.lane(lane);
    }
  }
}
