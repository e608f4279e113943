import type { Morph } from "../clip.ts";
import { fitTarget, Residual } from "./basis.ts";
import { gather } from "./split.ts";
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
  /** By the number of frames that came before it. */
  readonly #splits = new Map<number, Int32Array>();

  add(time: number, positions: Float32Array, normals: Float32Array): void {
    const packed = new Int16Array(normals.length);
    for (let i = 0; i < packed.length; i++) packed[i] = normals[i] * UNIT;
    this.#times.push(time);
    this.#positions.push(positions.slice());
    this.#normals.push(packed);
  }

  /** From the next frame on, the mesh has these vertices: each is a copy of the one listed. */
  split(origins: Int32Array): void {
    this.#splits.set(this.#times.length, origins);
  }

  /** Every frame, with the vertices of the last. This uses the frames up. */
  takePositions(): Float32Array[] {
    this.#normals.length = 0;
    return this.#onLastVertices(this.#positions);
  }

  /** The motion away from the first frame. This uses the frames up. */
  async finish({ tolerance, maxTargets, pause }: Compression): Promise<Morph> {
    const normals = this.#onLastVertices(this.#normals);
    const frames = this.takePositions();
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

  #onLastVertices<List extends Float32Array | Int16Array>(frames: List[]): List[] {
    let vertices: Int32Array | undefined;
    for (let frame = frames.length - 1; frame >= 0; frame--) {
      if (vertices) frames[frame] = gather(frames[frame], vertices);
      const origins = this.#splits.get(frame);
      if (origins) vertices = vertices?.map((vertex) => origins[vertex]) ?? origins;
    }
    return frames.splice(0);
  }
}
