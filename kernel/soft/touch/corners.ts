// The corners of four faces. As bits, corner k of the face in lane j has bit 4k + j. So has the edge
// that starts there, which lies `EDGE_SHIFT` higher in a word that holds both.
import { FloatWide, LANES } from "../../math/float-wide";
import { Vec3Wide } from "../../math/vec3-wide";

export const EDGE_SHIFT = 12;
export const ALL_CORNERS = 0xfff;
/** Those of the first lane. Times the bits of some lanes, it gives theirs. */
export const EACH_CORNER = 0x111;

export class Corners {
  static lanesOf(corners: i32): i32 {
    return (corners | (corners >> LANES) | (corners >> (2 * LANES))) & 15;
  }
  /** A corner is on the edge that starts there, and on the one before. */
  static edgesAt(corners: i32): i32 {
    return corners | (corners >> LANES) | (corners << (2 * LANES));
  }
  /** The corner at which an edge ends. */
  static after(corner: i32): i32 {
    return corner + (corner < 2 * LANES ? LANES : -2 * LANES);
  }
}

/** A number at each corner. */
export class CornerValues {
  constructor(
    public a: FloatWide,
    public b: FloatWide,
    public c: FloatWide,
  ) {}

  least(): FloatWide {
    return this.a.min(this.b).min(this.c);
  }
  most(): FloatWide {
    return this.a.max(this.b).max(this.c);
  }
  add(f: FloatWide): CornerValues {
    return new CornerValues(this.a.add(f), this.b.add(f), this.c.add(f));
  }
  sub(f: FloatWide): CornerValues {
    return new CornerValues(this.a.sub(f), this.b.sub(f), this.c.sub(f));
  }
  negate(): CornerValues {
    return new CornerValues(this.a.negate(), this.b.negate(), this.c.negate());
  }
  min(v: CornerValues): CornerValues {
    return new CornerValues(this.a.min(v.a), this.b.min(v.b), this.c.min(v.c));
  }
  max(v: CornerValues): CornerValues {
    return new CornerValues(this.a.max(v.a), this.b.max(v.b), this.c.max(v.c));
  }
  /** The least on each edge. */
  alongEdges(): CornerValues {
    return this.min(new CornerValues(this.b, this.c, this.a));
  }
  bitsAtMost(limit: FloatWide): i32 {
    const last = this.c.atMost(limit).bits() << (2 * LANES);
    return this.a.atMost(limit).bits() | (this.b.atMost(limit).bits() << LANES) | last;
  }
}

/** Four faces at one moment. Where two bodies meet, `offset` is the first's origin from the second's. */
export class FaceWide {
  a: Vec3Wide;
  b: Vec3Wide;
  c: Vec3Wide;
  center: Vec3Wide;
  /** Zero for a strand's segment. */
  normal: Vec3Wide;

  place(a: Vec3Wide, b: Vec3Wide, c: Vec3Wide): void {
    this.a = a;
    this.b = b;
    this.c = c;
    const sum = a.add(b).add(c);
    this.center = sum.times(1 / f32(3));
    this.normal = b.sub(a).cross(c.sub(a)).normalize();
  }
  get xs(): CornerValues {
    return new CornerValues(this.a.x, this.b.x, this.c.x);
  }
  get ys(): CornerValues {
    return new CornerValues(this.a.y, this.b.y, this.c.y);
  }
  get zs(): CornerValues {
    return new CornerValues(this.a.z, this.b.z, this.c.z);
  }
  /** The square of the distance from its centre to its furthest corner. */
  reachSquared(): FloatWide {
    const firstTwo = this.a
      .sub(this.center)
      .lengthSquared()
      .max(this.b.sub(this.center).lengthSquared());
    return firstTwo.max(this.c.sub(this.center).lengthSquared());
  }
  along(axis: Vec3Wide): CornerValues {
    return new CornerValues(axis.dot(this.a), axis.dot(this.b), axis.dot(this.c));
  }
  laneAlong(lane: i32, axis: Vec3Wide): CornerValues {
    return new CornerValues(
      axis.dot(Vec3Wide.splat(this.a.lane(lane))),
      axis.dot(Vec3Wide.splat(this.b.lane(lane))),
      axis.dot(Vec3Wide.splat(this.c.lane(lane))),
    );
  }
  /** The heights of one face's corners above the planes of the second body's four. */
  laneOver(lane: i32, others: FaceWide, offset: Vec3Wide): CornerValues {
    return this.laneAlong(lane, others.normal).sub(others.normal.dot(others.a.sub(offset)));
  }
  /** The heights of all corners above the plane of one face of the first body. */
  overLane(other: FaceWide, lane: i32, offset: Vec3Wide): CornerValues {
    const normal = Vec3Wide.splat(other.normal.lane(lane));
    return this.along(normal).sub(normal.dot(Vec3Wide.splat(other.a.lane(lane)).add(offset)));
  }
}
