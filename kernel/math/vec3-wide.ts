import { Mat3 } from "./mat3";
import { FloatWide } from "./float-wide";
import { TINY } from "./scalar";
import { Vec3 } from "./vec3";

/** Four vectors, one per SIMD lane. */
export class Vec3Wide {
  constructor(
    public x: FloatWide,
    public y: FloatWide,
    public z: FloatWide,
  ) {}

  static splat(v: Vec3): Vec3Wide {
    return new Vec3Wide(FloatWide.splat(v.x), FloatWide.splat(v.y), FloatWide.splat(v.z));
  }
  static zero(): Vec3Wide {
    return Vec3Wide.splat(Vec3.zero());
  }
  copy(v: Vec3Wide): void {
    assign<Vec3Wide>(this, v);
  }
  clone(): Vec3Wide {
    return new Vec3Wide(this.x, this.y, this.z);
  }
  lane(index: i32): Vec3 {
    return new Vec3(this.x.lane(index), this.y.lane(index), this.z.lane(index));
  }
  setLane(index: i32, v: Vec3): void {
    this.x.setLane(index, v.x);
    this.y.setLane(index, v.y);
    this.z.setLane(index, v.z);
  }
  add(v: Vec3Wide): Vec3Wide {
    return new Vec3Wide(this.x.add(v.x), this.y.add(v.y), this.z.add(v.z));
  }
  sub(v: Vec3Wide): Vec3Wide {
    return new Vec3Wide(this.x.sub(v.x), this.y.sub(v.y), this.z.sub(v.z));
  }
  /** Component by component. */
  mul(v: Vec3Wide): Vec3Wide {
    return new Vec3Wide(this.x.mul(v.x), this.y.mul(v.y), this.z.mul(v.z));
  }
  scale(s: FloatWide): Vec3Wide {
    return new Vec3Wide(this.x.mul(s), this.y.mul(s), this.z.mul(s));
  }
  times(value: f32): Vec3Wide {
    return this.scale(FloatWide.splat(value));
  }
  addScaled(v: Vec3Wide, s: FloatWide): Vec3Wide {
    return this.add(v.scale(s));
  }
  addProduct(a: Vec3Wide, b: Vec3Wide): Vec3Wide {
    return this.add(a.mul(b));
  }
  negate(): Vec3Wide {
    return new Vec3Wide(this.x.negate(), this.y.negate(), this.z.negate());
  }
  abs(): Vec3Wide {
    return new Vec3Wide(this.x.abs(), this.y.abs(), this.z.abs());
  }
  min(v: Vec3Wide): Vec3Wide {
    return new Vec3Wide(this.x.min(v.x), this.y.min(v.y), this.z.min(v.z));
  }
  max(v: Vec3Wide): Vec3Wide {
    return new Vec3Wide(this.x.max(v.x), this.y.max(v.y), this.z.max(v.z));
  }
  inverseOrZero(): Vec3Wide {
    return new Vec3Wide(this.x.inverseOrZero(), this.y.inverseOrZero(), this.z.inverseOrZero());
  }
  where(mask: FloatWide): Vec3Wide {
    return new Vec3Wide(this.x.where(mask), this.y.where(mask), this.z.where(mask));
  }
  /** `v` where the mask is set, and this vector elsewhere. */
  replace(mask: FloatWide, v: Vec3Wide): Vec3Wide {
    return new Vec3Wide(
      mask.choose(v.x, this.x),
      mask.choose(v.y, this.y),
      mask.choose(v.z, this.z),
    );
  }
  dot(v: Vec3Wide): FloatWide {
    return this.x.mul(v.x).add(this.y.mul(v.y)).add(this.z.mul(v.z));
  }
  cross(v: Vec3Wide): Vec3Wide {
    return new Vec3Wide(
      this.y.mul(v.z).sub(this.z.mul(v.y)),
      this.z.mul(v.x).sub(this.x.mul(v.z)),
      this.x.mul(v.y).sub(this.y.mul(v.x)),
    );
  }
  lengthSquared(): FloatWide {
    return this.dot(this);
  }
  length(): FloatWide {
    return this.dot(this).sqrt();
  }
  /** Zero stays zero. */
  normalize(): Vec3Wide {
    return this.scale(FloatWide.splat(1).div(this.length().plus(TINY)));
  }
  clampLength(limit: FloatWide): Vec3Wide {
    return this.scale(FloatWide.splat(1).min(limit.div(this.length())));
  }
  /** What is left without the part along a unit vector. */
  reject(unit: Vec3Wide): Vec3Wide {
    return this.sub(unit.scale(this.dot(unit)));
  }
  /** A unit vector at right angles to this unit vector (Duff et al. 2017). */
  perpendicular(): Vec3Wide {
    const sign = FloatWide.splat(1).withSignOf(this.z);
    const a = this.x.div(sign.add(this.z)).mul(sign).negate();
    return new Vec3Wide(this.x.mul(a).plus(1), this.y.mul(a), sign.mul(this.x).negate());
  }
}

