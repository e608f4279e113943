import { Vec3 } from "../math/vec3";
import { FloatWide } from "../math/float-wide";
import { PointOffsets } from "./point";

export const GUST_WAVES = 8;

/** One wave of the gusts. */
export class Gust {
  /** In cycles per metre. */
  wave: Vec3;
  /** How far it turns the wind, as a share of the wind's speed. */
  swing: Vec3;
}

/**
 * The surface round four particles in a row. Two chords cross at each, from `left` to `right` and
 * from `below` to `above`. A strand has only the first.
 */
export class SailBlock {
  left: PointOffsets;
  right: PointOffsets;
  below: PointOffsets;
  above: PointOffsets;
  /** The area that meets the air, over the length of the chords' cross product, or of the chord. */
  exposure: FloatWide;
}

/** How a body meets the air. */
export class Aerodynamics {
  /** 0 for a body that feels no air, and then nothing else is set. */
  density: f32;
  drag: f32;
  lift: f32;
  /** The mean distance between neighbours. */
  spacing: f32;
  /** The area that meets the air, per kilogram. */
  lightness: f32;
  hasGusts: i32;
  gusts: Inline<Gust, typeof GUST_WAVES>;
  sails: Ref<Span<SailBlock>>;
}

/** The air round a body. */
export class Breeze {
  wind: Vec3;
  /** How far each wave of the gusts has gone, in cycles. */
  phases: Inline<f32, typeof GUST_WAVES>;
}
