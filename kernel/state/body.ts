import { Bounds } from "../math/bounds";
import { Pose } from "../math/pose";
import { Quat } from "../math/quat";
import { Vec3 } from "../math/vec3";
import { Shape, ShapeType } from "../shapes/shape";

export enum BodyType {
  /** A free place in the pool. */
  Absent,
  Static,
  Kinematic,
  Dynamic,
}

export class Body {
  type: BodyType;
  /** Of the shape's origin. */
  pose: Pose;
  center: Vec3;
  velocity: Vec3;
  angularVelocity: Vec3;
  /** Act during the next step. */
  force: Vec3;
  torque: Vec3;

  mass: f32;
  /** Moments about the axes of `principalAxes`, which is a rotation from the body's frame. */
  inertia: Vec3;
  principalAxes: Quat;
  localCenter: Vec3;
  linearDamping: f32;
  angularDamping: f32;
  friction: f32;
  restitution: f32;
  rollingResistance: f32;
  /** In the body's axes. */
  surfaceVelocity: Vec3;
  gravityScale: f32;
  /** 1 for each world axis that the body may move along or turn about, and 0 for a locked one. */
  freeAxes: Vec3;
  freeTurns: Vec3;
  /** One bit. */
  layer: u32;
  ignoredLayers: u32;
  isSensor: i32;
  isBullet: i32;

  /** From the centre of mass to the farthest point. */
  outerRadius: f32;
  /** The most that the surface moves, for each radian turned. A ball's does not move at all. */
  turnRadius: f32;
  /** Stands for the shape in the world's hash. */
  shapeHash: u32;
  /** How long the body has been slow, and its speed half-way through the wait. */
  restTime: f32;
  restSpeed: f32;
  /** Steps in a row whose result was thrown away. */
  failures: i32;

  // The world's hash covers the fields above.
  previousCenter: Vec3;
  previousRotation: Quat;
  /** The broad-phase box that its pairs were found for. */
  pairedBounds: Bounds;
  shape: Ref<Shape>;
  /** One bit for each colour among its contacts. */
  contactColors: u32;
  jointColors: u32;
  jointCount: i32;
  /** The ring of bodies that sleep together. */
  nextAsleep: i32;

  get isDynamic(): bool {
    return this.type == BodyType.Dynamic;
  }
  get hasLocks(): bool {
    return this.freeAxes.dot(this.freeTurns) < 3;
  }
  /** Whether its contacts need the solver's rarer rows. */
  get hasExtras(): i32 {
    return i32(this.rollingResistance > 0 || this.surfaceVelocity.lengthSquared() > 0);
  }
  /** The most that a turn moves its surface. Spinning about its own axis does not move a capsule's. */
  swingOf(turn: Vec3): f32 {
    const felt = turn.clone();
    if (
      this.shape.type == ShapeType.Capsule &&
      this.localCenter.x == 0 &&
      this.localCenter.z == 0
    ) {
      felt.copy(turn.reject(this.pose.rotation.rotate(Vec3.axis(1))));
    }
    return felt.length() * this.turnRadius;
  }
  previousPose(): Pose {
    const rotation = this.previousRotation;
    return new Pose(this.previousCenter.sub(rotation.rotate(this.localCenter)), rotation);
  }
  /** Places the shape round a new centre of mass. */
  moveCenter(center: Vec3, rotation: Quat): void {
    this.center = center;
    this.pose = new Pose(center.sub(rotation.rotate(this.localCenter)), rotation);
  }
}

/** How far a body goes in one step. */
export class Travel {
  constructor(
    public path: Vec3,
    /** The most that turning moves any point of the surface. */
    public swing: f32,
  ) {}

  static none(): Travel {
    return new Travel(Vec3.zero(), 0);
  }
  /** The most that the gap between two bodies can change. */
  relativeTo(other: Travel): f32 {
    return this.path.sub(other.path).length() + this.swing + other.swing;
  }
}

export enum ProxyFlag {
  Dynamic = 1,
  /** Its box has changed since its pairs were found. */
  Moved = 2,
  /** It is in the list of moved bodies. */
  Listed = 4,
  Resting = 8,
  /** Its last step gave a number that is not finite, or tore at its joints, and was not kept. */
  Unstable = 16,
  Bullet = 32,
  /** The query under way passes it by. */
  Excluded = 64,
  /** Its last step ran well into a speed cap. */
  Capped = 128,
  /** A soft body bears on it in the rigid solve under way. */
  Borne = 256,
}

/** What every pair reads of a body in every step, in one cache line. */
export class Proxy {
  last: Travel;
  next: Travel;
  /** Holds the body, with room to spare, until the end of the next step. */
  bounds: Bounds;
  /** One more than its place among the awake bodies; 0 for a static or sleeping one. */
  slot: i32;
  flags: i32;

  has(flag: ProxyFlag): bool {
    return (this.flags & flag) != 0;
  }
  set(flag: ProxyFlag, on: bool): void {
    this.flags = on ? this.flags | flag : this.flags & ~flag;
  }
}
