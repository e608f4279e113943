import { FloatWide, LANES } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { greater, square } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { Batch } from "../solver/schedule";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { JOINT_GIVE_ANGLE, JOINT_GIVE_SHARE } from "../tuning";
import { LINEAR_AXES } from "./joint";
import { JointBlock } from "./joint-block";
import { lanesOf, WARMED_BATCHES, warmJoints } from "./load-joints";
import { Coordinates, measure } from "./measure";

/** A gap that a body is about to sleep with stays in view, so it may be only this much as wide. */
const RESTING_GIVE: f32 = 0.25;

export function storeJoints(begin: i32, end: i32): void {
  for (let index = begin; index < end; index++) {
    if ((index - begin) % WARMED_BATCHES == 0) warmJoints(index, end, false);
    storeBlock(JointBlock.at(index), scratch.jointSchedule.batches.at(index));
  }
}

function storeBlock(block: JointBlock, batch: Batch): void {
  const lanes = lanesOf(batch);
  const coordinates = new Coordinates();
  if ((block.lockedAxes | block.drivenAxes) >> LINEAR_AXES) measure(block, coordinates);
  for (let lane = 0; lane < LANES; lane++) lanes.at(lane).isTurning = 0;
  const scale: f32 = 1 / scratch.timing.share;
  const gapSquared = FloatWide.zero();
  const bend = FloatWide.zero();
  const force = Vec3Wide.zero();
  const torque = Vec3Wide.zero();
  for (let i = 0; i < block.count; i++) {
    const row = block.row(i);
    const axis = block.axes.at(i);
    if (axis < LINEAR_AXES) force.copy(force.addScaled(row.direction, row.stepImpulse));
    else torque.copy(torque.addScaled(coordinates.all.at(axis).torqueB, row.stepImpulse));

    const error = errorOf(block, i);
    if (axis < LINEAR_AXES) gapSquared.copy(gapSquared.addScaled(error, error));
    else bend.copy(bend.max(error));
    const impulses = new QuatWide(
      new Vec3Wide(row.impulse, FloatWide.zero(), FloatWide.zero()),
      row.curvature,
    );
    if (i >= block.lockedCount) {
      const drives = block.drives(i);
      impulses.vector = new Vec3Wide(
        drives.limitImpulse,
        drives.motor.impulse,
        drives.spring.impulse,
      );
    }
    lanes.scatter(
      lanes.a.axes.at(axis),
      lanes.gather(lanes.a.axes.at(axis)).replace(row.active, impulses.times(scale)),
    );
    for (let lanesLeft = row.active.bits(); lanesLeft != 0; lanesLeft &= lanesLeft - 1) {
      const joint = lanes.at(ctz(lanesLeft));
      const stored = joint.axes.at(axis);
      const position = row.position.lane(ctz(lanesLeft));
      const driven = abs(stored.speed) * state.stepTime;
      if (driven > 0 && abs(position - stored.position) > 0.5 * driven) joint.isTurning = 1;
      stored.position = position;
    }
  }

  const plain: f32 = state.isExact ? 0 : square(scale);
  const gaps = gapSquared.sqrt().times(plain / JOINT_GIVE_SHARE);
  const bends = bend.times(plain / JOINT_GIVE_ANGLE);
  const forces = force.times(1 / state.stepTime);
  const torques = torque.times(1 / state.stepTime);
  for (let lane = 0; lane < LANES; lane++) {
    const joint = lanes.at(lane);
    if (!joint.isPresent) continue;
    joint.force = forces.lane(lane);
    joint.torque = torques.lane(lane);
    let strain = greater(gaps.lane(lane) / joint.size, bends.lane(lane));
    if (strain > RESTING_GIVE && state.bodies.at(joint.mover).restTime > 0) strain /= RESTING_GIVE;
    joint.strain.followJoint(strain, joint.expectedStrain);
    if (joint.isBroken) scratch.anyBroken = 1;
  }
}

/** How far a row is from its lock, or past its limit. */
function errorOf(block: JointBlock, index: i32): FloatWide {
  const row = block.row(index);
  const error = row.position.sub(row.low).abs();
  if (index >= block.lockedCount) {
    const drives = block.drives(index);
    error.copy(
      row.low
        .sub(row.position)
        .max(row.position.sub(drives.high))
        .max(FloatWide.zero())
        .mul(drives.springSettings.w),
    );
  }
  return error.where(row.active);
}
