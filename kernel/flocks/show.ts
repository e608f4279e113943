import { FloatWide, LANES } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { Flock } from "./flock";

function mix(from: Vec3Wide, to: Vec3Wide, blend: f32): Vec3Wide {
  return to.add(from.sub(to).times(1 - blend));
}

/** Each store runs one float into the next item, so the list has one to spare. */
function putVectors(list: Span<Vec3>, first: i32, vectors: Vec3Wide): void {
  new QuatWide(vectors, FloatWide.zero()).scatter<Vec3>(
    list.at(first),
    list.at(first + 1),
    list.at(first + 2),
    list.at(first + 3),
  );
}

/** Writes the boids as they are `blend` of the way from the previous step to the latest. */
export function showFlock(flock: Flock, blend: f32): void {
  const rotations = flock.rotations;
  for (let block = 0; block < flock.blockCount; block++) {
    const from = flock.previous.at(block);
    const to = flock.boids.at(block);
    const first = block * LANES;
    putVectors(flock.positions, first, mix(from.position, to.position, blend));
    putVectors(flock.velocities, first, mix(from.velocity, to.velocity, blend));
    const w = to.rotation.w.add(from.rotation.w.sub(to.rotation.w).times(1 - blend));
    new QuatWide(mix(from.rotation.vector, to.rotation.vector, blend), w)
      .normalize()
      .scatter<FloatWide>(
        rotations.at(first),
        rotations.at(first + 1),
        rotations.at(first + 2),
        rotations.at(first + 3),
      );
  }
}
