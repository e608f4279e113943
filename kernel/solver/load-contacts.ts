// Manifolds into blocks before the substeps, and their results back afterwards.
import { isEnlisted } from "./refinement";
import { wantsContactEvents } from "../contacts/report";
import { easiestTurn } from "./contact-extras";
import { RecordLanes } from "./record-lanes";
import { FloatWide, LANES } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { HUGE, PI, square, TINY } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { NONE } from "../memory/list";
import { Manifold, MAX_POINTS } from "../state/pair";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import {
  BOUNCE_GRAVITY_SUBSTEPS,
  CONTACT_STIFFNESS,
  FACE_GIVE_SHARE,
  FULL_PUSH_RADIUS,
  MAX_PUSH_SPEED,
  MIN_BOUNCE_SPEED,
  POINT_GIVE_SHARE,
} from "../tuning";
import { ContactBlock, PointColumns } from "./contact-block";
import { Levers } from "./rows";
import { Batch } from "./schedule";
import { relaxContacts, warmStart } from "./solve-contacts";

/** The separation of a point that a lane's manifold does not have. */
const ABSENT: f32 = 1e6;
const CACHED_BATCHES = 8;

function lanesOf(batch: Batch): RecordLanes<Manifold> {
  const members = batch.members;
  return new RecordLanes<Manifold>(
    manifoldOf(members.at(0)),
    manifoldOf(members.at(1)),
    manifoldOf(members.at(2)),
    manifoldOf(members.at(3)),
  );
}

function manifoldOf(contact: i32): Manifold {
  if (contact == NONE) return scratch.emptyManifold;
  return state.manifolds.at(state.contacts.at(contact).manifold);
}

function pointCountOf(batch: Batch): i32 {
  return MAX_POINTS - (state.contacts.at(batch.members.at(0)).group % MAX_POINTS);
}

function hasExtras(batch: Batch): i32 {
  let any = 0;
  for (let lane = 0; lane < LANES && batch.members.at(lane) != NONE; lane++) {
    any |= state.contacts.at(batch.members.at(lane)).hasExtras;
  }
  return any;
}

export function scheduleContacts(): void {
  const schedule = scratch.contactSchedule;
  const contacts = state.contacts;
  schedule.begin();
  for (let i = 0; i < contacts.length; i++)
    if (isEnlisted(contacts.at(i).b)) schedule.count(contacts.at(i).group);
  schedule.arrange(false);
  for (let i = 0; i < contacts.length; i++)
    if (isEnlisted(contacts.at(i).b)) schedule.place(contacts.at(i).group, i);
  for (let i = 0; i < schedule.batches.length; i++) {
    const batch = schedule.batches.at(i);
    batch.block = ContactBlock.bytesFor(pointCountOf(batch), hasExtras(batch));
  }
  schedule.allocateBlocks();
  scratch.contactRests.reset(schedule.batches.length);
}

export function loadContacts(begin: i32, end: i32): void {
  for (let index = begin; index < end; index++) {
    const batch = scratch.contactSchedule.batches.at(index);
    const block = ContactBlock.at(index);
    for (let lane = 0; lane < LANES; lane++) {
      const member = batch.members.at(lane);
      block.ends.a.attach(lane, member == NONE ? NONE : state.contacts.at(member).a, index);
      block.ends.b.attach(lane, member == NONE ? NONE : state.contacts.at(member).b, index);
    }
    block.rest = scratch.contactRests.at(index);
    block.pointCount = pointCountOf(batch);
    block.hasExtras = hasExtras(batch);
    block.rest.stepImpulse = FloatWide.zero();
    block.rest.impactSpeed = FloatWide.zero();
    loadBlock(block, batch);
    if (block.hasExtras) loadExtras(block, batch);
    warmStart(block);
  }
}

