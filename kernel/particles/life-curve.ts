import { FloatWide } from "../math/float-wide";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";

export const MAX_LIFE_KEYS = 16;

export class LifePiece {
  from: f32;
  width: f32;
  slope: Vec3;

  covered(share: FloatWide): FloatWide {
    const past = share.sub(FloatWide.splat(this.from));
    return past.max(FloatWide.zero()).min(FloatWide.splat(this.width));
  }
}

/** Straight pieces, summed as ramps: unlike a table, that is exact and reads no memory by lane. */
export class LifeCurve {
  start: Vec3;
  count: i32;
  pieces: Inline<LifePiece, typeof MAX_LIFE_KEYS>;

  numberAt(share: FloatWide): FloatWide {
    const sum = FloatWide.splat(this.start.x);
    for (let i = 0; i < this.count; i++) {
      const piece = this.pieces.at(i);
      sum.copy(sum.add(piece.covered(share).times(piece.slope.x)));
    }
    return sum;
  }
  colorAt(share: FloatWide): Vec3Wide {
    const sum = Vec3Wide.splat(this.start);
    for (let i = 0; i < this.count; i++) {
      const piece = this.pieces.at(i);
      sum.copy(sum.addScaled(Vec3Wide.splat(piece.slope), piece.covered(share)));
    }
    return sum;
  }
}
