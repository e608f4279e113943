import { Vec3Wide } from "../math/vec3-wide";
import { perlinWide } from "./lattice";

/** Tells apart the seeds of the fields that one seed stands for. */
export const NOISE_FIELD_STEP = 0x3c6ef372;

function slopeOf(slope: Vec3Wide, seed: i32, point: Vec3Wide): void {
  slope.copy(perlinWide(seed, point).slope);
}

/** The curl of a vector field, from the gradients of its three parts. */
export function curlOf(x: Vec3Wide, y: Vec3Wide, z: Vec3Wide): Vec3Wide {
  return new Vec3Wide(z.y.sub(y.z), x.z.sub(z.x), y.x.sub(x.y));
}

/** A flow with no sources or sinks, whose eddies are about a unit across. Its mean speed is near 1.5. */
export function curlWide(flow: Vec3Wide, seed: i32, point: Vec3Wide): void {
  const x = Vec3Wide.zero();
  const y = Vec3Wide.zero();
  const z = Vec3Wide.zero();
  slopeOf(x, seed, point);
  slopeOf(y, seed + NOISE_FIELD_STEP, point);
  slopeOf(z, seed + 2 * NOISE_FIELD_STEP, point);
  flow.copy(curlOf(x, y, z));
}