function loadBlock(block: ContactBlock, batch: Batch): void {
  const lanes = lanesOf(batch);
  const a = block.ends.a.read.gatherResponse();
  const b = block.ends.b.read.gatherResponse();
  const facing = lanes.gather(lanes.a.normal);
  const placing = lanes.gather(lanes.a.offset);
  const normal = facing.vector;
  const offset = placing.vector;
  block.ends.inverseMassA = a.inverseMass;
  block.ends.inverseMassB = b.inverseMass;
  block.normal = normal;
  block.mobility = block.ends.coupling(normal, normal);
  block.rest.friction = facing.w;
  block.rest.size = FloatWide.of(lanes.a.size, lanes.b.size, lanes.c.size, lanes.d.size);
  block.pushSpeed = FloatWide.splat(1)
    .min(block.rest.size.times(1 / FULL_PUSH_RADIUS))
    .sqrt()
    .times(-MAX_PUSH_SPEED);
  const fallShares = FloatWide.of(
    lanes.a.fallShare,
    lanes.b.fallShare,
    lanes.c.fallShare,
    lanes.d.fallShare,
  );
  loadRestitution(block, placing.w, fallShares);

  const counts = FloatWide.of(
    f32(lanes.a.count),
    f32(lanes.b.count),
    f32(lanes.c.count),
    f32(lanes.d.count),
  );
  const impulses = new PointColumns();
  const share = scratch.timing.share;
  assign(impulses.all, lanes.gather(lanes.a.impulses).times(share));
  const weighted = Vec3Wide.zero();
  const totalWeight = FloatWide.splat(TINY);
  for (let i = 0; i < block.pointCount; i++) {
    const present = counts.above(FloatWide.splat(f32(i)));
    const point = lanes.gather(lanes.a.points.at(i));
    const anchor = point.vector.where(present);
    const levers = Levers.of(a, anchor.add(offset).cross(normal), b, anchor.cross(normal));
    const row = block.point(i);
    row.levers = levers;
    row.mass = block.mobility.add(levers.coupling(levers)).inverseOrZero().where(present);
    row.impulse = impulses.values.at(i).where(present);
    row.startSeparation = present.choose(point.w, FloatWide.splat(ABSENT));
    row.separation = row.startSeparation;

    // Friction acts at the centre of pressure. Before there is any, the nearest points count most.
    const nearness = FloatWide.splat(1e-9).div(row.separation.max(FloatWide.splat(1e-4)));
    const weight = row.impulse.addScaled(nearness, row.mass);
    weighted.copy(weighted.addScaled(anchor, weight));
    totalWeight.copy(totalWeight.add(weight));
  }
  const center = weighted.scale(FloatWide.splat(1).div(totalWeight));

  const grip = lanes.gather(lanes.a.frictionImpulse).times(share);
  const first = block.rest.tangents.at(0);
  const second = block.rest.tangents.at(1);
  first.direction = normal.perpendicular();
  second.direction = normal.cross(first.direction);
  for (let i = 0; i < 2; i++) {
    const row = block.rest.tangents.at(i);
    row.levers = Levers.of(
      a,
      center.add(offset).cross(row.direction),
      b,
      center.cross(row.direction),
    );
    row.impulse = grip.vector.dot(row.direction);
  }
  // The greater eigenvalue of the two tangents' 2 × 2 mobility.
  const k11 = block.ends
    .coupling(first.direction, first.direction)
    .add(first.levers.coupling(first.levers));
  const k22 = block.ends
    .coupling(second.direction, second.direction)
    .add(second.levers.coupling(second.levers));
  const k12 = block.ends
    .coupling(first.direction, second.direction)
    .add(first.levers.coupling(second.levers));
  const spread = k11.sub(k22).times(0.5);
  block.rest.tangentMass = k11
    .add(k22)
    .times(0.5)
    .add(spread.mul(spread).addScaled(k12, k12).sqrt())
    .inverseOrZero();

  if (block.pointCount == 1) return;
  for (let i = 0; i < block.pointCount; i++) {
    const arm = lanes.gather(lanes.a.points.at(i)).vector.sub(center);
    block.point(i).radius = arm.length().where(counts.above(FloatWide.splat(f32(max(i, 1)))));
  }
  const twist = block.twist;
  twist.levers = Levers.of(a, normal, b, normal);
  twist.mass = twist.levers.coupling(twist.levers).inverseOrZero();
  twist.impulse = grip.w.where(counts.above(FloatWide.splat(1)));
}

function loadExtras(block: ContactBlock, batch: Batch): void {
  const lanes = lanesOf(batch);
  const extras = block.extras;
  const surface = lanes.gather(lanes.a.surfaceVelocity);
  for (let i = 0; i < 2; i++)
    extras.surfaceSpeeds.put(i, surface.vector.dot(block.rest.tangents.at(i).direction));
  extras.unwhitenA = block.ends.a.read.gatherResponse().unwhiten;
  extras.unwhitenB = block.ends.b.read.gatherResponse().unwhiten;
  extras.rollingArm = surface.w;
  extras.rollingMass = easiestTurn(extras.unwhitenA)
    .add(easiestTurn(extras.unwhitenB))
    .inverseOrZero();
  extras.rollingImpulse = lanes
    .gather(lanes.a.rollingImpulse)
    .vector.times(scratch.timing.share)
    .where(surface.w.positive());
}

function loadRestitution(block: ContactBlock, restitution: FloatWide, fallShares: FloatWide): void {
  const bouncy = restitution.positive();
  const gravity = block.normal.dot(Vec3Wide.splat(state.gravity));
  block.rest.acceleration = gravity.mul(fallShares);
  const pull = gravity.abs().max(block.rest.acceleration.abs());
  const threshold = pull
    .times(BOUNCE_GRAVITY_SUBSTEPS * scratch.timing.substep)
    .plus(MIN_BOUNCE_SPEED);
  block.rest.restitution = restitution;
  block.rest.bounceSpeed = bouncy.choose(threshold, FloatWide.splat(HUGE)).negate();
  block.isBouncy = bouncy.bits();
  if (block.isBouncy) scratch.anyBouncy = 1;
}

/** The last pass of a step stores each block while it is still in the cache. */
export function relaxAndStoreContacts(begin: i32, end: i32): void {
  for (let index = begin; index < end; index += CACHED_BATCHES) {
    relaxContacts(index, min(index + CACHED_BATCHES, end));
    storeContacts(index, min(index + CACHED_BATCHES, end));
  }
}

export function storeContacts(begin: i32, end: i32): void {
  const isReporting = wantsContactEvents();
  const scale: f32 = 1 / scratch.timing.share;
  // A spring of frequency ω gives by λ / (h m ω²).
  const compliance = (scale * scale * scratch.timing.substep) / square(2 * PI * CONTACT_STIFFNESS);
  for (let index = begin; index < end; index++) {
    const lanes = lanesOf(scratch.contactSchedule.batches.at(index));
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
        new QuatWide(block.extras.rollingImpulse.times(scale), block.rest.stepImpulse),
      );
    for (let lane = 0; lane < LANES && isReporting; lane++) {
      lanes.at(lane).stepImpulse = block.rest.stepImpulse.lane(lane);
      lanes.at(lane).bounceSpeed = block.rest.impactSpeed.lane(lane);
    }
  }
}