/** Four matrices, by columns. */
export class Mat3Wide {
  constructor(
    public x: Vec3Wide,
    public y: Vec3Wide,
    public z: Vec3Wide,
  ) {}

  static scaling(s: FloatWide): Mat3Wide {
    const zero = FloatWide.zero();
    return new Mat3Wide(
      new Vec3Wide(s, zero, zero),
      new Vec3Wide(zero, s, zero),
      new Vec3Wide(zero, zero, s),
    );
  }
  /** a bᵀ. */
  static outer(a: Vec3Wide, b: Vec3Wide): Mat3Wide {
    return new Mat3Wide(a.scale(b.x), a.scale(b.y), a.scale(b.z));
  }
  add(m: Mat3Wide): Mat3Wide {
    return new Mat3Wide(this.x.add(m.x), this.y.add(m.y), this.z.add(m.z));
  }
  sub(m: Mat3Wide): Mat3Wide {
    return new Mat3Wide(this.x.sub(m.x), this.y.sub(m.y), this.z.sub(m.z));
  }
  addToDiagonal(s: FloatWide): void {
    this.x.x = this.x.x.add(s);
    this.y.y = this.y.y.add(s);
    this.z.z = this.z.z.add(s);
  }
  /** This one's transpose times `m`. */
  transposedMul(m: Mat3Wide): Mat3Wide {
    return new Mat3Wide(
      this.applyTransposed(m.x),
      this.applyTransposed(m.y),
      this.applyTransposed(m.z),
    );
  }
  setLane(index: i32, matrix: Mat3): void {
    this.x.setLane(index, matrix.x);
    this.y.setLane(index, matrix.y);
    this.z.setLane(index, matrix.z);
  }
  apply(v: Vec3Wide): Vec3Wide {
    return this.x.scale(v.x).addScaled(this.y, v.y).addScaled(this.z, v.z);
  }
  applyTransposed(v: Vec3Wide): Vec3Wide {
    return new Vec3Wide(this.x.dot(v), this.y.dot(v), this.z.dot(v));
  }
  /** The symmetric matrix that scales along each of this rotation's axes. */
  stretch(s: Vec3Wide): Mat3Wide {
    const scaled = new Mat3Wide(this.x.scale(s.x), this.y.scale(s.y), this.z.scale(s.z));
    return new Mat3Wide(
      scaled.apply(new Vec3Wide(this.x.x, this.y.x, this.z.x)),
      scaled.apply(new Vec3Wide(this.x.y, this.y.y, this.z.y)),
      scaled.apply(new Vec3Wide(this.x.z, this.y.z, this.z.z)),
    );
  }
  replace(mask: FloatWide, m: Mat3Wide): Mat3Wide {
    return new Mat3Wide(
      this.x.replace(mask, m.x),
      this.y.replace(mask, m.y),
      this.z.replace(mask, m.z),
    );
  }
}
