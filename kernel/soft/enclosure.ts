// One pressure on the whole of a closed surface: a balloon's gas, or what keeps a jelly's volume.
import { FloatWide, LANES } from "../math/float-wide";
import { addressOf, clamp, greater, square, view } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { Task } from "../parallel";
import { scratch } from "../state/scratch";
import { Point, PointOffsets, PointWide } from "./point";
import { SoftBody } from "./records";
import { sweepColors } from "./sweep";

export class FaceBlock {
  a: PointOffsets;
  b: PointOffsets;
  c: PointOffsets;
}

/** Adds to each particle the gradient of the enclosed volume. */
export function sumFaceAreas(begin: i32, end: i32): void {
  const body = scratch.soft.body;
  const points = body.points;
  const areas = scratch.soft.areas.items;
  const blocks = view<Span<FaceBlock>>(body.model.enclosure.faces.blocks);
  for (let i = begin; i < end; i++) {
    const block = blocks.at(i);
    const a = PointWide.gather(points, block.a).vector;
    const ab = PointWide.gather(points, block.b).vector.sub(a);
    const ac = PointWide.gather(points, block.c).vector.sub(a);
    const third = ab.cross(ac).times(1 / 6);
    const rows = PointWide.transpose(third.x, third.y, third.z, FloatWide.zero());
    addToCorners(areas, block, 0, rows.vector.x);
    addToCorners(areas, block, 1, rows.vector.y);
    addToCorners(areas, block, 2, rows.vector.z);
    addToCorners(areas, block, 3, rows.weight);
  }
}

function addToCorners(areas: Span<Point>, block: FaceBlock, lane: i32, area: FloatWide): void {
  block.a.of(areas, lane).copy(block.a.of(areas, lane).add(area));
  block.b.of(areas, lane).copy(block.b.of(areas, lane).add(area));
  block.c.of(areas, lane).copy(block.c.of(areas, lane).add(area));
}

/** Finds the pressure that the volume will have at the end of the substep, and applies it. */
export function solveEnclosure(body: SoftBody): void {
  const enclosure = body.model.enclosure;
  if (enclosure.faces.colorCount == 0) return;
  const points = body.points;
  const count = body.particles.count;
  scratch.soft.areas.reset(count);
  const areas = scratch.soft.areas.items;
  memory.fill(addressOf(areas), 0, usize(count) * sizeOf<Point>());
  sweepColors(enclosure.faces, Task.SumFaceAreas);

  const apex = Vec3Wide.splat(points.at(0).vector);
  const cones = FloatWide.zero();
  const mobility = FloatWide.zero();
  for (let i = 0; i < count; i += LANES) {
    const point = PointWide.load(points, i);
    const area = PointWide.load(areas, i).vector;
    cones.copy(cones.add(area.dot(point.vector.sub(apex))));
    mobility.copy(mobility.addScaled(area.lengthSquared(), point.weight));
  }
  const timeSquared = square(scratch.soft.substep);
  const volume = cones.sum() / 3;
  const growthPerPascal = mobility.sum() * timeSquared;
  const grown = volume + growthPerPascal * enclosure.pressure;
  const excess = grown - clamp(grown, enclosure.volume, enclosure.greatestVolume);
  // Boyle's law: the gas stiffens as its volume falls.
  const give = greater(volume, 0.1 * enclosure.volume) / enclosure.bulkModulus;
  const pressure = enclosure.pressure - excess / (give + growthPerPascal);
  const push = clamp(pressure, enclosure.leastPressure, enclosure.greatestPressure) * timeSquared;
  for (let i = 0; i < count; i++) {
    const point = points.at(i);
    point.wide.copy(point.wide.add(areas.at(i).wide.times(push * point.weight)));
  }
}
