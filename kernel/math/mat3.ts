import { addressOf, view } from "./scalar";
import { Vec3 } from "./vec3";

/** A matrix, by columns. */
export class Mat3 {
  constructor(
    public x: Vec3,
    public y: Vec3,
    public z: Vec3,
  ) {}

  column(index: i32): Vec3 {
    return view<Span<Vec3>>(addressOf<Mat3>(this)).at(index);
  }
  apply(v: Vec3): Vec3 {
    return this.x.scale(v.x).addScaled(this.y, v.y).addScaled(this.z, v.z);
  }
  applyTransposed(v: Vec3): Vec3 {
    return new Vec3(this.x.dot(v), this.y.dot(v), this.z.dot(v));
  }
  transpose(): Mat3 {
    return new Mat3(
      new Vec3(this.x.x, this.y.x, this.z.x),
      new Vec3(this.x.y, this.y.y, this.z.y),
      new Vec3(this.x.z, this.y.z, this.z.z),
    );
  }
  scaleColumns(s: Vec3): Mat3 {
    return new Mat3(this.x.scale(s.x), this.y.scale(s.y), this.z.scale(s.z));
  }
  mul(m: Mat3): Mat3 {
    return new Mat3(this.apply(m.x), this.apply(m.y), this.apply(m.z));
  }
  abs(): Mat3 {
    return new Mat3(this.x.abs(), this.y.abs(), this.z.abs());
  }
}
