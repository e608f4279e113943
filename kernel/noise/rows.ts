// A grid's rows share their places along x and, while they stay in one cell of the other axes,
// their corners' gradients too. The arithmetic that is left is a batch's, so the bits are the same.
import { FloatWide, LANES } from "../math/float-wide";
import { addressOf, view } from "../math/scalar";
import { NoiseBatch, NoiseOctave, NoiseStyle } from "./batch";
import { Corners, In2D, In3D, In4D, Lattice } from "./lattice";
import { LatticeAxis } from "./lattice-axis";
import { locate } from "./octaves";

/** One octave of some rows. Its methods are inlined, which leaves a loop for each constant case. */
class RowPass {
  constructor(
    public batch: Ref<NoiseBatch>,
    public octave: Ref<NoiseOctave>,
    public rows: i32,
    public blocks: i32,
  ) {}

  /** Where a row lies along another axis, in every lane. */
  across(row: i32, index: i32): LatticeAxis {
    const axis = this.batch.cells.at(row >> 2).axes.at(index);
    const words = view<Span<i32>>(addressOf(axis));
    const lane = row & (LANES - 1);
    const offset = FloatWide.splat(axis.offset.lane(lane));
    return new LatticeAxis(
      i32x4.splat(words.at(lane)),
      i32x4.splat(words.at(LANES + lane)),
      offset,
    );
  }
  addRow<Space>(row: i32, dimensions: i32, corners: Corners): void {
    const y = this.across(row, 1);
    const z = this.across(row, 2);
    const w = this.across(row, 3);
    const weight = FloatWide.splat(this.octave.weight);
    const ridged = this.batch.recipe.style == NoiseStyle.ridge;
    const sums = view<Span<FloatWide>>(
      this.batch.values + usize(row * this.blocks) * sizeof<v128>(),
    );
    let block = 0;
    do {
      const lattice = new Lattice(dimensions, this.batch.cells.at(block).axes.at(0), y, z, w);
      lattice.corners = corners;
      lattice.kept = this.batch.kept.at(block);
      const noise = lattice.sample<Space>();
      if (ridged) noise.fold();
      sums.put(block, sums.at(block).addScaled(noise.value, weight));
    } while (++block < this.blocks);
  }
  run<Space>(dimensions: i32): void {
    for (let row = 0; row < this.rows; row++) {
      let isNew: bool = row == 0;
      for (let index = 1; index < dimensions && !isNew; index++) {
        isNew = v128.any_true(
          v128.xor(this.across(row, index).near, this.across(row - 1, index).near),
        );
      }
      if (isNew) this.addRow<Space>(row, dimensions, Corners.keep);
      else this.addRow<Space>(row, dimensions, Corners.reuse);
    }
  }
}

function addRows(batch: NoiseBatch, octave: NoiseOctave, rows: i32, blocks: i32): void {
  const pass = new RowPass(batch, octave, rows, blocks);
  if (batch.dimensions == 2) pass.run<In2D>(2);
  else if (batch.dimensions == 3) pass.run<In3D>(3);
  else pass.run<In4D>(4);
}

/** The batch's x become the columns', and its other coordinates the rows'. */
function placeRows(batch: NoiseBatch): void {
  const rectangle = batch.rectangle;
  let repeats = 1;
  for (let index = 0; index < batch.dimensions; index++) {
    const axis = batch.grid.at(index);
    const values = batch.points.at(index).values;
    if (index == 0) {
      for (let i = 0; i < rectangle.columns; i++) values.put(i, axis.at(rectangle.left + i));
    } else {
      for (let i = 0; i < rectangle.rows; i++)
        values.put(i, axis.at(((rectangle.top + i) / repeats) % axis.size));
      repeats *= axis.size;
    }
  }
}

/**
 * The plain or ridged values of the batch's rectangle, in 2 to 4 dimensions, with neither side above
 * `NOISE_BATCH`. The values need room for rows of whole blocks.
 */
export function noiseOfRows(batch: NoiseBatch): void {
  const rows = batch.rectangle.rows;
  const columns = batch.rectangle.columns;
  const recipe = batch.recipe;
  const blocks = (columns + LANES - 1) >> 2;
  placeRows(batch);
  memory.fill(batch.values, 0, usize(rows * blocks) * sizeof<v128>());
  for (let k = 0; k < recipe.octaveCount; k++) {
    for (let index = 0; index < batch.dimensions; index++) {
      batch.count = index == 0 ? columns : rows;
      locate(batch, recipe.octaves.at(k), recipe.seed, index);
    }
    addRows(batch, recipe.octaves.at(k), rows, blocks);
  }
  // Each row moves up over the spare lanes of those before it.
  const sums = view<Span<FloatWide>>(batch.values);
  const amplitude = recipe.amplitude;
  for (let row = 0; row < rows; row++) {
    const values = view<Span<FloatWide>>(batch.values + usize(row * columns) * sizeof<f32>());
    for (let block = 0; block < blocks; block++)
      values.put(block, sums.at(row * blocks + block).times(amplitude));
  }
}
