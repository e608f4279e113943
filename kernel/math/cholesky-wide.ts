import { FloatWide } from "./float-wide";
import { Mat3Wide, Vec3Wide } from "./vec3-wide";

/** Four lower triangles L, for which L Lᵀ is a given matrix. Unlike an inverse, L keeps its digits. */
export class CholeskyWide {
  constructor(
    /** One over the diagonal. */
    public scales: Vec3Wide,
    public yx: FloatWide,
    public zx: FloatWide,
    public zy: FloatWide,
  ) {}

  /** `least` is known to bound the eigenvalues from below. Where it is 0, solutions are 0. */
  static of(matrix: Mat3Wide, least: FloatWide): CholeskyWide {
    const one = FloatWide.splat(1);
    const isFree = least.positive();
    const x = one.div(matrix.x.x.max(least).sqrt()).where(isFree);
    const yx = matrix.x.y.mul(x);
    const zx = matrix.x.z.mul(x);
    const y = one.div(matrix.y.y.sub(yx.mul(yx)).max(least).sqrt()).where(isFree);
    const zy = matrix.y.z.sub(zx.mul(yx)).mul(y);
    const z = one.div(matrix.z.z.sub(zx.mul(zx)).sub(zy.mul(zy)).max(least).sqrt()).where(isFree);
    return new CholeskyWide(new Vec3Wide(x, y, z), yx, zx, zy);
  }
  /** L⁻¹ v. */
  solve(v: Vec3Wide): Vec3Wide {
    const x = v.x.mul(this.scales.x);
    const y = v.y.sub(this.yx.mul(x)).mul(this.scales.y);
    return new Vec3Wide(x, y, v.z.sub(this.zx.mul(x)).sub(this.zy.mul(y)).mul(this.scales.z));
  }
  solveColumns(m: Mat3Wide): Mat3Wide {
    return new Mat3Wide(this.solve(m.x), this.solve(m.y), this.solve(m.z));
  }
  /** L⁻ᵀ v. */
  solveTransposed(v: Vec3Wide): Vec3Wide {
    const z = v.z.mul(this.scales.z);
    const y = v.y.sub(this.zy.mul(z)).mul(this.scales.y);
    return new Vec3Wide(v.x.sub(this.yx.mul(y)).sub(this.zx.mul(z)).mul(this.scales.x), y, z);
  }
}
