import type { Surface } from "../../geometry/surface.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import { linearColor } from "../linear-color.ts";
import type { LSystemSettings } from "./options.ts";
import { PlantMesh } from "./plant-mesh.ts";
import type { Skeleton } from "./turtle.ts";

/** A rigid part of a plant: a segment that bends at its start, and all that rides on it. */
export interface LSystemLimb {
  /** The index of that segment, or -1 for a limb that stays still. */
  readonly segment: number;
  /** The index of the earlier limb that it grows from, or -1. */
  readonly parent: number;
  /** Its start, at rest. */
  readonly joint: Vec3;
  /** At rest, with the joint as its origin. */
  readonly mesh: Surface;
}

/** The `count` segments that carry the most length. With each comes the one that it grows from. */
function chooseJoints({ segments }: Skeleton, count: number): Set<number> {
  const loads = segments.map(({ start, end }) => vec3.distance(start, end));
  for (let i = segments.length - 1; i >= 0; i--) {
    if (segments[i].parent >= 0) loads[segments[i].parent] += loads[i];
  }
  return new Set([...loads.keys()].sort((a, b) => loads[b] - loads[a]).slice(0, count));
}

/** @param meshOf Where a segment goes, with its leaves. It is asked for -1 if some have none. */
function dress(
  { segments, leaves }: Skeleton,
  { color, leafColors }: LSystemSettings,
  meshOf: (segment: number) => PlantMesh,
): void {
  const endWidths = new Map<number, number>();
  for (const { parent, width } of segments) {
    endWidths.set(parent, Math.max(width, endWidths.get(parent) ?? 0));
  }
  const [bark, greens] = [linearColor(color), leafColors.map(linearColor)];
  segments.forEach((segment, i) => {
    const sides = segment.width > segments[0].width / 3 && segments.length < 10_000 ? 8 : 4;
    meshOf(i).addSegment(segment, endWidths.get(i) ?? segment.width, sides, bark);
  });
  leaves.forEach((leaf, i) => meshOf(leaf.parent).addLeaf(leaf, greens[i % greens.length]));
}

export function wholeMesh(skeleton: Skeleton, settings: LSystemSettings): Surface {
  const mesh = new PlantMesh(vec3.ZERO);
  dress(skeleton, settings, () => mesh);
  return mesh.finish();
}

/** What is on no joint, as all is without wind, makes a last limb that stays still. */
export function splitIntoLimbs(skeleton: Skeleton, settings: LSystemSettings): LSystemLimb[] {
  const joints = chooseJoints(skeleton, settings.wind?.limbs ?? 0);
  const limbs: Omit<LSystemLimb, "mesh">[] = [];
  const limbOf: number[] = [];
  skeleton.segments.forEach(({ parent, start }, segment) => {
    const carrier = limbOf[parent] ?? -1;
    const isJoint = joints.has(segment);
    limbOf.push(isJoint ? limbs.push({ segment, parent: carrier, joint: start }) - 1 : carrier);
  });
  limbs.push({ segment: -1, parent: -1, joint: [0, 0, 0] });
  const meshes = limbs.map(({ joint }) => new PlantMesh(joint));
  dress(skeleton, settings, (segment) => meshes.at(limbOf[segment] ?? -1)!);
  return limbs
    .map((limb, i) => ({ ...limb, mesh: meshes[i].finish() }))
    .filter(({ mesh }) => mesh.indices.length > 0);
}
