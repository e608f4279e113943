import { Frame } from "./pose";
import { HUGE } from "./scalar";
import { Vec3 } from "./vec3";

/** An axis-aligned box. */
export class Bounds {
  constructor(
    public low: Vec3,
    public high: Vec3,
  ) {}

  /** Overlaps nothing, and leaves a union as it was. */
  static empty(): Bounds {
    return new Bounds(Vec3.splat(HUGE), Vec3.splat(-HUGE));
  }
  static around(center: Vec3, half: Vec3): Bounds {
    return new Bounds(center.sub(half), center.add(half));
  }
  copy(other: Bounds): void {
    assign<Bounds>(this, other);
  }
  center(): Vec3 {
    return this.low.add(this.high).scale(0.5);
  }
  size(): Vec3 {
    return this.high.sub(this.low);
  }
  union(other: Bounds): Bounds {
    return new Bounds(this.low.min(other.low), this.high.max(other.high));
  }
  including(point: Vec3): Bounds {
    return new Bounds(this.low.min(point), this.high.max(point));
  }
  shift(by: Vec3): Bounds {
    return new Bounds(this.low.add(by), this.high.add(by));
  }
  grow(margin: f32): Bounds {
    return new Bounds(this.low.sub(Vec3.splat(margin)), this.high.add(Vec3.splat(margin)));
  }
  /** All the space that the box passes through on a straight path. */
  sweep(path: Vec3): Bounds {
    return new Bounds(this.low.add(path.min(Vec3.zero())), this.high.add(path.max(Vec3.zero())));
  }
  /** A box round this one, once it is placed in a frame. */
  transform(frame: Frame): Bounds {
    const half = frame.axes.abs().apply(this.size().scale(0.5));
    return Bounds.around(frame.toWorld(this.center()), half);
  }
  overlaps(other: Bounds): bool {
    return ordered(this.low, other.high) && ordered(other.low, this.high);
  }
  contains(other: Bounds): bool {
    return ordered(this.low, other.low) && ordered(other.high, this.high);
  }
}

function ordered(a: Vec3, b: Vec3): bool {
  return (i32(a.x <= b.x) & i32(a.y <= b.y) & i32(a.z <= b.z)) != 0;
}
