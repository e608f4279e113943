import { FloatWide } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";

/** Moves the lanes of a mask to the front. */
export class LanePacker {
  constructor(public order: v128) {}

  static of(mask: i32): LanePacker {
    // For each of the 16 masks, two bits for each place say which lane goes there.
    const table: u64 = mask < 8 ? 0x2409080204010000 : 0xe439380e340d0c03;
    const lanes = i32x4.mul(i32x4.splat(i32(table >> u64(8 * (mask & 7)))), i32x4(64, 16, 4, 1));
    const starts = i32x4.mul(
      v128.and(i32x4.shr_u(lanes, 6), i32x4.splat(3)),
      i32x4.splat(0x04040404),
    );
    return new LanePacker(i32x4.add(starts, i32x4.splat(0x03020100)));
  }
  pack(value: FloatWide): FloatWide {
    return new FloatWide(i8x16.swizzle(value.lanes, this.order));
  }
  write(array: usize, index: i32, value: FloatWide): void {
    v128.store(array + 4 * index, this.pack(value).lanes);
  }
  /** As x, y, z of one, then of the next. */
  writeVectors(array: usize, index: i32, vectors: Vec3Wide): void {
    const x = this.pack(vectors.x).lanes;
    const y = this.pack(vectors.y).lanes;
    const z = this.pack(vectors.z).lanes;
    const xy = v128.shuffle<f32>(x, y, 0, 2, 4, 6);
    const yz = v128.shuffle<f32>(y, z, 1, 3, 5, 7);
    const zx = v128.shuffle<f32>(z, x, 0, 2, 5, 7);
    const at = array + 12 * index;
    v128.store(at, v128.shuffle<f32>(xy, zx, 0, 2, 4, 6));
    v128.store(at + 16, v128.shuffle<f32>(yz, xy, 0, 2, 5, 7));
    v128.store(at + 32, v128.shuffle<f32>(zx, yz, 1, 3, 5, 7));
  }
}
