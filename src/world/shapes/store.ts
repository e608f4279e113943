import { vec3 } from "../../math/index.ts";
import type { Shape } from "../../schema/index.ts";
import { ShapeLayout, ShapeType } from "../generated/layout.ts";
import { type Kernel, WORD } from "../kernel.ts";
import { measureSolid, type Solid } from "./solid.ts";

/** A shape with all that has been worked out from it. It belongs to no world. */
export interface PreparedShape {
  readonly shape: Shape;
  readonly solid: Solid;
  /** Equal for equal shapes. */
  readonly key: string;
  readonly hash: number;
}

interface Loaded {
  prepared: PreparedShape;
  address: number;
  uses: number;
}

/** FNV-1a. */
function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

/** The shapes in a kernel's memory. Equal shapes are stored once, for as long as a body uses them. */
export class ShapeStore {
  readonly #kernel: Kernel;
  readonly #loaded = new Map<string, Loaded>();

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  prepare(shape: Shape): PreparedShape {
    const key = JSON.stringify(shape);
    const known = this.#loaded.get(key)?.prepared;
    return known ?? { shape, key, hash: hashText(key), solid: measureSolid(shape) };
  }

  /** The shape's address in the kernel. */
  acquire(prepared: PreparedShape): number {
    let loaded = this.#loaded.get(prepared.key);
    if (!loaded) {
      loaded = { prepared, address: this.#write(prepared), uses: 0 };
      this.#loaded.set(prepared.key, loaded);
    }
    loaded.uses++;
    return loaded.address;
  }

  release({ key }: PreparedShape): void {
    const loaded = this.#loaded.get(key)!;
    if (--loaded.uses > 0) return;
    this.#kernel.exports.release(loaded.address, ShapeLayout.words * WORD);
    this.#loaded.delete(key);
  }

  #write({ shape, solid }: PreparedShape): number {
    const kernel = this.#kernel;
    const address = kernel.exports.allocate(ShapeLayout.words * WORD);
    const at = address / WORD;
    const types = { sphere: "Sphere", capsule: "Capsule", box: "Box", plane: "Plane" } as const;
    kernel.ints.fill(0, at, at + ShapeLayout.words);
    kernel.ints[at + ShapeLayout.type] = ShapeType[types[shape.type]];
    kernel.floats[at + ShapeLayout.innerRadius] = solid.innerRadius;
    if ("radius" in shape) kernel.floats[at + ShapeLayout.radius] = shape.radius;
    if ("height" in shape) kernel.write(at + ShapeLayout.half, [0, shape.height / 2, 0]);
    if (shape.type === "box") kernel.write(at + ShapeLayout.half, vec3.scale(shape.size, 0.5));
    return address;
  }
}
