import { Mat3 } from "./mat3";
import { Vec3 } from "./vec3";

export class Quat {
  constructor(
    public vector: Vec3,
    public w: f32,
  ) {}

  static identity(): Quat {
    return new Quat(Vec3.zero(), 1);
  }
  /** A turn by the vector's length about its direction: right to 0.1% up to one radian. */
  static turn(angles: Vec3): Quat {
    const squared = angles.lengthSquared();
    return new Quat(angles.scale(0.5 + squared * (1 / 24 + squared / 240)), 1).normalize();
  }
  /** This rotation after `q`. */
  mul(q: Quat): Quat {
    const mixed = q.vector.scale(this.w).addScaled(this.vector, q.w);
    return new Quat(
      mixed.add(this.vector.cross(q.vector)),
      this.w * q.w - this.vector.dot(q.vector),
    );
  }
  inverse(): Quat {
    return new Quat(this.vector.negate(), this.w);
  }
  dot(q: Quat): f32 {
    return this.vector.dot(q.vector) + this.w * q.w;
  }
  normalize(): Quat {
    const s: f32 = 1 / sqrt(this.dot(this));
    return new Quat(this.vector.scale(s), this.w * s);
  }
  /**
   * Part of the way to `q`, the long way round if their signs say so. Halving the arc twice makes
   * a straight blend turn at a steady rate, to a few thousandths of a radian.
   */
  blend(q: Quat, share: f32): Quat {
    const from = new Quat(this.vector, this.w);
    const to = new Quat(q.vector, q.w);
    let t = share;
    for (let i = 0; i < 2 && from.dot(to) < 0.995; i++) {
      const middle = from.mix(to, 0.5);
      if (t < 0.5) assign<Quat>(to, middle);
      else assign<Quat>(from, middle);
      t = t < 0.5 ? 2 * t : 2 * t - 1;
    }
    return from.mix(to, t);
  }
  mix(q: Quat, t: f32): Quat {
    return new Quat(this.vector.lerp(q.vector, t), this.w + (q.w - this.w) * t).normalize();
  }
  rotate(v: Vec3): Vec3 {
    const twice = this.vector.cross(v).scale(2);
    return v.addScaled(twice, this.w).add(this.vector.cross(twice));
  }
  unrotate(v: Vec3): Vec3 {
    return this.inverse().rotate(v);
  }
  matrix(): Mat3 {
    const v = this.vector;
    const twice = v.add(v);
    const squares = v.mul(twice);
    const mixed = new Vec3(v.y * twice.z, v.x * twice.z, v.x * twice.y);
    const spun = twice.scale(this.w);
    return new Mat3(
      new Vec3(1 - squares.y - squares.z, mixed.z + spun.z, mixed.y - spun.y),
      new Vec3(mixed.z - spun.z, 1 - squares.x - squares.z, mixed.x + spun.x),
      new Vec3(mixed.y + spun.y, mixed.x - spun.x, 1 - squares.x - squares.y),
    );
  }
}
