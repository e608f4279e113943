// A balloon's skin, as forces that are all measured at one instant, with the gas's. Constraints
// taken in turn would each undo part of the pressure's push, and the error would spin the balloon.
//   force = −μ ∇(A₀ |F|² / 2) + (μ − τ) ∇A,  where the tension τ = T + K (1 − A₀ / A) ≥ 0
// The model's substep rate keeps this stable.
import { FloatWide } from "../math/float-wide";
import { TINY } from "../math/scalar";
import { Mat3Wide, Vec3Wide } from "../math/vec3-wide";
import { FaceBlock } from "./enclosure";
import { Skin } from "./records";
import { LEAST_SKIN_ROUNDNESS } from "./tuning";

/** The force on each corner of four triangles. `normal` is `ab × ac`. */
export function skinForces(
  skin: Skin,
  face: FaceBlock,
  ab: Vec3Wide,
  ac: Vec3Wide,
  normal: Vec3Wide,
): Mat3Wide {
  const inverseArea = FloatWide.splat(2).div(normal.length().plus(TINY));
  const gain = FloatWide.splat(1).sub(face.area.mul(inverseArea)).times(skin.swellModulus);
  const tension = gain.plus(skin.tension).max(FloatWide.zero());
  const spread = FloatWide.splat(skin.shearModulus).sub(tension).mul(face.strength);
  const bc = ac.sub(ab);
  // Without a floor, the area's gradient would turn ever faster as a triangle is drawn into a line.
  const size = face.cotangents.dot(
    new Vec3Wide(bc.lengthSquared(), ac.lengthSquared(), ab.lengthSquared()),
  );
  const turn = normal.scale(
    inverseArea
      .min(size.inverseOrZero().times(4 / LEAST_SKIN_ROUNDNESS))
      .mul(spread)
      .times(0.25),
  );
  const pulls = face.cotangents.scale(face.strength.times(skin.shearModulus / 2));
  const alongBc = bc.scale(pulls.x);
  const onB = ac.cross(turn).add(alongBc).sub(ab.scale(pulls.z));
  const onC = turn.cross(ab).sub(alongBc).sub(ac.scale(pulls.y));
  return new Mat3Wide(onB.add(onC).negate(), onB, onC);
}
