import { FloatWide } from "../math/float-wide";

/** Each random value of a particle has a number, so none depends on which others are drawn. */
export enum Die {
  Place0,
  Place1,
  Place2,
  Place3,
  Place4,
  Spread,
  Heading,
  VelocityX,
  VelocityY,
  VelocityZ,
  Speed,
  Life,
  Size,
  Color,
  Opacity,
  Spin,
  SpinSpeed,
  Drag,
  CircleRadius,
  CircleFrequency,
  CirclePhase,
  Path0,
}

/** From 0 up to 1: MurmurHash3's finaliser on a counter. `src/particles/dice.ts` gives the same. */
export function roll(key: FloatWide, die: Die): FloatWide {
  const counter = i32x4.add(key.lanes, i32x4.splat(die * 0x9e3779b9));
  const once = i32x4.mul(v128.xor(counter, i32x4.shr_u(counter, 16)), i32x4.splat(0x85ebca6b));
  const twice = i32x4.mul(v128.xor(once, i32x4.shr_u(once, 13)), i32x4.splat(0xc2b2ae35));
  const bits = i32x4.shr_u(v128.xor(twice, i32x4.shr_u(twice, 16)), 8);
  return new FloatWide(f32x4.convert_i32x4_s(bits)).times(1.0 / 16777216.0);
}
