import {
  BufferAttribute,
  BufferGeometry,
  type ColorRepresentation,
  DynamicDrawUsage,
  Line,
  LineBasicMaterial,
  type Vector3Like,
} from "three";
import { InputError, numberIn, parse } from "../schema/index.ts";

type Point = ArrayLike<number> | Vector3Like;

/** A body, a rig or a ragdoll; or a function that gives a point, if there is one now. */
export type TrailSource =
  | { readonly centerOfMass: Point | undefined; readonly removed?: boolean }
  | (() => Point | undefined);

/** What `new CenterOfMassTrail()` takes. */
export interface TrailOptions {
  /** How many points it keeps. Default 240. */
  length?: number;
  color?: ColorRepresentation;
}

/**
 * A line through the latest places of a centre of mass, which fades toward its old end.
 *
 * @example
 * const trail = new CenterOfMassTrail(world.body("hammer"));
 * scene.add(trail);
 * trail.update(); // on each frame
 */
export class CenterOfMassTrail extends Line<BufferGeometry, LineBasicMaterial> {
  readonly #source: TrailSource;
  /** The newest is last. */
  readonly #points: BufferAttribute;
  #count = 0;

  constructor(source: TrailSource, { length = 240, color = 0xff5a36 }: TrailOptions = {}) {
    if (typeof source !== "function" && !("centerOfMass" in Object(source))) {
      throw new InputError(["source"], "must be a body, a rig or a function that gives a point.");
    }
    parse(numberIn({ min: 2, max: 100_000, whole: true }), length, ["length"]);
    // A centre of mass is mostly inside its body.
    const look = { vertexColors: true, depthTest: false, transparent: true, toneMapped: false };
    super(new BufferGeometry(), new LineBasicMaterial({ ...look, color }));
    this.#source = source;
    this.#points = new BufferAttribute(new Float32Array(3 * length), 3).setUsage(DynamicDrawUsage);
    const fade = new Float32Array(4 * length).fill(1);
    for (let i = 0; i < length; i++) fade[4 * i + 3] = i / (length - 1);
    this.geometry.setAttribute("position", this.#points);
    this.geometry.setAttribute("color", new BufferAttribute(fade, 4));
    this.frustumCulled = false;
    this.renderOrder = 999;
    this.clear();
  }

  /** Adds the present point, if it has moved. */
  update(): void {
    const source = this.#source;
    const point =
      typeof source === "function" ? source() : source.removed ? undefined : source.centerOfMass;
    if (!point) return;
    const x = Math.fround("x" in point ? point.x : point[0]);
    const y = Math.fround("x" in point ? point.y : point[1]);
    const z = Math.fround("x" in point ? point.z : point[2]);
    const points = this.#points;
    const last = points.count - 1;
    const isStill = x === points.getX(last) && y === points.getY(last) && z === points.getZ(last);
    if (this.#count > 0 && isStill) return;
    points.array.copyWithin(0, 3);
    points.setXYZ(last, x, y, z).needsUpdate = true;
    this.#keep(Math.min(this.#count + 1, points.count));
  }

  /** Forgets the points so far, as after a jump or a rewind. */
  override clear(): this {
    this.#keep(0);
    return super.clear();
  }

  /** It is never picked. */
  override raycast(): void {}

  dispose(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
  }

  #keep(count: number): void {
    this.#count = count;
    this.geometry.setDrawRange(this.#points.count - count, count);
  }
}
