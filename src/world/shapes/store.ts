import { partsOf, type Shape, shapeKey } from "../../schema/index.ts";
import type { Kernel } from "../kernel.ts";
import { measureSolid, type Solid } from "./solid.ts";
import { type Block, writeCompound, writeShape } from "./write-shape.ts";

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
  block: Block;
  parts: PreparedShape[];
  uses: number;
}

/** FNV-1a. */
function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

/** Equal bodies hand out one shape object, so no one of them may change it. */
function freeze<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  Object.values(value).forEach(freeze);
  return Object.freeze(value);
}

/** The shapes in a kernel's memory. Equal shapes are stored once, for as long as they are used. */
export class ShapeStore {
  readonly #kernel: Kernel;
  readonly #loaded = new Map<string, Loaded>();
  /** Changes whenever a shape gets an address. */
  version = 0;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  prepare(shape: Shape): PreparedShape {
    const key = shapeKey(shape);
    const known = this.#loaded.get(key)?.prepared;
    return known ?? { shape: freeze(shape), key, hash: hashText(key), solid: measureSolid(shape) };
  }

  /** The shape's address in the kernel. */
  acquire(prepared: PreparedShape): number {
    const loaded = this.#loaded.get(prepared.key) ?? this.#load(prepared);
    loaded.uses++;
    return loaded.block.address;
  }

  release({ key }: PreparedShape): void {
    const loaded = this.#loaded.get(key)!;
    if (--loaded.uses > 0) return;
    this.#kernel.exports.releaseParts(loaded.block.address);
    this.#kernel.exports.release(loaded.block.address, loaded.block.bytes);
    this.#loaded.delete(key);
    for (const part of loaded.parts) this.release(part);
  }

  #load(prepared: PreparedShape): Loaded {
    const { shape, solid } = prepared;
    const placed = shape.type === "compound" ? partsOf(shape) : [];
    const parts = placed.map((part) => this.prepare(part.shape));
    const block =
      shape.type === "compound"
        ? writeCompound(
            this.#kernel,
            placed,
            parts.map((part) => this.acquire(part)),
            solid,
          )
        : writeShape(this.#kernel, shape, solid);
    const loaded = { prepared, block, parts, uses: 0 };
    this.#loaded.set(prepared.key, loaded);
    this.version++;
    return loaded;
  }
}
