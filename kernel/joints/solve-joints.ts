// A joint's locked rows are solved together, and its driven rows as if the locks already held. So
// a hinge's motor feels the door's inertia about the hinge, not about its own centre.
import { FloatWide } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";
import { Motions } from "../solver/rows";
import { Part } from "../solver/solver-body";
import { scratch } from "../state/scratch";
import { Drive, JointBlock, JointRow, RowValues } from "./joint-block";
import { DriveLaw, LimitLaw, lockBias, shareBallMotor } from "./laws";
import { follow } from "./update-rows";

export function solveJoints(begin: i32, end: i32, isRelaxing: bool, follows: bool): void {
  for (let index = begin; index < end; index++) {
    const block = JointBlock.at(index);
    const velocities = block.ends.gather(Part.Velocity);
    if (follows) follow(block, velocities);
    solveBlock(block, velocities, isRelaxing);
  }
}

function solveBlock(block: JointBlock, given: Motions, isRelaxing: bool): void {
  const velocities = given.clone();
  const matrix = block.matrix();
  const count = block.count;
  const locked = block.lockedCount;
  const soft = scratch.timing.joint;
  const speeds = new RowValues();
  const changes = new RowValues();
  if (block.hasPoseRows) shareBallMotor(block, given);

  for (let i = 0; i < count; i++) {
    const row = block.row(i);
    const speed = row.speed(velocities);
    if (i < locked && !isRelaxing) {
      const stretch = row.impulse.mul(row.mobility);
      for (let j = 0; j < count; j++) {
        if (j != i)
          stretch.copy(stretch.addScaled(matrix.at(min(i, j), max(i, j)), block.row(j).impulse));
      }
      speed.copy(
        speed
          .add(lockBias(row, soft.biasRate))
          .mul(soft.massScale)
          .addScaled(stretch, soft.impulseScale),
      );
    }
    for (let j = 0; j < min(i, locked); j++)
      speed.copy(speed.sub(matrix.at(i, j).mul(speeds.at(j))));
    speeds.at(i).copy(speed);
  }

  for (let i = locked; i < count; i++) {
    const change = changes.at(i);
    solveDrives(block, i, speeds.at(i), isRelaxing, change);
    for (let j = i + 1; j < count; j++)
      speeds.at(j).copy(speeds.at(j).addScaled(matrix.at(j, i), change));
  }

  const linear = Vec3Wide.zero();
  for (let i = count - 1; i >= 0; i--) {
    const row = block.row(i);
    if (i < locked) {
      const excess = speeds.at(i).mul(row.mass);
      for (let j = i + 1; j < count; j++)
        excess.copy(excess.addScaled(matrix.at(j, i), changes.at(j)));
      changes.at(i).copy(excess.negate());
    }
    row.impulse = row.impulse.add(changes.at(i));
    velocities.turn(row.levers, changes.at(i));
    linear.copy(linear.addScaled(row.direction, changes.at(i)));
  }
  velocities.push(block.ends, linear);
  block.ends.scatter(Part.Velocity, velocities);
  if (isRelaxing) block.tally();
}

/** The spring, the motor and then the limit, which has the last word. */
function solveDrives(
  block: JointBlock,
  index: i32,
  speed: FloatWide,
  isRelaxing: bool,
  result: FloatWide,
): void {
  const row = block.row(index);
  const drives = block.drives(index);
  const mobility = block.matrix().at(index, index);
  const change = settle(
    drives.spring,
    DriveLaw.ofSpring(row, drives),
    row,
    speed,
    mobility,
    isRelaxing,
  );
  const driven = speed.addScaled(change, mobility);
  change.copy(
    change.add(
      settle(drives.motor, DriveLaw.ofMotor(row, drives), row, driven, mobility, isRelaxing),
    ),
  );

  const soft = scratch.timing.joint;
  const limit = new LimitLaw(row, drives, soft.biasRate, isRelaxing);
  const excess = speed.addScaled(change, mobility).mul(limit.side).add(limit.bias).mul(row.mass);
  if (!isRelaxing) {
    const yielding = excess
      .mul(soft.massScale)
      .addScaled(drives.limitImpulse.abs(), soft.impulseScale);
    excess.copy(limit.gap.positive().choose(excess, yielding));
  }
  const taken = excess.min(limit.given).mul(limit.side).where(drives.springSettings.w.positive());
  drives.limitImpulse = drives.limitImpulse.sub(taken);
  result.copy(change.sub(taken));
}

/** Sets this pass's half of a drive's impulse, and gives the change. */
function settle(
  drive: Drive,
  law: DriveLaw,
  row: JointRow,
  speed: FloatWide,
  mobility: FloatWide,
  isRelaxing: bool,
): FloatWide {
  const given = drive.given(isRelaxing);
  const unaided = speed.sub(given.mul(mobility));
  const half = law.push
    .sub(law.gain.mul(unaided))
    .div(law.gain.mul(mobility).plus(1))
    .limit(law.limit)
    .where(row.mass.positive());
  drive.impulse = drive.impulse.add(half.sub(given));
  if (!isRelaxing) drive.first = half;
  return half.sub(given);
}
