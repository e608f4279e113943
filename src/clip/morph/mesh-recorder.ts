import type { Morph } from "../clip.ts";
import { fitTarget, Residual } from "./basis.ts";
import { type Term, unsigned } from "./unsigned.ts";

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

  add(time: number, positions: Float32Array, normals: Float32Array): void {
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
    const signed: Term[] = [];
    // `unsigned` needs the last target.
    while (residual.error > tolerance && signed.length < maxTargets - 1) {
      const { target, weights } = residual.take();
      // The weights are orthogonal, so each target's normals can be fitted by themselves.
      const turn = fitTarget(normals, weights, normals[0]).map((each) => each / UNIT);
      signed.push({ positions: target, normals: turn, weights });
      await pause();
    }
    const terms = unsigned(signed);
    const values = new Float64Array(frames.length * terms.length).map(
      (_, i) => terms[i % terms.length].weights[Math.floor(i / terms.length)],
    );
    return {
      targets: terms.map(({ positions, normals }) => ({ positions, normals })),
      weights: { times: Float64Array.from(this.#times), values },
      error: residual.error,
    };
  }
}
