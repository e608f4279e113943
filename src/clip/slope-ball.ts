import { vec3, type ReadonlyVec3, type Vec3 } from "../math/index.ts";

/**
 * The slopes of straight lines from one key that pass close to every sample since.
 *
 * A sample at offset d, t seconds after the key, with tolerance e, allows the slopes within e/t of
 * d/t: a ball. Keeping only the largest ball inside the overlap of them all gives up a few good
 * slopes, but never admits a bad one, and no sample has to be stored or looked at twice.
 */
export class SlopeBall {
  #center: Vec3 = [0, 0, 0];
  #radius = Infinity;

  reset(): void {
    this.#radius = Infinity;
  }

  contains(slope: ReadonlyVec3): boolean {
    return vec3.distance(slope, this.#center) <= this.#radius;
  }

  /** Keeps only slopes within `radius` of `slope`, which must be one of those kept so far. */
  narrow(slope: Vec3, radius: number): void {
    const apart = vec3.distance(slope, this.#center);
    if (apart + this.#radius <= radius) return;
    if (apart + radius <= this.#radius) {
      this.#center = slope;
      this.#radius = radius;
      return;
    }
    const inscribed = (this.#radius + radius - apart) / 2;
    this.#center = vec3.lerp(this.#center, slope, (this.#radius - inscribed) / apart);
    this.#radius = inscribed;
  }
}
