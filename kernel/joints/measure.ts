// Each kind of joint's coordinates, and how fast each changes with the bodies' motion:
// rate = direction · (vb − va) + torqueB · ωb − torqueA · ωa
import { FloatWide } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { PI } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Mat3Wide, Vec3Wide } from "../math/vec3-wide";
import { Part } from "../solver/solver-body";
import { JOINT_AXES, JointKind, LINEAR_AXES } from "./joint";
import { JointBlock } from "./joint-block";

const ANGLE_BITS = 0xf8;
/** Keeps the rates finite where Euler angles, or a twist, stop being defined. */
const MIN_COSINE: f32 = 0.05;

export class Coordinate {
  constructor(
    public position: FloatWide,
    public direction: Vec3Wide,
    public torqueA: Vec3Wide,
    public torqueB: Vec3Wide,
  ) {}
}

export class Coordinates {
  all: Inline<Coordinate, typeof JOINT_AXES>;

  setLength(
    axis: i32,
    between: Vec3Wide,
    direction: Vec3Wide,
    armA: Vec3Wide,
    armB: Vec3Wide,
  ): void {
    this.all.put(
      axis,
      new Coordinate(
        between.dot(direction),
        direction,
        armA.cross(direction),
        armB.cross(direction),
      ),
    );
  }
  setAngle(axis: i32, angle: FloatWide, about: Vec3Wide): void {
    this.all.put(axis, new Coordinate(angle, Vec3Wide.zero(), about, about));
  }
}

/** Fills in the coordinates that the block's rows use, for the bodies' present poses. */
export function measure(block: JointBlock, result: Coordinates): void {
  const turnA = block.ends.a.read.gatherTurn();
  const turnB = block.ends.b.read.gatherTurn();
  const armA = turnA.rotate(block.armA);
  const armB = turnB.rotate(block.armB);
  const between = block.offset.add(block.ends.gather(Part.Shift).linear()).add(armB.sub(armA));
  const used = block.lockedAxes | block.drivenAxes;

  if (block.kind == JointKind.Distance) {
    const isApart = between.lengthSquared().positive();
    result.setLength(
      0,
      between,
      Vec3Wide.splat(Vec3.axis(1)).replace(isApart, between.normalize()),
      armA,
      armB,
    );
    return;
  }
  if (block.pinned.bits() == 15) {
    result.setLength(0, between, Vec3Wide.splat(Vec3.axis(0)), armA, armB);
    result.setLength(1, between, Vec3Wide.splat(Vec3.axis(1)), armA, armB);
    result.setLength(2, between, Vec3Wide.splat(Vec3.axis(2)), armA, armB);
  } else {
    // An axis that turns with the first body meets the second at the second's anchor.
    const reach = armA.add(between).replace(block.pinned, armA);
    const frame = turnA.mul(block.frameA);
    for (let axis = 0; axis < LINEAR_AXES; axis++) {
      const world = Vec3Wide.splat(Vec3.axis(axis));
      result.setLength(
        axis,
        between,
        frame.rotate(world).replace(block.pinned, world),
        reach,
        armB,
      );
    }
  }
  if ((used & ANGLE_BITS) == 0) return;

  const frameA = turnA.mul(block.frameA);
  const frameB = turnB.mul(block.frameB);
  if (block.kind == JointKind.Frames) measureEuler(frameA.matrix(), frameB.matrix(), result);
  else {
    measureSwingAndTwist(frameA, frameB, result);
    if (block.hasPoseRows) measurePose(turnA.mul(block.targetFrame), frameB, result);
  }
}

/** ω = α' ax + β' n + γ' bz, so the rates are along the dual basis of those three. */
function measureEuler(a: Mat3Wide, b: Mat3Wide, result: Coordinates): void {
  const across = b.z.cross(a.x);
  const cosine = across.length();
  const inverse = FloatWide.splat(1).div(cosine.max(FloatWide.splat(MIN_COSINE)));
  const node = across.scale(inverse);
  result.setAngle(3, b.z.dot(a.y).negate().atan2(b.z.dot(a.z)), node.cross(b.z).scale(inverse));
  result.setAngle(4, b.z.dot(a.x).atan2(cosine), node);
  result.setAngle(5, a.x.dot(b.y).negate().atan2(a.x.dot(b.x)), a.x.cross(node).scale(inverse));
}

function measureSwingAndTwist(frameA: QuatWide, frameB: QuatWide, result: Coordinates): void {
  const turn = frameA.inverse().mul(frameB);
  const x = Vec3Wide.splat(Vec3.axis(0));
  const a = frameA.rotate(x);
  const b = frameB.rotate(x);
  const halfway = a
    .add(b)
    .scale(FloatWide.splat(1).div(a.dot(b).plus(1).max(FloatWide.splat(MIN_COSINE))));
  result.setAngle(3, turn.vector.x.atan2(turn.w).times(2), halfway);
  const across = a.cross(b);
  result.setAngle(4, across.length().atan2(a.dot(b)), across.normalize());
}

/** The rotation vector from the target to the second frame, in the target's axes. */
function measurePose(target: QuatWide, frameB: QuatWide, result: Coordinates): void {
  const turn = target.inverse().mul(frameB);
  const sine = turn.vector.length();
  const angle = sine.atan2(turn.w.abs()).times(2).withSignOf(turn.w);
  const error = turn.vector.normalize().scale(angle);
  const axes = target.matrix();
  result.setAngle(5, error.x, axes.x);
  result.setAngle(6, error.y, axes.y);
  result.setAngle(7, error.z, axes.z);
}

/** The coordinate's value; for an angle that can go round, the one nearest to its last. */
export function unwrap(
  block: JointBlock,
  axis: i32,
  position: FloatWide,
  last: FloatWide,
): FloatWide {
  const result = position.clone();
  if (axis == 3 || (axis == 5 && block.kind == JointKind.Frames)) {
    result.copy(
      position.add(
        last
          .sub(position)
          .times(0.5 / PI)
          .round()
          .times(2 * PI),
      ),
    );
  }
  return result;
}
