import { FloatWide } from "../../math/float-wide";
import { Vec3 } from "../../math/vec3";
import { Point } from "../point";

/** Features that have crossed, or all but: an edge and a triangle, or those of a contact. */
export class SoftFault {
  particles: Inline<i32, 5>;
  /** How many of the particles are the first feature's, and how many there are. */
  split: i32;
  count: i32;
}

/** A vertex and a triangle, or two edges. */
export class SoftContact {
  particles: Inline<i32, 4>;
  /** They place the nearest points: those of the first feature add up to 1, and the others to −1. */
  weights: Inline<f32, 4>;
  /** From the second feature towards the first. */
  normal: Vec3;
  thickness: f32;
  /** The first body's origin, from the second's. */
  offset: Vec3;
  /** The gap to keep. It grows to the thickness, so that an overlap throws nothing. */
  target: f32;
  friction: f32;
  /** How many of the particles are the first feature's. */
  split: i32;
  pair: i32;
  seed: i32;

  at(points: Span<Point>, corner: i32): Vec3 {
    return points.at(this.particles.at(corner)).vector;
  }
  /** The weighted sum of a vector that each particle has. */
  blend(points: Span<Point>): Vec3 {
    const first = this.share(points, 0).add(this.share(points, 1));
    return Point.of(first.add(this.share(points, 2).add(this.share(points, 3)))).vector;
  }
  private share(points: Span<Point>, corner: i32): FloatWide {
    return points.at(this.particles.at(corner)).wide.times(this.weights.at(corner));
  }
  /** From the second feature's nearest point to the first's. */
  span(points: Span<Point>): Vec3 {
    return this.blend(points).add(this.offset);
  }
}
