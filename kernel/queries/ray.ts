import { Pose } from "../math/pose";
import { Vec3 } from "../math/vec3";

export class Ray {
  /** At the nearest hit so far. */
  normal: Vec3;

  constructor(
    public origin: Vec3,
    /** A unit vector. */
    public direction: Vec3,
    /** Shrinks to each nearer hit. */
    public distance: f32,
    /** If set, the backs of triangles and solids that hold the origin are passed through. */
    public entersOnly: i32,
  ) {
    this.normal = Vec3.zero();
  }

  at(distance: f32): Vec3 {
    return this.origin.addScaled(this.direction, distance);
  }
  seenFrom(pose: Pose): Ray {
    return new Ray(
      pose.toLocal(this.origin),
      pose.rotation.unrotate(this.direction),
      this.distance,
      this.entersOnly,
    );
  }
}
