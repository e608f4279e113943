import { Bounds } from "../math/bounds";
import { FloatWide, LANES } from "../math/float-wide";
import { addressOf, view } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";

/** A vector and one more number, which load as one SIMD value. In a position, that is 1 / mass. */
export class Point {
  constructor(
    public vector: Vec3,
    public weight: f32,
  ) {}

  static of(lanes: FloatWide): Point {
    const v = lanes.lanes;
    return new Point(
      new Vec3(f32x4.extract_lane(v, 0), f32x4.extract_lane(v, 1), f32x4.extract_lane(v, 2)),
      f32x4.extract_lane(v, 3),
    );
  }
  get wide(): FloatWide {
    return view<FloatWide>(addressOf<Point>(this));
  }
}

export function boundsBetween(low: FloatWide, high: FloatWide): Bounds {
  return new Bounds(Point.of(low).vector, Point.of(high).vector);
}

/** For each lane, how many bytes into its body's points a particle lies. */
export class PointOffsets {
  bytes: Inline<u32, typeof LANES>;

  of(points: Span<Point>, lane: i32): FloatWide {
    return view<FloatWide>(addressOf(points) + this.bytes.at(lane));
  }
  weights(points: Span<Point>): FloatWide {
    return PointWide.gather(points, this).weight;
  }
  /** Adds each lane's vector to its point. */
  addTo(points: Span<Point>, v: Vec3Wide): void {
    const rows = PointWide.transpose(v.x, v.y, v.z, FloatWide.zero());
    this.of(points, 0).copy(this.of(points, 0).add(rows.vector.x));
    this.of(points, 1).copy(this.of(points, 1).add(rows.vector.y));
    this.of(points, 2).copy(this.of(points, 2).add(rows.vector.z));
    this.of(points, 3).copy(this.of(points, 3).add(rows.weight));
  }
  /** A mask of the lanes that have this offset. */
  equal(bytes: u32): FloatWide {
    return new FloatWide(i32x4.eq(v128.load(addressOf(this.bytes)), i32x4.splat(bytes)));
  }
  particle(lane: i32): i32 {
    return i32(this.bytes.at(lane) / sizeOf<Point>());
  }
}

/** Four points, one per SIMD lane. */
export class PointWide {
  constructor(
    public vector: Vec3Wide,
    public weight: FloatWide,
  ) {}

  /** Turns four rows into four columns, and so back again too. */
  static transpose(a: FloatWide, b: FloatWide, c: FloatWide, d: FloatWide): PointWide {
    const lowAb = v128.shuffle<f32>(a.lanes, b.lanes, 0, 4, 1, 5);
    const lowCd = v128.shuffle<f32>(c.lanes, d.lanes, 0, 4, 1, 5);
    const highAb = v128.shuffle<f32>(a.lanes, b.lanes, 2, 6, 3, 7);
    const highCd = v128.shuffle<f32>(c.lanes, d.lanes, 2, 6, 3, 7);
    return new PointWide(
      new Vec3Wide(
        new FloatWide(v128.shuffle<u64>(lowAb, lowCd, 0, 2)),
        new FloatWide(v128.shuffle<u64>(lowAb, lowCd, 1, 3)),
        new FloatWide(v128.shuffle<u64>(highAb, highCd, 0, 2)),
      ),
      new FloatWide(v128.shuffle<u64>(highAb, highCd, 1, 3)),
    );
  }
  static gather(points: Span<Point>, at: PointOffsets): PointWide {
    return PointWide.transpose(
      at.of(points, 0),
      at.of(points, 1),
      at.of(points, 2),
      at.of(points, 3),
    );
  }
  /** Four that lie in a row. */
  static load(points: Span<Point>, first: i32): PointWide {
    return PointWide.transpose(
      points.at(first).wide,
      points.at(first + 1).wide,
      points.at(first + 2).wide,
      points.at(first + 3).wide,
    );
  }
  scatter(points: Span<Point>, at: PointOffsets): void {
    this.write(at.of(points, 0), at.of(points, 1), at.of(points, 2), at.of(points, 3));
  }
  store(points: Span<Point>, first: i32): void {
    this.write(
      points.at(first).wide,
      points.at(first + 1).wide,
      points.at(first + 2).wide,
      points.at(first + 3).wide,
    );
  }
  /** Moved by an impulse times the substep. */
  pushed(direction: Vec3Wide, amount: FloatWide): PointWide {
    return new PointWide(this.vector.addScaled(direction, amount.mul(this.weight)), this.weight);
  }
  private write(a: FloatWide, b: FloatWide, c: FloatWide, d: FloatWide): void {
    const rows = PointWide.transpose(this.vector.x, this.vector.y, this.vector.z, this.weight);
    a.copy(rows.vector.x);
    b.copy(rows.vector.y);
    c.copy(rows.vector.z);
    d.copy(rows.weight);
  }
}
