import { quat, type ReadonlyQuat, type Vec3 } from "../../math/index.ts";

const DEGREES = 180 / Math.PI;
/** This near to gimbal lock, only the sum or the difference of the outer angles matters. */
const LOCKED = 1e-7;

/** Turns the quaternion at `q[at]` further, about its own axis 0, 1 or 2. */
export function turnAbout(q: Float64Array, at: number, axis: number, degrees: number): void {
  if (degrees === 0) return;
  const sine = Math.sin(degrees / (2 * DEGREES));
  const cosine = Math.cos(degrees / (2 * DEGREES));
  const i = at + axis;
  const j = at + ((axis + 1) % 3);
  const k = at + ((axis + 2) % 3);
  const along = q[i];
  const next = q[j];
  q[i] = along * cosine + q[at + 3] * sine;
  q[at + 3] = q[at + 3] * cosine - along * sine;
  q[j] = next * cosine + q[k] * sine;
  q[k] = q[k] * cosine - next * sine;
}

/**
 * The three angles about a joint's own `axes`, in degrees, that give `rotation` and lie nearest to
 * `near`. The first and last axes may be the same.
 */
export function anglesOf(
  rotation: ReadonlyQuat,
  [i, j, last]: readonly number[],
  near: readonly number[],
): Vec3 {
  const k = 3 - i - j;
  const handedness = j === (i + 1) % 3 ? 1 : -1;
  // A quarter turn about j lays the third axis on the first: Ri Rj Rk Q = Ri Rj Q Ri.
  const quarter: [number, number, number, number] = [0, 0, 0, Math.SQRT1_2];
  quarter[j] = Math.SQRT1_2;
  const q = last === i ? rotation : quat.multiply(rotation, quarter);
  const [shift, lastSign] = last === i ? [0, 1] : [90, -handedness];

  // Ri(a) Rj(b) Ri(c) has w, i = cos(b/2) (cos, sin)((a+c)/2) and j, ±k = sin(b/2) (cos, sin)((a-c)/2).
  const outer = Math.sqrt(q[3] * q[3] + q[i] * q[i]);
  const inner = Math.sqrt(q[j] * q[j] + q[k] * q[k]);
  const middle = 2 * Math.atan2(inner, outer) * DEGREES;
  const sum =
    outer < LOCKED ? (near[0] + lastSign * near[2]) / 2 : Math.atan2(q[i], q[3]) * DEGREES;
  const difference =
    inner < LOCKED
      ? (near[0] - lastSign * near[2]) / 2
      : Math.atan2(handedness * q[k], q[j]) * DEGREES;
  const [first, third] = [sum + difference, lastSign * (sum - difference)];

  const one = unwound([first, middle - shift, third], near);
  const other = unwound([first + 180, -middle - shift, third + 180], near);
  return distance(one, near) <= distance(other, near) ? one : other;
}

function unwound(angles: Vec3, near: readonly number[]): Vec3 {
  return angles.map((angle, at) => angle + 360 * Math.round((near[at] - angle) / 360)) as Vec3;
}

function distance(a: Vec3, b: readonly number[]): number {
  return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2;
}
