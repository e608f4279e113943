// Manifolds into blocks, before the substeps.
import { isEnlisted } from "./refinement";
import { easiestTurn } from "./contact-extras";
import { manifoldsOf } from "./manifold-lanes";
import { Warmer } from "../memory/warm";
import { FloatWide, LANES } from "../math/float-wide";
import { HUGE, TINY } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { NONE } from "../memory/list";
import { MAX_POINTS } from "../state/pair";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import {
  BOUNCE_GRAVITY_SUBSTEPS,
  FULL_PUSH_RADIUS,
  MAX_PUSH_SPEED,
  MIN_BOUNCE_SPEED,
} from "../tuning";
import { ContactBlock, PointColumns } from "./contact-block";
import { Levers } from "./rows";
import { Batch } from "./schedule";
import { warmStart } from "./solve-contacts";

/** The separation of a point that a lane's manifold does not have. */
const ABSENT: f32 = 1e6;
const WARM_BATCHES = 16;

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
  scratch.contactImpacts.reset(schedule.batches.length);
}

export function loadContacts(begin: i32, end: i32): void {
  for (let index = begin; index < end; index++) {
    if ((index - begin) % WARM_BATCHES == 0) warmManifolds(index, min(index + WARM_BATCHES, end));
    const batch = scratch.contactSchedule.batches.at(index);
    const block = ContactBlock.at(index);
    for (let lane = 0; lane < LANES; lane++) {
      const member = batch.members.at(lane);
      block.ends.a.attach(lane, member == NONE ? NONE : state.contacts.at(member).a, index);
      block.ends.b.attach(lane, member == NONE ? NONE : state.contacts.at(member).b, index);
    }
    block.batch = index;
    block.pointCount = pointCountOf(batch);
    block.hasExtras = hasExtras(batch);
    if (scratch.reportsContacts) {
      block.impacts.stepImpulse = FloatWide.zero();
      block.impacts.impactSpeed = FloatWide.zero();
    }
    loadBlock(block, batch);
    if (block.hasExtras) loadExtras(block, batch);
    warmStart(block);
  }
}

function warmManifolds(begin: i32, end: i32): void {
  const warmer = new Warmer();
  for (let index = begin; index < end; index++) {
    const lanes = manifoldsOf(scratch.contactSchedule.batches.at(index));
    for (let lane = 0; lane < LANES; lane++) {
      warmer.touch(lanes.at(lane).normal);
      warmer.touch(lanes.at(lane).points.at(1));
      warmer.touch(lanes.at(lane).strain);
    }
  }
  warmer.finish();
}

function loadBlock(block: ContactBlock, batch: Batch): void {
  const lanes = manifoldsOf(batch);
  const a = block.ends.a.read.gatherResponse();
  const b = block.ends.b.read.gatherResponse();
  const facing = lanes.gather(lanes.a.normal);
  const placing = lanes.gather(lanes.a.offset);
  const normal = facing.vector;
  const offset = placing.vector;
  const inverseMass = a.inverseMass.add(b.inverseMass);
  block.ends.weigh(a, b);
  block.normal = normal;
  block.mobility = normal.mul(inverseMass).dot(normal);
  block.rest.friction = facing.w;
  block.rest.size = FloatWide.of(lanes.a.size, lanes.b.size, lanes.c.size, lanes.d.size);
  block.pushSpeed = FloatWide.splat(1)
    .min(block.rest.size.times(1 / FULL_PUSH_RADIUS))
    .sqrt()
    .times(-MAX_PUSH_SPEED);
  block.isBouncy = placing.w.positive().bits();
  if (block.isBouncy) loadRestitution(block, batch);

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
  block.rest.tangent = normal.perpendicular();
  for (let i = 0; i < 2; i++) {
    const direction = block.tangent(i);
    block.rest.levers.put(
      i,
      Levers.of(a, center.add(offset).cross(direction), b, center.cross(direction)),
    );
    block.rest.impulses.put(i, grip.vector.dot(direction));
  }
  // The greater eigenvalue of the two tangents' 2 × 2 mobility.
  const k11 = tangentCoupling(block, inverseMass, 0, 0);
  const k22 = tangentCoupling(block, inverseMass, 1, 1);
  const k12 = tangentCoupling(block, inverseMass, 0, 1);
  const spread = k11.sub(k22).times(0.5);
  block.rest.tangentMass = k11
    .add(k22)
    .times(0.5)
    .add(spread.mul(spread).addScaled(k12, k12).sqrt())
    .inverseOrZero();

  if (block.pointCount == 1) return;
  const twist = block.twist;
  for (let i = 0; i < block.pointCount; i++) {
    const arm = lanes.gather(lanes.a.points.at(i)).vector.sub(center);
    twist.radii.put(i, arm.length().where(counts.above(FloatWide.splat(f32(max(i, 1))))));
  }
  twist.levers = Levers.of(a, normal, b, normal);
  twist.mass = twist.levers.coupling(twist.levers).inverseOrZero();
  twist.impulse = grip.w.where(counts.above(FloatWide.splat(1)));
}

/** The speed along one tangent that a unit impulse along another makes. */
function tangentCoupling(block: ContactBlock, inverseMass: Vec3Wide, i: i32, j: i32): FloatWide {
  const levers = block.rest.levers;
  return block
    .tangent(i)
    .mul(inverseMass)
    .dot(block.tangent(j))
    .add(levers.at(i).coupling(levers.at(j)));
}

function loadExtras(block: ContactBlock, batch: Batch): void {
  const lanes = manifoldsOf(batch);
  const extras = block.extras;
  const surface = lanes.gather(lanes.a.surfaceVelocity);
  for (let i = 0; i < 2; i++) extras.surfaceSpeeds.put(i, surface.vector.dot(block.tangent(i)));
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

function loadRestitution(block: ContactBlock, batch: Batch): void {
  const lanes = manifoldsOf(batch);
  const restitution = lanes.gather(lanes.a.offset).w;
  const fallShares = FloatWide.of(
    lanes.a.fallShare,
    lanes.b.fallShare,
    lanes.c.fallShare,
    lanes.d.fallShare,
  );
  const gravity = block.normal.dot(Vec3Wide.splat(state.gravity));
  block.impacts.acceleration = gravity.mul(fallShares);
  const pull = gravity.abs().max(block.impacts.acceleration.abs());
  const threshold = pull
    .times(BOUNCE_GRAVITY_SUBSTEPS * scratch.timing.substep)
    .plus(MIN_BOUNCE_SPEED);
  block.impacts.restitution = restitution;
  block.impacts.bounceSpeed = restitution
    .positive()
    .choose(threshold, FloatWide.splat(HUGE))
    .negate();
  scratch.anyBouncy = 1;
}
