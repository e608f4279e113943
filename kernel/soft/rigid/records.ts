import { Bounds } from "../../math/bounds";
import { Frame, Pose } from "../../math/pose";
import { addressOf } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { Vec3Wide } from "../../math/vec3-wide";
import { List } from "../../memory/list";
import { Shape } from "../../shapes/shape";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { PointOffsets } from "../point";
import { SoftBody } from "../records";
import { Facets } from "./facets";
import { Loan } from "./loans";
import { Obstacle } from "./obstacle";
import { Grip } from "./press";
import { Wire } from "./wires";

/** What a model says of its surface. */
export class Hide {
  friction: f32;
  mass: f32;
  /** The largest of its particles' radii. */
  radius: f32;
  /** Its longest edge at rest. */
  span: f32;
  /** For each triangle, one bit for each edge that no earlier triangle has. */
  ownEdges: Ref<Span<i32>>;
}

/** A soft body bears on a dynamic one. Those of one soft body lie together. */
export class SoftLoad {
  soft: i32;
  body: i32;
  /** What the next rigid solve expects on the body, about its centre of mass. */
  force: Vec3;
  torque: Vec3;
  /** The recent peak of the force, in newtons. */
  peak: f32;
}

/** A bound on how far things have moved since their candidates were gathered. */
export class Odometer {
  /** Up to the start of this substep. */
  before: f32;
  /** In this substep. */
  last: f32;
  /** What the candidates were gathered for. */
  reach: f32;

  get isSpent(): bool {
    return this.before + this.last > this.reach;
  }
  /** Whether a gap may have closed. It allows for one more substep, as contacts add to the motion. */
  hasReached(mark: f32): bool {
    return this.before + 2 * this.last >= mark;
  }
}

/** A soft body and a rigid one that are near each other. Places are from the soft body's origin. */
export class Meeting {
  softIndex: i32;
  obstacleIndex: i32;
  /** The obstacle's next meeting, or NONE. */
  next: i32;
  /** The obstacle's centre of mass at the start of the substep. */
  center: Vec3;
  friction: f32;
  odometer: Odometer;

  /** The obstacle's impulses times the substep: in this substep, and in the whole step. */
  push: Vec3;
  twist: Vec3;
  pushes: Vec3;
  twists: Vec3;
  /** What was expected, and one number for both. */
  force: Vec3;
  torque: Vec3;
  expected: f32;
  peak: f32;
  isTouching: i32;
  hasPins: i32;
  loanCount: i32;
  /** The mean move of the particles that bear it, as their speeds foretell it for this substep. */
  loansMove: Vec3;
  /** What its loans have gained in this substep, and the share of that which the obstacle gets. */
  owed: Vec3;
  repaid: f32;

  get index(): i32 {
    return i32((addressOf<Meeting>(this) - scratch.softRigid.meetings.data) / sizeOf<Meeting>());
  }
  get soft(): SoftBody {
    return state.softBodies.at(this.softIndex);
  }
  get obstacle(): Obstacle {
    return scratch.softRigid.obstacles.at(this.obstacleIndex);
  }
}

/** A convex shape or a mesh in a meeting, and its shares of the candidates. */
export class Piece {
  meetingIndex: i32;
  shape: Ref<Shape>;
  /** From the body's centre of mass, in its axes. */
  local: Pose;
  /** At the start of the substep. */
  frame: Frame;
  firstBlock: i32;
  endBlock: i32;
  firstElement: i32;
  endElement: i32;

  get meeting(): Meeting {
    return scratch.softRigid.meetings.at(this.meetingIndex);
  }
}

/** Four particles in a row that may touch a piece. */
export class NearBlock {
  constructor(
    public first: i32,
    /** They cannot touch it until the odometer reads this. */
    public due: f32,
    /** The first of their grips on a dynamic body, or their facets of a mesh. */
    public extra: i32,
  ) {}
}

/** An edge or a triangle of a soft body that may touch a wire. */
export class Snag {
  grip: Grip;
  wireIndex: i32;
  /** They cannot touch until its element has travelled this far. */
  due: f32;
}

/**
 * A triangle or a strand's segment near some wires. It lists its snags by its own speed, so that a
 * flapping corner does not make work for cloth that lies still.
 */
export class NearElement {
  /** A lane each, and the last again. */
  corners: PointOffsets;
  /** One bit for each edge that is its own, and above those one if it has a face. */
  parts: i32;
  firstWire: i32;
  endWire: i32;
  firstSnag: i32;
  endSnag: i32;
  /** Where its corners began the last substep, in the piece's frame. */
  starts: Vec3Wide;
  travelled: f32;
  /** Its snags are listed for this much travel. */
  horizon: f32;
}

/** How a soft body's particles move in this substep. */
export class Spread {
  moves: Bounds;
  odometer: Odometer;
  isNearDynamic: i32;
  /** A sheet that hangs from pins in one line, and so can swing out of the way. */
  isCurtain: i32;
}

export class RigidContactScratch {
  obstacles: List<Obstacle>;
  /** For each rigid body, one more than the index of its obstacle; 0 between steps. */
  obstacleSlots: List<i32>;
  meetings: List<Meeting>;
  spreads: List<Spread>;
  pieces: List<Piece>;
  /** The piece that the task under way is for. */
  piece: Ref<Piece>;
  /** Set while it touches only the particles that soft contacts have pushed. */
  isRetouching: i32;
  blocks: List<NearBlock>;
  facets: List<Facets>;
  grips: List<Grip>;
  snags: List<Snag>;
  elements: List<NearElement>;
  wires: List<Wire>;
  loans: List<Loan>;
  riders: List<i32>;
  /** For each soft particle, one more than the index of its loan; 0 between steps. */
  loanSlots: List<i32>;

  /** While gathering: rigid bodies, and boxes round blocks and round runs of elements. */
  nearBodies: List<u64>;
  blockBounds: List<Bounds>;
  swatchBounds: List<Bounds>;
}
