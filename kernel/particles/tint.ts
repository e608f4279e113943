import { FloatWide } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";

/** Added to a number below 256, this rounds it and leaves it in the low byte. */
const ROUNDER: f32 = 12582912;

function toByte(value: FloatWide, place: i32): FloatWide {
  return new FloatWide(i32x4.shl(v128.and(value.plus(ROUNDER).lanes, i32x4.splat(255)), 8 * place));
}

function fromByte(tint: FloatWide, place: i32): FloatWide {
  const byte = v128.and(i32x4.shr_u(tint.lanes, 8 * place), i32x4.splat(255));
  return new FloatWide(f32x4.convert_i32x4_s(byte));
}

/** Each part is from 0 to 255. */
export function packTint(color: Vec3Wide, opacity: FloatWide): FloatWide {
  return toByte(color.x, 0).or(toByte(color.y, 1)).or(toByte(color.z, 2)).or(toByte(opacity, 3));
}

export function colorOfTint(tint: FloatWide): Vec3Wide {
  return new Vec3Wide(fromByte(tint, 0), fromByte(tint, 1), fromByte(tint, 2));
}

export function opacityOfTint(tint: FloatWide): FloatWide {
  return fromByte(tint, 3);
}
