// Turns a sheet's bending rigidity into the stiffness of each hinge, by the shape of its triangles.
import { SoftModelLayout as Layout } from "../generated/layout.ts";
import { asWave, bothWays, colorConstraints } from "./coloring.ts";
import { dotFrom, median, tripleFrom } from "./measures.ts";
import type { SoftModel } from "./model.ts";
import type { ModelWriter } from "./model-writer.ts";

/** A corner that is less than this many edge lengths out of the plane is there by rounding. */
const FLAT = 1e-3;
/** A triangle that is lower than this, for its edge, has no plane to fold. */
const SLIVER = 1e-5;
/** A corner that turns a hinge by less than this, as it rises by the edge's length, does so by rounding. */
const SQUARE = 1e-3;

/** A hinge stands for the sheet between its triangles' middles: k = rigidity · length / width. */
export function attachHinges(writer: ModelWriter, { positions, masses, hinges }: SoftModel): void {
  const particles = new Uint32Array(hinges.particles.length);
  const column = (): Float32Array => new Float32Array(hinges.rigidities.length);
  const [compliances, stiffnesses, sines, cosines] = [column(), column(), column(), column()];
  // How fast the angle grows as each corner rises.
  const [byEnds, byLefts, byRights] = [column(), column(), column()];
  const pivots = new Int32Array(hinges.rigidities.length).fill(-1);
  let count = 0;
  let isFlat = true;
  for (let hinge = 0; hinge < hinges.rigidities.length; hinge++) {
    const rigidity = hinges.rigidities[hinge];
    for (let i = 0; i < 4; i++) particles[4 * count + i] = hinges.particles[4 * hinge + i];
    const start = particles[4 * count];
    const end = particles[4 * count + 1];
    const left = particles[4 * count + 2];
    const right = particles[4 * count + 3];
    const length = Math.sqrt(dotFrom(positions, start, end, end));
    const leftAlong = dotFrom(positions, start, left, end) / length;
    const rightAlong = dotFrom(positions, start, right, end) / length;
    const leftHeight = Math.sqrt(dotFrom(positions, start, left, left) - leftAlong * leftAlong);
    const rightHeight = Math.sqrt(
      dotFrom(positions, start, right, right) - rightAlong * rightAlong,
    );
    const lowest = Math.min(leftHeight, rightHeight);
    if (!(lowest > SLIVER * length && rigidity > 0)) continue;

    const heights = leftHeight * rightHeight;
    sines[count] = tripleFrom(positions, start, end, left, right) / (heights * length);
    cosines[count] = (leftAlong * rightAlong - dotFrom(positions, start, left, right)) / heights;
    isFlat &&= cosines[count] > 0 && Math.abs(sines[count]) * lowest < FLAT * length;
    const byEnd = (byEnds[count] = -(leftAlong / leftHeight + rightAlong / rightHeight) / length);
    const byLeft = (byLefts[count] = 1 / leftHeight);
    const byRight = (byRights[count] = 1 / rightHeight);
    const byStart = -(byEnd + byLeft + byRight);
    const weight =
      (byStart * byStart) / masses[start] +
      (byEnd * byEnd) / masses[end] +
      (byLeft * byLeft) / masses[left] +
      (byRight * byRight) / masses[right];
    compliances[count] = (leftHeight + rightHeight) / (2 * length * rigidity);
    stiffnesses[count] = weight / (2 * compliances[count]);
    if (Math.abs(byEnd) * length < SQUARE) pivots[count] = start;
    else if (Math.abs(byStart) * length < SQUARE) pivots[count] = end;
    count++;
  }
  writer.floats[Layout.hingeStiffness] = median(stiffnesses.subarray(0, count));
  writer.floats[Layout.stiffestHinge] = stiffnesses.reduce((a, b) => Math.max(a, b), 0);
  const columns = isFlat ? [compliances, byEnds, byLefts, byRights] : [compliances, sines, cosines];
  if (isFlat) count = mergeTwins(particles, columns, pivots.subarray(0, count), masses.length);
  writer.attachColored(isFlat ? Layout.flatHinges : Layout.curvedHinges, {
    particles: particles.subarray(0, 4 * count),
    arity: 4,
    columns: isFlat ? measuredByLeft(columns) : columns,
    color: (sharing) => asWave(sharing, colorConstraints(sharing, bothWays(count))),
  });
}

/** The kernel takes a flat hinge's fold as the rise of its left corner, which saves it a product. */
function measuredByLeft([compliances, byEnds, byLefts, byRights]: Float32Array[]): Float32Array[] {
  for (let i = 0; i < byLefts.length; i++) {
    compliances[i] /= byLefts[i] * byLefts[i];
    byEnds[i] /= byLefts[i];
    byRights[i] /= byLefts[i];
  }
  return [compliances, byEnds, byRights];
}

/**
 * A flat hinge whose far corners are in line with one end of its edge, its pivot, acts on those three
 * alone. So does the hinge across that line, and a third of a grid's hinges are such twins. Each is
 * added to the first, whose compliance leads its `columns`. Gives how many hinges are left.
 */
function mergeTwins(
  particles: Uint32Array,
  columns: Float32Array[],
  pivots: Int32Array,
  particleCount: number,
): number {
  const [compliances] = columns;
  // At most two such lines cross at a vertex.
  const keptAt = new Int32Array(2 * particleCount).fill(-1);
  const hasWing = (hinge: number, particle: number): boolean =>
    particles[4 * hinge + 2] === particle || particles[4 * hinge + 3] === particle;
  const isTwin = (first: number, hinge: number): boolean =>
    first >= 0 &&
    hasWing(first, particles[4 * hinge + 2]) &&
    hasWing(first, particles[4 * hinge + 3]);
  let kept = 0;
  for (let hinge = 0; hinge < pivots.length; hinge++) {
    if (pivots[hinge] >= 0) {
      let slot = 2 * pivots[hinge];
      if (keptAt[slot] >= 0 && !isTwin(keptAt[slot], hinge)) slot++;
      const first = keptAt[slot];
      if (isTwin(first, hinge)) {
        compliances[first] = 1 / (1 / compliances[first] + 1 / compliances[hinge]);
        continue;
      }
      keptAt[slot] = kept;
    }
    particles.copyWithin(4 * kept, 4 * hinge, 4 * hinge + 4);
    for (const column of columns) column[kept] = column[hinge];
    kept++;
  }
  return kept;
}
