// Each particle is foreseen to go straight on. Its contacts are those that this path needs.
import { Bounds } from "../../math/bounds";
import { FloatWide } from "../../math/float-wide";
import { greater, HUGE, lesser, TINY } from "../../math/scalar";
import { scratch } from "../../state/scratch";
import { Point } from "../point";
import { isHeap } from "./heaps";
import { includeVelocities, pairedBody } from "./pairs";
import { Path } from "./records";
import {
  LEAST_MARGIN,
  MARGIN_TIME,
  MOST_MARGIN,
  ROUND_TRAVEL,
  LOOSE_STRAY,
  STRAY_DEPTH,
  URGENT_STRAND_STRAY,
  URGENT_SURFACE_STRAY,
  HEAP_MARGIN,
  NEARLY_STRAYED,
} from "./tuning";

/** A longer one would sweep each face past too many others. Sleepers are woken a whole step ahead. */
export function longestRound(): f32 {
  const velocities = Bounds.empty();
  let spacing = HUGE;
  for (let i = 0; i < scratch.soft.touch.paired.length; i++) {
    if (!pairedBody(i).isAwake) return HUGE;
    includeVelocities(velocities, pairedBody(i));
    spacing = lesser(spacing, pairedBody(i).model.faces.spacing);
  }
  return (ROUND_TRAVEL * spacing) / (velocities.size().length() + TINY);
}

/**
 * Renews the paths of the particles that have moved since a pass, for this many substeps. The faster
 * one goes, the further from its path something can knock it.
 */
export function foresee(since: i32, substeps: i32): void {
  const touch = scratch.soft.touch;
  const time = scratch.soft.substep;
  for (let i = 0; i < touch.paired.length; i++) {
    const body = pairedBody(i);
    const motions = body.particles.of<Point>(touch.motions);
    const paths = body.particles.of<Path>(touch.paths);
    const velocities = body.velocities;
    const points = body.points;
    const movedAt = body.particles.of<i32>(touch.movedAt);
    const radii = body.model.radii;
    const spacing = touch.members.at(body.index).spacing;
    const least = (isHeap(body) ? HEAP_MARGIN : LEAST_MARGIN) * spacing;
    const most = greater(least, MOST_MARGIN * spacing);
    const slack = isHeap(body) || body.model.segmentCount > 0 ? f32(0) : LOOSE_STRAY * spacing;
    for (let j = body.model.particleCount - 1; j >= 0; j--) {
      const path = paths.at(j);
      if (since == 0 || movedAt.at(j) >= since) {
        const speed = velocities.at(j).vector.length();
        const margin = lesser(least + MARGIN_TIME * speed, most);
        path.pace.wide.copy(velocities.at(j).wide.times(time));
        path.goal.wide.copy(points.at(j).wide.add(path.pace.wide.times(f32(substeps))));
        path.pace.weight = margin;
        path.goal.weight = 1 / (margin + slack + STRAY_DEPTH * radii.at(j));
      }
      motions.at(j).wide.copy(path.pace.wide.times(f32(substeps)));
      motions.at(j).weight = path.pace.weight;
    }
  }
}

/** Whether any particle is further from its path than its contacts allow for, or urgently so. */
export function hasStrays(mustBeUrgent: bool): bool {
  const touch = scratch.soft.touch;
  const left = f32(touch.roundEnd - touch.clock);
  for (let i = 0; i < touch.paired.length; i++) {
    const body = pairedBody(i);
    const paths = body.particles.of<Path>(touch.paths);
    const points = body.points;
    const worst = FloatWide.zero();
    for (let j = body.model.particleCount - 1; j >= 0; j--)
      worst.copy(worst.max(paths.at(j).strayOf(points.at(j), left)));
    const urgent = body.model.segmentCount > 0 ? URGENT_STRAND_STRAY : URGENT_SURFACE_STRAY;
    if (worst.greatest() > (mustBeUrgent ? urgent : 1)) return true;
  }
  return false;
}

/** Marks them as the first pass of a repair would, and gives their share of all particles. */
export function markStrays(): f32 {
  const touch = scratch.soft.touch;
  const left = f32(touch.roundEnd - touch.clock);
  let strays = 0;
  let all = 0;
  for (let i = 0; i < touch.paired.length; i++) {
    const body = pairedBody(i);
    const paths = body.particles.of<Path>(touch.paths);
    const movedAt = body.particles.of<i32>(touch.movedAt);
    const points = body.points;
    for (let j = body.model.particleCount - 1; j >= 0; j--) {
      const stray = paths.at(j).strayOf(points.at(j), left);
      movedAt.put(j, i32(stray.above(FloatWide.splat(NEARLY_STRAYED)).bits() != 0));
      strays += movedAt.at(j);
    }
    all += body.model.particleCount;
  }
  return f32(strays) / f32(all);
}
