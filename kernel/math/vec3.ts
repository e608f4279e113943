import { greater, lesser, TINY } from "./scalar";

export class Vec3 {
  constructor(
    public x: f32,
    public y: f32,
    public z: f32,
  ) {}

  static zero(): Vec3 {
    return new Vec3(0, 0, 0);
  }
  static splat(value: f32): Vec3 {
    return new Vec3(value, value, value);
  }
  /** The unit vector along X, Y or Z. */
  static axis(index: i32): Vec3 {
    return new Vec3(f32(index == 0), f32(index == 1), f32(index == 2));
  }
  copy(v: Vec3): void {
    assign<Vec3>(this, v);
  }
  clone(): Vec3 {
    return new Vec3(this.x, this.y, this.z);
  }
  component(index: i32): f32 {
    return index == 0 ? this.x : index == 1 ? this.y : this.z;
  }
  add(v: Vec3): Vec3 {
    return new Vec3(this.x + v.x, this.y + v.y, this.z + v.z);
  }
  sub(v: Vec3): Vec3 {
    return new Vec3(this.x - v.x, this.y - v.y, this.z - v.z);
  }
  /** Component by component. */
  mul(v: Vec3): Vec3 {
    return new Vec3(this.x * v.x, this.y * v.y, this.z * v.z);
  }
  div(v: Vec3): Vec3 {
    return new Vec3(this.x / v.x, this.y / v.y, this.z / v.z);
  }
  scale(s: f32): Vec3 {
    return new Vec3(this.x * s, this.y * s, this.z * s);
  }
  addScaled(v: Vec3, s: f32): Vec3 {
    return this.add(v.scale(s));
  }
  negate(): Vec3 {
    return new Vec3(-this.x, -this.y, -this.z);
  }
  abs(): Vec3 {
    return new Vec3(abs(this.x), abs(this.y), abs(this.z));
  }
  min(v: Vec3): Vec3 {
    return new Vec3(lesser(this.x, v.x), lesser(this.y, v.y), lesser(this.z, v.z));
  }
  max(v: Vec3): Vec3 {
    return new Vec3(greater(this.x, v.x), greater(this.y, v.y), greater(this.z, v.z));
  }
  /** Brings each component within ± that of `limits`. */
  limit(limits: Vec3): Vec3 {
    return this.min(limits).max(limits.negate());
  }
  withSignsOf(v: Vec3): Vec3 {
    return new Vec3(copysign(this.x, v.x), copysign(this.y, v.y), copysign(this.z, v.z));
  }
  lerp(v: Vec3, t: f32): Vec3 {
    return this.addScaled(v.sub(this), t);
  }
  dot(v: Vec3): f32 {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }
  cross(v: Vec3): Vec3 {
    return new Vec3(
      this.y * v.z - this.z * v.y,
      this.z * v.x - this.x * v.z,
      this.x * v.y - this.y * v.x,
    );
  }
  lengthSquared(): f32 {
    return this.dot(this);
  }
  length(): f32 {
    return sqrt(this.dot(this));
  }
  /** Zero stays zero. */
  normalize(): Vec3 {
    return this.scale(1 / (this.length() + TINY));
  }
  clampLength(limit: f32): Vec3 {
    return this.scale(lesser(1, limit / (this.length() + TINY)));
  }
  /** What is left without the part along a unit vector. */
  reject(unit: Vec3): Vec3 {
    return this.addScaled(unit, -this.dot(unit));
  }
  /** A unit vector at right angles to this unit vector (Duff et al. 2017). */
  perpendicular(): Vec3 {
    const sign = copysign<f32>(1, this.z);
    const a = -this.x / (sign + this.z);
    return new Vec3(1 + sign * this.x * a, sign * this.y * a, -sign * this.x);
  }
  median(): f32 {
    return greater(lesser(this.x, this.y), lesser(greater(this.x, this.y), this.z));
  }
  /** 0, 1 or 2 for the greatest component. */
  greatestAxis(): i32 {
    return this.x >= this.y && this.x >= this.z ? 0 : this.y >= this.z ? 1 : 2;
  }
}
