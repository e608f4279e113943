import { vec3, type Vec3 } from "../../math/index.ts";
import { lastAtOrBefore } from "../../math/search.ts";
import type { Curve } from "./curves.ts";

/** Chords this short miss the length of a quarter circle by 6 parts in a million. */
const SAMPLES_PER_SPAN = 128;
const TANGENT_STEP = 1e-5;

/** A curve that is addressed by distance along it. */
export class MeasuredCurve {
  readonly length: number;
  readonly #curve: Curve;
  readonly #distances: Float64Array;

  constructor(curve: Curve) {
    const distances = new Float64Array(curve.spans * SAMPLES_PER_SPAN + 1);
    let previous = curve.pointAt(0);
    for (let i = 1; i < distances.length; i++) {
      const point = curve.pointAt(i / SAMPLES_PER_SPAN);
      distances[i] = distances[i - 1] + vec3.distance(previous, point);
      previous = point;
    }
    this.length = distances[distances.length - 1];
    this.#curve = curve;
    this.#distances = distances;
  }

  at(distance: number): { position: Vec3; tangent: Vec3 } {
    const distances = this.#distances;
    const i = Math.min(lastAtOrBefore(distances, distance), distances.length - 2);
    const share = (distance - distances[i]) / (distances[i + 1] - distances[i] || 1);
    const t = (i + share) / SAMPLES_PER_SPAN;
    const [behind, position, ahead] = [t - TANGENT_STEP, t, t + TANGENT_STEP].map((at) =>
      this.#curve.pointAt(at),
    );
    return { position, tangent: vec3.normalize(vec3.subtract(ahead, behind), vec3.X) };
  }
}
