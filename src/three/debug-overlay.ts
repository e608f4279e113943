import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  LineBasicMaterial,
  LineSegments,
} from "three";
import { InputError } from "../schema/index.ts";
import type { DebugLines, DebugOptions } from "../world/debug-lines.ts";

/** A `World`, or a worker's handle. */
export interface DebugSource {
  debugLines(options?: DebugOptions): DebugLines | Promise<DebugLines>;
}

/**
 * Draws what the engine sees: shapes, contacts, joints and bounds.
 *
 * @example
 * const overlay = new DebugOverlay(world, { bounds: true });
 * scene.add(overlay);
 * overlay.update(); // on each frame
 */
export class DebugOverlay extends LineSegments<BufferGeometry, LineBasicMaterial> {
  options: DebugOptions;
  #source: DebugSource | undefined;
  #isWaiting = false;

  constructor(source?: DebugSource, options: DebugOptions = {}) {
    if (source !== undefined && typeof source?.debugLines !== "function") {
      throw new InputError(["source"], "must be a World, or a worker's handle.");
    }
    const look = { vertexColors: true, depthTest: false, transparent: true, toneMapped: false };
    super(new BufferGeometry(), new LineBasicMaterial(look));
    this.#source = source;
    this.options = options;
    this.frustumCulled = false;
    this.renderOrder = 1000;
    this.#reserve(0);
  }

  /** Redraws it, unless it is hidden. A worker is asked again only once it has answered. */
  update(): void {
    if (!this.#source || !this.visible || this.#isWaiting) return;
    const lines = this.#source.debugLines(this.options);
    if (!(lines instanceof Promise)) return this.show(lines);
    this.#isWaiting = true;
    // A worker that has failed or closed says so itself, and the last lines stay.
    const done = (answer?: DebugLines): void => {
      this.#isWaiting = false;
      if (answer && this.#source) this.show(answer);
    };
    lines.then(done, () => done());
  }

  show({ positions, colors }: DebugLines): void {
    const count = positions.length / 3;
    if (count > this.geometry.attributes.position.count) this.#reserve(2 * count);
    this.#fill("position", positions);
    this.#fill("color", colors);
    this.geometry.setDrawRange(0, count);
  }

  /** It is never picked. */
  override raycast(): void {}

  dispose(): void {
    this.#source = undefined;
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
  }

  #fill(name: string, values: Float32Array): void {
    const attribute = this.geometry.attributes[name] as BufferAttribute;
    attribute.set(values).needsUpdate = true;
  }

  /** A buffer cannot grow once it is on the GPU. */
  #reserve(vertices: number): void {
    this.geometry.dispose();
    this.geometry = new BufferGeometry();
    for (const name of ["position", "color"]) {
      const attribute = new BufferAttribute(new Float32Array(3 * vertices), 3);
      this.geometry.setAttribute(name, attribute.setUsage(DynamicDrawUsage));
    }
  }
}
