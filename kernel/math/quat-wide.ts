import { Quat } from "./quat";
import { FloatWide } from "./float-wide";
import { addressOf } from "./scalar";
import { Mat3Wide, Vec3Wide } from "./vec3-wide";

/** Four rotations, one per SIMD lane; or any four vectors that each have a number after them. */
export class QuatWide {
  constructor(
    public vector: Vec3Wide,
    public w: FloatWide,
  ) {}

  /** Reads four floats at each of four places, one place a lane. */
  static gather<T>(a: T, b: T, c: T, d: T): QuatWide {
    const first = new FloatWide(v128.load(addressOf<T>(a)));
    const second = new FloatWide(v128.load(addressOf<T>(b)));
    const third = new FloatWide(v128.load(addressOf<T>(c)));
    const fourth = new FloatWide(v128.load(addressOf<T>(d)));
    return new QuatWide(new Vec3Wide(first, second, third), fourth).transpose();
  }
  /** A turn by the vector's length about its direction: right to 0.1% up to one radian. */
  static turn(angles: Vec3Wide): QuatWide {
    const vector = angles.scale(QuatWide.halfTangentFactor(angles.lengthSquared()));
    return new QuatWide(vector, FloatWide.splat(1)).normalize();
  }
  /** tan(θ / 2) / θ, from θ². */
  static halfTangentFactor(squared: FloatWide): FloatWide {
    return squared
      .times(1 / 240)
      .plus(1 / 24)
      .mul(squared)
      .plus(0.5);
  }
  /** Writes four floats at each of four places, one place a lane. */
  scatter<T>(a: T, b: T, c: T, d: T): void {
    const rows = this.transpose();
    v128.store(addressOf<T>(a), rows.vector.x.lanes);
    v128.store(addressOf<T>(b), rows.vector.y.lanes);
    v128.store(addressOf<T>(c), rows.vector.z.lanes);
    v128.store(addressOf<T>(d), rows.w.lanes);
  }
  setLane(index: i32, q: Quat): void {
    this.vector.setLane(index, q.vector);
    this.w.setLane(index, q.w);
  }
  times(value: f32): QuatWide {
    return new QuatWide(this.vector.times(value), this.w.times(value));
  }
  where(mask: FloatWide): QuatWide {
    return new QuatWide(this.vector.where(mask), this.w.where(mask));
  }
  /** `q` where the mask is set, and this elsewhere. */
  replace(mask: FloatWide, q: QuatWide): QuatWide {
    return new QuatWide(this.vector.replace(mask, q.vector), mask.choose(q.w, this.w));
  }
  transpose(): QuatWide {
    const lowAB = v128.shuffle<f32>(this.vector.x.lanes, this.vector.y.lanes, 0, 4, 1, 5);
    const highAB = v128.shuffle<f32>(this.vector.x.lanes, this.vector.y.lanes, 2, 6, 3, 7);
    const lowCD = v128.shuffle<f32>(this.vector.z.lanes, this.w.lanes, 0, 4, 1, 5);
    const highCD = v128.shuffle<f32>(this.vector.z.lanes, this.w.lanes, 2, 6, 3, 7);
    const x = new FloatWide(v128.shuffle<f32>(lowAB, lowCD, 0, 1, 4, 5));
    const y = new FloatWide(v128.shuffle<f32>(lowAB, lowCD, 2, 3, 6, 7));
    const z = new FloatWide(v128.shuffle<f32>(highAB, highCD, 0, 1, 4, 5));
    const w = new FloatWide(v128.shuffle<f32>(highAB, highCD, 2, 3, 6, 7));
    return new QuatWide(new Vec3Wide(x, y, z), w);
  }
  /** This rotation after `q`. */
  mul(q: QuatWide): QuatWide {
    const mixed = q.vector.scale(this.w).addScaled(this.vector, q.w);
    const w = this.w.mul(q.w).sub(this.vector.dot(q.vector));
    return new QuatWide(mixed.add(this.vector.cross(q.vector)), w);
  }
  inverse(): QuatWide {
    return new QuatWide(this.vector.negate(), this.w);
  }
  normalize(): QuatWide {
    const s = FloatWide.splat(1).div(this.vector.lengthSquared().add(this.w.mul(this.w)).sqrt());
    return new QuatWide(this.vector.scale(s), this.w.mul(s));
  }
  rotate(v: Vec3Wide): Vec3Wide {
    const once = this.vector.cross(v);
    const twice = once.add(once);
    return v.addScaled(twice, this.w).add(this.vector.cross(twice));
  }
  unrotate(v: Vec3Wide): Vec3Wide {
    const once = v.cross(this.vector);
    const twice = once.add(once);
    return v.addScaled(twice, this.w).add(twice.cross(this.vector));
  }
  matrix(): Mat3Wide {
    const v = this.vector;
    const twice = v.add(v);
    const squares = v.mul(twice);
    const mixed = new Vec3Wide(v.y.mul(twice.z), v.x.mul(twice.z), v.x.mul(twice.y));
    const spun = twice.scale(this.w);
    const one = FloatWide.splat(1);
    return new Mat3Wide(
      new Vec3Wide(one.sub(squares.y).sub(squares.z), mixed.z.add(spun.z), mixed.y.sub(spun.y)),
      new Vec3Wide(mixed.z.sub(spun.z), one.sub(squares.x).sub(squares.z), mixed.x.add(spun.x)),
      new Vec3Wide(mixed.y.add(spun.y), mixed.x.sub(spun.x), one.sub(squares.x).sub(squares.y)),
    );
  }
}
