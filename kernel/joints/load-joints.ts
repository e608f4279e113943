import { Warmer } from "../memory/warm";
import { isEnlisted } from "../solver/refinement";
import { greater, lesser, square } from "../math/scalar";
import { FloatWide, LANES } from "../math/float-wide";
import { Quat } from "../math/quat";
import { NONE } from "../memory/list";
import { RecordLanes } from "../solver/record-lanes";
import { Batch, GROUPS_PER_COLOR } from "../solver/schedule";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { Joint, JOINT_AXES, JointKind, LINEAR_AXES } from "./joint";
import { JointBlock } from "./joint-block";
import { buildRows } from "./update-rows";

export const WARMED_BATCHES = 4;
/** Where the rows of four floats begin in a `JointAxis`. */
const RANGE: usize = 4;
const MOTOR: usize = 8;
const SPRING: usize = 12;
/** Of the inertia about its anchor. A speck on a long arm would be lost in rounding. */
const LEAST_INERTIA_SHARE: f32 = 1e-3;
const DRIVEN_INERTIA_SHARE: f32 = 0.05;
/** A locked axis can make a joint's row redundant, as a hinge's are in a flat world. */
const LOCKED_PIVOT_FLOOR: f32 = 1e-4;

export function lanesOf(batch: Batch): RecordLanes<Joint> {
  const members = batch.members;
  return new RecordLanes<Joint>(
    jointOf(members.at(0)),
    jointOf(members.at(1)),
    jointOf(members.at(2)),
    jointOf(members.at(3)),
  );
}

function jointOf(id: i32): Joint {
  return id == NONE ? scratch.emptyJoint : state.joints.at(id);
}

/** A block holds one kind. Plain ball joints have a group of their own, which spares them rows. */
function groupOf(joint: Joint): i32 {
  const isPlain = joint.kind == JointKind.Ball && joint.drivenAxes == 0;
  return joint.color * GROUPS_PER_COLOR + (isPlain ? GROUPS_PER_COLOR - 1 : joint.kind);
}

export function scheduleJoints(): void {
  const schedule = scratch.jointSchedule;
  const active = state.activeJoints;
  schedule.begin();
  for (let i = 0; i < active.length; i++) {
    const joint = state.joints.at(active.at(i));
    if (!isEnlisted(joint.mover)) continue;
    schedule.count(groupOf(joint));
    steady(joint.a, joint.armA.lengthSquared(), joint.massA, joint);
    steady(joint.b, joint.armB.lengthSquared(), joint.massB, joint);
  }
  schedule.arrange(true);
  for (let i = 0; i < active.length; i++) {
    const joint = state.joints.at(active.at(i));
    if (isEnlisted(joint.mover)) schedule.place(groupOf(joint), active.at(i));
  }
  for (let i = 0; i < schedule.batches.length; i++) {
    const lanes = lanesOf(schedule.batches.at(i));
    schedule.batches.at(i).block = JointBlock.bytesFor(
      popcnt(lockedAxesOf(lanes)),
      popcnt(drivenAxesOf(lanes)),
    );
  }
  schedule.allocateBlocks();
}

function lockedAxesOf(lanes: RecordLanes<Joint>): i32 {
  return lanes.a.lockedAxes | lanes.b.lockedAxes | lanes.c.lockedAxes | lanes.d.lockedAxes;
}

function drivenAxesOf(lanes: RecordLanes<Joint>): i32 {
  return lanes.a.drivenAxes | lanes.b.drivenAxes | lanes.c.drivenAxes | lanes.d.drivenAxes;
}

/**
 * Geometric stiffness. A link under tension springs back when it is turned, and for a light link
 * in a loaded chain that is faster than a substep. It gets the inertia to slow it down.
 */
function steady(id: i32, armSquared: f32, mass: f32, joint: Joint): void {
  const slot = scratch.solverSlots.at(id);
  if (slot <= 0) return;
  const load = sqrt(joint.force.lengthSquared() * armSquared + joint.torque.lengthSquared());
  const aboutAnchor = mass * armSquared;
  const substepSquared = square(scratch.timing.substep);
  // A motor's load comes with no warning.
  const sudden = lesser(joint.strongestMotor * substepSquared, DRIVEN_INERTIA_SHARE * aboutAnchor);
  const least = greater(greater(load * substepSquared, sudden), LEAST_INERTIA_SHARE * aboutAnchor);
  scratch.leastInertias.put(slot, scratch.leastInertias.at(slot) + least);
}

