// One sample of plain noise. The lanes hold a cell's corners rather than four points, and the
// arithmetic is that of a batch, in the same order, so the bits are the same.
import { FloatWide } from "../math/float-wide";
import { TO_LOW_WORD } from "./double-wide";
import { Gradients } from "./gradients";
import { Lattice } from "./lattice";
import { LatticeAxis } from "./lattice-axis";

/** `sides` says which lanes take the cell's far side. */
function axisAt(seed: i32, index: i32, coordinate: f64, sides: v128): LatticeAxis {
  const whole = floor<f64>(coordinate);
  const cells = i32x4.splat(i32(reinterpret<i64>(whole + TO_LOW_WORD)));
  const offset = FloatWide.splat(f32(coordinate - whole));
  return LatticeAxis.inCells(seed, index, i32x4.add(cells, sides), offset);
}

/** From the even lanes to the odd ones, into the first two. */
function blendPairs(values: FloatWide, axis: LatticeAxis): FloatWide {
  const near = new FloatWide(v128.shuffle<f32>(values.lanes, values.lanes, 0, 2, 0, 2));
  const far = new FloatWide(v128.shuffle<f32>(values.lanes, values.lanes, 1, 3, 1, 3));
  return near.addScaled(far.sub(near), axis.weight());
}

export function perlinAt(seed: i32, amplitude: f32, x: f64, y: f64, z: f64): f32 {
  const alongX = axisAt(seed, 0, x, i32x4.splat(0));
  const alongY = axisAt(seed, 1, y, i32x4(0, 1, 0, 1));
  const alongZ = axisAt(seed, 2, z, i32x4(0, 0, 1, 1));
  const edges = new Lattice(3, alongX, alongY, alongZ, alongZ).edge(
    v128.xor(alongY.near, alongZ.near),
    0,
    alongY.offset.sub(FloatWide.of(0, 1, 0, 1)),
    alongZ.offset.sub(FloatWide.of(0, 0, 1, 1)),
    FloatWide.zero(),
  );
  const value = blendPairs(blendPairs(edges.value, alongY), alongZ);
  // A batch adds to a sum, which turns −0 into 0.
  return (0 + f32x4.extract_lane(value.lanes, 0) * Gradients.scale(3)) * amplitude;
}
