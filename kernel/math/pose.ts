import { Mat3 } from "./mat3";
import { Quat } from "./quat";
import { Vec3 } from "./vec3";

export class Pose {
  constructor(
    public position: Vec3,
    public rotation: Quat,
  ) {}

  toWorld(point: Vec3): Vec3 {
    return this.position.add(this.rotation.rotate(point));
  }
  toLocal(point: Vec3): Vec3 {
    return this.rotation.unrotate(point.sub(this.position));
  }
  /** A pose given in this one's frame, in the world's. */
  mul(local: Pose): Pose {
    return new Pose(this.toWorld(local.position), this.rotation.mul(local.rotation));
  }
  /** A pose given in the world's frame, in this one's. */
  relative(other: Pose): Pose {
    return new Pose(this.toLocal(other.position), this.rotation.inverse().mul(other.rotation));
  }
  frame(): Frame {
    return new Frame(this.position, this.rotation.matrix());
  }
}

/** A pose as an origin and three axes, which moves many points faster. */
export class Frame {
  constructor(
    public origin: Vec3,
    public axes: Mat3,
  ) {}

  toWorld(point: Vec3): Vec3 {
    return this.origin.add(this.axes.apply(point));
  }
  toLocal(point: Vec3): Vec3 {
    return this.axes.applyTransposed(point.sub(this.origin));
  }
  inverse(): Frame {
    return new Frame(this.toLocal(Vec3.zero()), this.axes.transpose());
  }
}
