import type { Color, InterleavedBufferAttribute, Vector3 } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";

const MAX_STROKES = 2048;

/** Thick lines that are drawn afresh for each frame, and show through the body. */
export class Strokes extends LineSegments2 {
  readonly #ends = new Float32Array(6 * MAX_STROKES);
  readonly #colors = new Float32Array(6 * MAX_STROKES);

  /** @param width In CSS pixels. */
  constructor(width: number) {
    super(
      new LineSegmentsGeometry(),
      new LineMaterial({
        linewidth: width,
        vertexColors: true,
        depthTest: false,
        transparent: true,
      }),
    );
    this.geometry.setPositions(this.#ends).setColors(this.#colors);
    this.frustumCulled = false;
  }

  erase(): void {
    this.geometry.instanceCount = 0;
    for (const name of ["instanceStart", "instanceColorStart"]) {
      (this.geometry.attributes[name] as InterleavedBufferAttribute).needsUpdate = true;
    }
  }

  draw(from: Vector3, to: Vector3, color: Color): void {
    if (this.geometry.instanceCount === MAX_STROKES) return;
    const at = 6 * this.geometry.instanceCount++;
    from.toArray(this.#ends, at);
    to.toArray(this.#ends, at + 3);
    color.toArray(this.#colors, at);
    color.toArray(this.#colors, at + 3);
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
