// Perlin's gradient noise.
import { FloatWide } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";
import { Gradients } from "./gradients";
import { LatticeAxis, NOISE_MIXER } from "./lattice-axis";

/** Noise at four points, with its derivative along each axis. */
export class NoiseWide {
  constructor(
    public value: FloatWide,
    public slope: Vec3Wide,
    public slopeW: FloatWide,
  ) {}

  static zero(): NoiseWide {
    return new NoiseWide(FloatWide.zero(), Vec3Wide.zero(), FloatWide.zero());
  }
  add(n: NoiseWide): NoiseWide {
    return new NoiseWide(
      this.value.add(n.value),
      this.slope.add(n.slope),
      this.slopeW.add(n.slopeW),
    );
  }
  scale(s: FloatWide): NoiseWide {
    return new NoiseWide(this.value.mul(s), this.slope.scale(s), this.slopeW.mul(s));
  }
  /** 1 − 2|f|, which turns each zero into a crest. */
  fold(): void {
    assign<NoiseWide>(this, this.scale(FloatWide.splat(2).withSignOf(this.value.negate())));
    this.value = this.value.plus(1);
  }
  /** From this side of a cell to the `far` one, along the axis whose number is `index`. */
  blend(far: NoiseWide, axis: LatticeAxis, index: i32): NoiseWide {
    const weight = axis.weight();
    const rise = far.value.sub(this.value);
    const slope = this.slope.addScaled(far.slope.sub(this.slope), weight);
    const slopeW = this.slopeW.addScaled(far.slopeW.sub(this.slopeW), weight);
    const blended = new NoiseWide(this.value.addScaled(rise, weight), slope, slopeW);
    blended.steepen(index, rise.mul(axis.weightSlope()));
    return blended;
  }
  steepen(index: i32, by: FloatWide): void {
    if (index == 0) this.slope.x = this.slope.x.add(by);
    else if (index == 1) this.slope.y = this.slope.y.add(by);
    else if (index == 2) this.slope.z = this.slope.z.add(by);
    else this.slopeW = this.slopeW.add(by);
  }
}

// Numbers of dimensions as types, so that the other cases are dropped before anything is inlined.
export type In1D = u8;
export type In2D = u16;
export type In3D = u32;
export type In4D = u64;

/** Where a lattice gets its corners' gradients: by hashing, by hashing and keeping them, or as kept. */
export enum Corners {
  hash,
  keep,
  reuse,
}

/** Each of 16 corners' gradients, part by part. */
export class KeptCorners {
  parts: Inline<FloatWide, 64>;
}

/** The cells around four points. With constant `dimensions` and `corners`, all that is not used compiles away. */
export class Lattice {
  corners: Corners;
  kept: Ref<KeptCorners>;

  constructor(
    public dimensions: i32,
    public x: LatticeAxis,
    public y: LatticeAxis,
    public z: LatticeAxis,
    public w: LatticeAxis,
  ) {
    this.corners = Corners.hash;
  }

  /** One part of a corner's gradient. */
  part(corner: i32, index: i32, hashed: FloatWide): FloatWide {
    const part = hashed.clone();
    if (index < this.dimensions) {
      const slot = corner * this.dimensions + index;
      if (this.corners == Corners.keep) this.kept.parts.put(slot, hashed);
      if (this.corners == Corners.reuse) part.copy(this.kept.parts.at(slot));
    }
    return part;
  }
  /** The plane through zero at a corner, at an offset from that corner. */
  plane(
    hash: v128,
    corner: i32,
    x: FloatWide,
    y: FloatWide,
    z: FloatWide,
    w: FloatWide,
  ): NoiseWide {
    const gradients = new Gradients(this.dimensions, i32x4.mul(hash, i32x4.splat(NOISE_MIXER)));
    const slope = new Vec3Wide(
      this.part(corner, 0, gradients.x()),
      this.part(corner, 1, gradients.y()),
      this.part(corner, 2, gradients.z()),
    );
    const plane = new NoiseWide(slope.x.mul(x), slope, this.part(corner, 3, gradients.w()));
    if (this.dimensions > 1) plane.value = plane.value.addScaled(slope.y, y);
    if (this.dimensions > 2) plane.value = plane.value.addScaled(slope.z, z);
    if (this.dimensions > 3) plane.value = plane.value.addScaled(plane.slopeW, w);
    return plane;
  }
  edge(hash: v128, corner: i32, y: FloatWide, z: FloatWide, w: FloatWide): NoiseWide {
    const x = this.x;
    const near = this.plane(v128.xor(hash, x.near), corner, x.offset, y, z, w);
    const far = this.plane(v128.xor(hash, x.far), corner + 1, x.offset.plus(-1), y, z, w);
    return near.blend(far, x, 0);
  }
  square(hash: v128, corner: i32, z: FloatWide, w: FloatWide): NoiseWide {
    const y = this.y;
    const near = this.edge(v128.xor(hash, y.near), corner, y.offset, z, w);
    return near.blend(this.edge(v128.xor(hash, y.far), corner + 2, y.offset.plus(-1), z, w), y, 1);
  }
  cube(hash: v128, corner: i32, w: FloatWide): NoiseWide {
    const z = this.z;
    const near = this.square(v128.xor(hash, z.near), corner, z.offset, w);
    return near.blend(this.square(v128.xor(hash, z.far), corner + 4, z.offset.plus(-1), w), z, 2);
  }
  tesseract(): NoiseWide {
    const w = this.w;
    return this.cube(w.near, 0, w.offset).blend(this.cube(w.far, 8, w.offset.plus(-1)), w, 3);
  }
  /** Within ±1. */
  sample<Space>(): NoiseWide {
    const none = i32x4.splat(0);
    const zero = FloatWide.zero();
    const raw = NoiseWide.zero();
    if (sizeof<Space>() == sizeof<In1D>()) assign(raw, this.edge(none, 0, zero, zero, zero));
    else if (sizeof<Space>() == sizeof<In2D>()) assign(raw, this.square(none, 0, zero, zero));
    else if (sizeof<Space>() == sizeof<In3D>()) assign(raw, this.cube(none, 0, zero));
    else assign(raw, this.tesseract());
    return raw.scale(FloatWide.splat(Gradients.scale(this.dimensions)));
  }
}

/** Noise within ±1 and its gradient, at four points. Any integer is a seed. */
export function perlinWide(seed: i32, point: Vec3Wide): NoiseWide {
  const x = LatticeAxis.of(seed, 0, point.x);
  const y = LatticeAxis.of(seed, 1, point.y);
  const z = LatticeAxis.of(seed, 2, point.z);
  return new Lattice(3, x, y, z, z).sample<In3D>();
}