export function warmJoints(begin: i32, end: i32, withBodies: bool): void {
  const warmer = new Warmer();
  for (let index = begin; index < min(begin + WARMED_BATCHES, end); index++) {
    const members = scratch.jointSchedule.batches.at(index).members;
    for (let lane = 0; lane < LANES; lane++) {
      const joint = jointOf(members.at(lane));
      warmer.touch(joint);
      warmer.touch(joint.axes.at(2));
      if (!withBodies) continue;
      warmer.touch(state.bodies.at(joint.a).pose);
      warmer.touch(state.bodies.at(joint.b).pose);
    }
  }
  warmer.finish();
}

export function loadJoints(begin: i32, end: i32): void {
  for (let index = begin; index < end; index++) {
    if ((index - begin) % WARMED_BATCHES == 0) warmJoints(index, end, true);
    const block = JointBlock.at(index);
    const lanes = lanesOf(scratch.jointSchedule.batches.at(index));
    block.kind = lanes.a.kind;
    block.lockedAxes = lockedAxesOf(lanes);
    block.drivenAxes = drivenAxesOf(lanes);
    block.lockedCount = popcnt(block.lockedAxes);
    block.count = block.lockedCount + popcnt(block.drivenAxes);
    for (let lane = 0; lane < LANES; lane++) {
      const joint = lanes.at(lane);
      block.ends.a.attach(lane, joint.isPresent ? joint.a : NONE, index);
      block.ends.b.attach(lane, joint.isPresent ? joint.b : NONE, index);
      // A spare lane takes the first one's frames, which are as good as any.
      loadFrames(block, lane, joint.isPresent ? joint : lanes.a);
    }
    block.pinned = block.pinned.positive();
    const a = block.ends.a.read.gatherResponse();
    const b = block.ends.b.read.gatherResponse();
    block.ends.weigh(a, b);
    loadRows(block, scratch.jointSchedule.batches.at(index));
    buildRows(block);
  }
}

function loadFrames(block: JointBlock, lane: i32, joint: Joint): void {
  const a = state.bodies.at(joint.a);
  const b = state.bodies.at(joint.b);
  block.offset.setLane(lane, b.center.sub(a.center));
  block.armA.setLane(lane, a.pose.rotation.rotate(joint.armA));
  block.armB.setLane(lane, b.pose.rotation.rotate(joint.armB));
  block.pinned.setLane(lane, f32(joint.isPinned));
  block.pivotFloor.setLane(lane, joint.hasLocks ? LOCKED_PIVOT_FLOOR : 0);
  if (block.kind == JointKind.Ball && block.drivenAxes == 0) return;
  const frame: Quat = a.pose.rotation.mul(joint.frameA.rotation);
  block.frameA.setLane(lane, frame);
  block.frameB.setLane(lane, b.pose.rotation.mul(joint.frameB.rotation));
  block.targetFrame.setLane(lane, frame.mul(joint.target));
}

function loadRows(block: JointBlock, batch: Batch): void {
  const lanes = lanesOf(batch);
  let index = 0;
  for (let place = 0; place < 2 * JOINT_AXES; place++) {
    // Locked angles come first, so that a row which locked axes make redundant is always a length.
    const slot = place < JOINT_AXES ? (place + LINEAR_AXES) % JOINT_AXES : place;
    if (((block.lockedAxes | (block.drivenAxes << JOINT_AXES)) & (1 << slot)) == 0) continue;
    const source = lanes.a.axes.at(slot % JOINT_AXES);
    const row = block.row(index);
    const active = FloatWide.of(
      hasRow(lanes.a, slot),
      hasRow(lanes.b, slot),
      hasRow(lanes.c, slot),
      hasRow(lanes.d, slot),
    ).positive();
    const impulses = lanes.gather(source).times(scratch.timing.share).where(active);
    const range = lanes.gather(source, RANGE);
    block.axes.put(index, slot % JOINT_AXES);
    row.active = active;
    row.impulse = impulses.vector.x.add(impulses.vector.y).add(impulses.vector.z);
    row.stepImpulse = FloatWide.zero();
    row.curvature = impulses.w;
    row.position = range.vector.x;
    row.low = range.vector.y;
    if (index >= block.lockedCount) {
      const drives = block.drives(index);
      drives.limitImpulse = impulses.vector.x;
      drives.motor.impulse = impulses.vector.y;
      drives.spring.impulse = impulses.vector.z;
      drives.motorShare = FloatWide.splat(1);
      drives.high = range.vector.z;
      drives.isTuned = range.w;
      drives.motorSettings = lanes.gather(source, MOTOR).where(active);
      drives.springSettings = lanes.gather(source, SPRING).where(active);
    }
    index++;
  }
}

function hasRow(joint: Joint, slot: i32): f32 {
  return f32(((joint.lockedAxes | (joint.drivenAxes << JOINT_AXES)) >> slot) & 1);
}
