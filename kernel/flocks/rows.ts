import { FloatWide } from "../math/float-wide";
import { addressOf } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";

function fourOf(row: Span<f32>, index: i32): FloatWide {
  return new FloatWide(v128.load(addressOf(row) + usize(index) * sizeof<f32>()));
}

function putFour(row: Span<f32>, index: i32, values: FloatWide): void {
  v128.store(addressOf(row) + usize(index) * sizeof<f32>(), values.lanes);
}

/** Boids in rows of numbers, so that any four that follow each other can be loaded at once. */
export class BoidRows {
  x: Ref<Span<f32>>;
  y: Ref<Span<f32>>;
  z: Ref<Span<f32>>;
  vx: Ref<Span<f32>>;
  vy: Ref<Span<f32>>;
  vz: Ref<Span<f32>>;
  /** Floats, to be compared beside the rest. */
  id: Ref<Span<f32>>;

  position(index: i32): Vec3 {
    return new Vec3(this.x.at(index), this.y.at(index), this.z.at(index));
  }
  velocity(index: i32): Vec3 {
    return new Vec3(this.vx.at(index), this.vy.at(index), this.vz.at(index));
  }
  put(index: i32, position: Vec3, velocity: Vec3, id: f32): void {
    this.x.put(index, position.x);
    this.y.put(index, position.y);
    this.z.put(index, position.z);
    this.vx.put(index, velocity.x);
    this.vy.put(index, velocity.y);
    this.vz.put(index, velocity.z);
    this.id.put(index, id);
  }
  positions(index: i32): Vec3Wide {
    return new Vec3Wide(fourOf(this.x, index), fourOf(this.y, index), fourOf(this.z, index));
  }
  velocities(index: i32): Vec3Wide {
    return new Vec3Wide(fourOf(this.vx, index), fourOf(this.vy, index), fourOf(this.vz, index));
  }
  ids(index: i32): FloatWide {
    return fourOf(this.id, index);
  }
  putFour(index: i32, positions: Vec3Wide, velocities: Vec3Wide, ids: FloatWide): void {
    putFour(this.x, index, positions.x);
    putFour(this.y, index, positions.y);
    putFour(this.z, index, positions.z);
    putFour(this.vx, index, velocities.x);
    putFour(this.vy, index, velocities.y);
    putFour(this.vz, index, velocities.z);
    putFour(this.id, index, ids);
  }
}
