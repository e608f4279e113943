// One pressure on the whole of a closed surface: a balloon's gas, or what keeps a jelly's volume.
import { FloatWide, LANES } from "../math/float-wide";
import { clamp, greater, square, view } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { List } from "../memory/list";
import { Task } from "../parallel";
import { scratch } from "../state/scratch";
import { Point, PointOffsets, PointWide } from "./point";
import { SoftBody } from "./records";
import { skinForces } from "./skin";
import { sweepColors } from "./sweep";
import { SKIN_FORESIGHT } from "./tuning";

export class FaceBlock {
  a: PointOffsets;
  b: PointOffsets;
  c: PointOffsets;
  /** At rest, for a skin: its area, and the cotangents of its angles. */
  area: FloatWide;
  cotangents: Vec3Wide;
  strength: FloatWide;
}

/** Adds to each particle the gradient of the enclosed volume, and the pull of any skin. */
export function sumFaces(begin: i32, end: i32): void {
  const model = scratch.soft.body.model;
  const probes = scratch.soft.probes.items;
  const areas = scratch.soft.areas.items;
  const pulls = scratch.soft.pulls.items;
  const blocks = view<Span<FaceBlock>>(model.enclosure.faces.blocks);
  for (let i = begin; i < end; i++) {
    const block = blocks.at(i);
    const a = PointWide.gather(probes, block.a).vector;
    const ab = PointWide.gather(probes, block.b).vector.sub(a);
    const ac = PointWide.gather(probes, block.c).vector.sub(a);
    const normal = ab.cross(ac);
    const third = normal.times(1 / 6);
    block.a.addTo(areas, third);
    block.b.addTo(areas, third);
    block.c.addTo(areas, third);
    if (model.skin.shearModulus == 0) continue;
    const forces = skinForces(model.skin, block, ab, ac, normal);
    block.a.addTo(pulls, forces.x);
    block.b.addTo(pulls, forces.y);
    block.c.addTo(pulls, forces.z);
  }
}

function zeroed(list: List<Point>, count: i32): Span<Point> {
  list.reset(count);
  memory.fill(list.data, 0, usize(count) * sizeOf<Point>());
  return list.items;
}

/** Finds the pressure that the volume will have at the end of the substep, and applies it. */
export function solveEnclosure(body: SoftBody): void {
  const enclosure = body.model.enclosure;
  if (enclosure.faces.colorCount == 0) return;
  const points = body.points;
  const starts = body.starts;
  const count = body.particles.count;
  const areas = zeroed(scratch.soft.areas, count);
  const pulls = zeroed(scratch.soft.pulls, count);
  const probes = zeroed(scratch.soft.probes, count);
  for (let i = 0; i < body.model.particleCount; i++) {
    const start = starts.at(i).wide;
    probes.at(i).wide.copy(start.add(points.at(i).wide.sub(start).times(SKIN_FORESIGHT)));
  }
  sweepColors(enclosure.faces, Task.SumFaces);

  const timeSquared = square(scratch.soft.substep);
  const apex = Vec3Wide.splat(probes.at(0).vector);
  const cones = FloatWide.zero();
  const mobility = FloatWide.zero();
  for (let i = 0; i < count; i += LANES) {
    const point = PointWide.load(points, i).pushed(
      PointWide.load(pulls, i).vector,
      FloatWide.splat(timeSquared),
    );
    const probe = PointWide.load(probes, i).vector;
    const area = PointWide.load(areas, i).vector;
    cones.copy(
      cones.add(
        area.dot(
          probe
            .sub(apex)
            .times(1 / 3)
            .add(point.vector.sub(probe)),
        ),
      ),
    );
    mobility.copy(mobility.addScaled(area.lengthSquared(), point.weight));
  }
  const volume = cones.sum();
  const growthPerPascal = mobility.sum() * timeSquared;
  const grown = volume + growthPerPascal * enclosure.pressure;
  const excess = grown - clamp(grown, enclosure.volume, enclosure.greatestVolume);
  // Boyle's law: the gas stiffens as its volume falls.
  const give = greater(volume, 0.1 * enclosure.volume) / enclosure.bulkModulus;
  const pressure = enclosure.pressure - excess / (give + growthPerPascal);
  const held = clamp(pressure, enclosure.leastPressure, enclosure.greatestPressure);
  for (let i = 0; i < count; i++) {
    const point = points.at(i);
    const force = pulls.at(i).wide.add(areas.at(i).wide.times(held));
    point.wide.copy(point.wide.add(force.times(timeSquared * point.weight)));
  }
}
