// Joints follow their bodies from substep to substep: a stale direction would bleed a pendulum dry.
import { FloatWide } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";
import { Levers, Motions } from "../solver/rows";
import { Part } from "../solver/solver-body";
import { LINEAR_AXES } from "./joint";
import { JointBlock, RowValues } from "./joint-block";
import { Coordinates, measure, unwrap } from "./measure";

/** Keeps a pivot from drowning in rounding, as that of a speck on a long arm would. */
const REGULARIZATION: f32 = 1.000002;

/** Radians a substep past which the last drift foretells little of the next. It errs toward loss. */
const TRUSTED_TURN: f32 = 0.1;

/** Sets the rows from the bodies' present poses, and factorises them. */
export function buildRows(block: JointBlock): void {
  const coordinates = new Coordinates();
  measure(block, coordinates);
  const a = block.ends.a.read.gatherResponse();
  const b = block.ends.b.read.gatherResponse();
  for (let i = 0; i < block.count; i++) {
    const row = block.row(i);
    const source = coordinates.all.at(block.axes.at(i));
    row.position = unwrap(block, block.axes.at(i), source.position, row.position);
    row.direction = source.direction.where(row.active);
    row.levers = new Levers(
      a.lever(source.torqueA).where(row.active),
      b.lever(source.torqueB).where(row.active),
    );
  }
  factorize(block);
}

function factorize(block: JointBlock): void {
  const matrix = block.matrix();
  const count = block.count;
  const inverseMass = block.ends.inverseMasses().sum();
  for (let i = 0; i < count; i++) {
    const row = block.row(i);
    const push = row.direction.mul(inverseMass);
    row.mobility = push.dot(row.direction).add(row.levers.coupling(row.levers));
    matrix.at(i, i).copy(row.mobility.times(REGULARIZATION));
    for (let j = 0; j < i; j++) {
      const coupling = push
        .dot(block.row(j).direction)
        .add(row.levers.coupling(block.row(j).levers));
      matrix.at(i, j).copy(coupling);
      matrix.at(j, i).copy(coupling);
    }
  }
  const floors = new RowValues();
  findPivotFloors(block, floors);
  for (let k = 0; k < count; k++) {
    const isNew = matrix.at(k, k).above(floors.at(i32(block.axes.at(k) >= LINEAR_AXES)));
    const mass = matrix.at(k, k).inverseOrZero().where(isNew);
    block.row(k).mass = mass;
    if (k >= block.lockedCount) continue;
    block.row(k).impulse = block.row(k).impulse.where(isNew);
    for (let i = count - 1; i > k; i--) {
      const factor = matrix.at(i, k).mul(mass);
      for (let j = k + 1; j <= i; j++)
        matrix.at(i, j).copy(matrix.at(i, j).sub(factor.mul(matrix.at(j, k))));
      matrix.at(i, k).copy(factor);
    }
  }
}

/** One for lengths and one for angles. */
function findPivotFloors(block: JointBlock, floors: RowValues): void {
  floors.at(0).copy(FloatWide.zero());
  floors.at(1).copy(FloatWide.zero());
  for (let i = 0; i < block.count && block.pivotFloor.positive().bits() != 0; i++) {
    const floor = floors.at(i32(block.axes.at(i) >= LINEAR_AXES));
    floor.copy(floor.max(block.row(i).mobility.mul(block.pivotFloor)));
  }
}

/** What the rows' impulses do to the two bodies. */
export function totalKick(block: JointBlock): Motions {
  const kick = Motions.zero();
  const linear = Vec3Wide.zero();
  for (let i = 0; i < block.count; i++) {
    const row = block.row(i);
    kick.turn(row.levers, row.impulse);
    linear.copy(linear.addScaled(row.direction, row.impulse));
  }
  kick.push(block.ends, linear);
  return kick;
}

export function warmStartJoints(begin: i32, end: i32): void {
  for (let index = begin; index < end; index++) {
    const block = JointBlock.at(index);
    block.ends.add(Part.Kick, totalKick(block), FloatWide.splat(1));
  }
}

export function followBodies(begin: i32, end: i32): void {
  for (let index = begin; index < end; index++) {
    const block = JointBlock.at(index);
    const velocities = block.ends.gather(Part.Velocity);
    follow(block, velocities);
    block.ends.scatter(Part.Velocity, velocities);
  }
}

/** After a drift. */
export function follow(block: JointBlock, velocities: Motions): void {
  const before = totalKick(block);
  const tumbleA = block.ends.a.read.gatherTumble();
  const tumbleB = block.ends.b.read.gatherTumble();
  const earlier = velocities.clone();
  earlier.a.angular = velocities.a.angular.sub(tumbleA.vector);
  earlier.b.angular = velocities.b.angular.sub(tumbleB.vector);
  for (let i = 0; i < block.count; i++) block.row(i).curvature = block.row(i).speed(earlier);
  const turned = tumbleA.w.max(tumbleB.w).times(1 / (TRUSTED_TURN * TRUSTED_TURN));
  const half = FloatWide.splat(0.5).div(turned.mul(turned).plus(1));
  buildRows(block);
  for (let i = 0; i < block.count; i++) {
    const row = block.row(i);
    const isSmooth = i < block.lockedCount || block.axes.at(i) < LINEAR_AXES;
    row.curvature = row.speed(velocities).sub(row.curvature).mul(half).times(f32(isSmooth));
  }
  // The bodies' kicks hold the impulses along the old rows. Half of the correction is due now, and
  // reaches the kick with the rest of this pass.
  const correction = totalKick(block).addScaled(before, FloatWide.splat(-1));
  assign(velocities, velocities.addScaled(correction, FloatWide.splat(0.5)));
  block.ends.add(Part.Kick, correction, FloatWide.splat(0.5));
}
