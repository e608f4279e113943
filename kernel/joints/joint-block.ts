import { FloatWide } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { addressOf, view } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { Ends, Levers, Motions } from "../solver/rows";
import { scratch } from "../state/scratch";
import { JointKind } from "./joint";

/** A coordinate may be locked in one lane and driven in another, and then has two rows. */
export const MAX_ROWS = 14;

const POSE_BITS = 0xe0;

export class JointRow {
  direction: Vec3Wide;
  levers: Levers;
  position: FloatWide;
  curvature: FloatWide;
  /** The sum of all that acts along it. */
  impulse: FloatWide;
  /** Its impulses in the step so far. */
  stepImpulse: FloatWide;
  /** A mask of the lanes that have this row. In the others it is all zeros. */
  active: FloatWide;
  low: FloatWide;
  /** The speed that a unit impulse makes. */
  mobility: FloatWide;
  /** The mass that it moves once the locked rows before it hold. */
  mass: FloatWide;

  speed(velocities: Motions): FloatWide {
    return velocities.linear().dot(this.direction).add(velocities.along(this.levers));
  }
}

/** A motor or a spring: force = −stiffness · C − damping · (v − speed), within ± a limit. */
export class Drive {
  impulse: FloatWide;
  /** The part of it that came before the drift. */
  first: FloatWide;

  /** The half that a pass sets anew: half of last substep's, or all but the first half. */
  given(isRelaxing: bool): FloatWide {
    const given = this.impulse.times(0.5);
    if (isRelaxing) given.copy(this.impulse.sub(this.first));
    return given;
  }
}

/** What a driven row has beyond a locked one. The quads are those of `JointAxis`. */
export class Drives {
  limitImpulse: FloatWide;
  high: FloatWide;
  isTuned: FloatWide;
  /** The part of the motor's limit that this row may use. */
  motorShare: FloatWide;
  motor: Drive;
  spring: Drive;
  motorSettings: QuatWide;
  springSettings: QuatWide;
}

/** Four joints of one kind. Its rows follow it, locked ones first, then the drives and the matrix. */
export class JointBlock {
  ends: Ends;
  /** As they were when the step began, in world axes. */
  offset: Vec3Wide;
  armA: Vec3Wide;
  armB: Vec3Wide;
  frameA: QuatWide;
  frameB: QuatWide;
  targetFrame: QuatWide;
  pinned: FloatWide;
  /** A row that earlier rows leave less than this share of the most mobility says nothing new. */
  pivotFloor: FloatWide;

  kind: JointKind;
  lockedAxes: i32;
  drivenAxes: i32;
  lockedCount: i32;
  count: i32;
  /** The coordinate of each row. */
  axes: Inline<i32, typeof MAX_ROWS>;

  static at(batch: i32): JointBlock {
    return view<JointBlock>(scratch.jointSchedule.batches.at(batch).block);
  }
  static bytesFor(locked: i32, driven: i32): usize {
    const count = usize(locked + driven);
    return (
      sizeOf<JointBlock>() +
      count * (sizeOf<JointRow>() + count * sizeOf<FloatWide>()) +
      usize(driven) * sizeOf<Drives>()
    );
  }
  get hasPoseRows(): bool {
    return this.kind == JointKind.Ball && (this.drivenAxes & POSE_BITS) != 0;
  }
  row(index: i32): JointRow {
    return view<Span<JointRow>>(addressOf(this) + sizeOf<JointBlock>()).at(index);
  }
  /** Ends a substep. */
  tally(): void {
    for (let i = 0; i < this.count; i++)
      this.row(i).stepImpulse = this.row(i).stepImpulse.add(this.row(i).impulse);
  }
  drives(row: i32): Drives {
    return view<Span<Drives>>(addressOf(this.row(this.count))).at(row - this.lockedCount);
  }
  /**
   * Above the diagonal, how rows couple. Below it and on it, what is left of that once the locked
   * rows are eliminated: the L of L D Lᵀ in their columns, and the driven rows' own coupling.
   */
  matrix(): Matrix {
    return new Matrix(view<Span<FloatWide>>(addressOf(this.drives(this.count))), this.count);
  }
}

export class Matrix {
  constructor(
    public entries: Ref<Span<FloatWide>>,
    public size: i32,
  ) {}

  at(row: i32, column: i32): FloatWide {
    return this.entries.at(row * this.size + column);
  }
}

export class RowValues {
  values: Inline<FloatWide, typeof MAX_ROWS>;

  at(index: i32): FloatWide {
    return this.values.at(index);
  }
}
