import type { Surface } from "../../geometry/surface.ts";
import type { Morph, MorphTarget } from "../clip.ts";
import { fitTarget, Residual } from "./basis.ts";

/** Normals are kept as 16-bit shares of this. */
const UNIT = 32767;

interface Compression {
  readonly tolerance: number;
  readonly maxTargets: number;
  /** Called after each target, so that a long job can give way. */
  readonly pause: () => Promise<void>;
}

/** The frames of one moving mesh, kept whole until they can be compressed. */
export class MeshRecorder {
  readonly #times: number[] = [];
  readonly #positions: Float32Array[] = [];
  readonly #normals: Int16Array[] = [];

  add(
    time: number,
    { positions, normals }: Pick<Surface, "positions"> & { normals: Float32Array },
  ): void {
    const packed = new Int16Array(normals.length);
    for (let i = 0; i < packed.length; i++) packed[i] = normals[i] * UNIT;
    this.#times.push(time);
    this.#positions.push(positions.slice());
    this.#normals.push(packed);
  }

  /** The motion away from the first frame. This uses the frames up. */
  async finish({ tolerance, maxTargets, pause }: Compression): Promise<Morph> {
    const normals = this.#normals.splice(0);
    const frames = this.#positions.splice(0);
    const residual = new Residual(frames, frames[0].slice());
    const targets: MorphTarget[] = [];
    const weights: Float32Array[] = [];
    while (residual.error > tolerance && targets.length < maxTargets) {
      const component = residual.take();
      // The weights are orthogonal, so each target's normals can be fitted by themselves.
      const turn = fitTarget(normals, component.weights, normals[0]).map((each) => each / UNIT);
      targets.push({ positions: component.target, normals: turn });
      weights.push(component.weights);
      await pause();
    }
    const values = new Float64Array(frames.length * targets.length).map(
      (_, i) => weights[i % targets.length][Math.floor(i / targets.length)],
    );
    const times = Float64Array.from(this.#times);
    return { targets, weights: { times, values }, error: residual.error };
  }
}
