import { type ClipNode, IDENTITY_POSE, type Pose } from "../clip/clip.ts";
import { PoseReducer, type ReductionOptions } from "../clip/pose-reducer.ts";
import { pointAt } from "../geometry/points.ts";
import { vec3 } from "../math/index.ts";
import type { Skinning } from "../simulation/mesh.ts";
import type { MeshNode } from "./bake-meshes.ts";

/** How far from each joint is the farthest vertex that it pulls. */
function reachesOf({ binds, positions, slots, weights }: Skinning): number[] {
  const reaches = binds.map(() => 0);
  slots.forEach((slot, i) => {
    if (weights[i] === 0) return;
    const reach = vec3.distance(pointAt(positions, i >> 2), binds[slot].position);
    reaches[slot] = Math.max(reaches[slot], reach);
  });
  return reaches;
}

/**
 * Records a mesh that joints carry as their poses. A vertex is a mean of points that each keep
 * within the tolerance, so it does too. For that, no joint is under another, whose error it would add to.
 */
export class SkinRecorder {
  readonly #skinning: Skinning;
  readonly #options: ReductionOptions;
  readonly #reaches: readonly number[];
  readonly #reducers: PoseReducer[] = [];

  constructor(skinning: Skinning, options: ReductionOptions) {
    this.#skinning = skinning;
    this.#options = options;
    this.#reaches = reachesOf(skinning);
  }

  add(time: number, joints: readonly Pose[]): void {
    joints.forEach((pose, i) => {
      if (this.#reducers[i]) this.#reducers[i].add(time, pose, this.#reaches[i]);
      else this.#reducers[i] = new PoseReducer(time, pose, this.#reaches[i], this.#options);
    });
  }

  /** A skeleton, which will have `index` in the clip, its joints, and the mesh's node. */
  finish(node: MeshNode, index: number, unique: (name: string) => string): ClipNode[] {
    const { name, presence, mesh } = node;
    const { names, binds, positions, normals, slots, weights } = this.#skinning;
    const skeleton = {
      name: unique(`${name} skeleton`),
      rest: IDENTITY_POSE,
      tracks: {},
      presence,
    };
    const joints = this.#reducers.map((reducer, i) => {
      const { rest, tracks } = reducer.finish();
      return { name: unique(names[i]), parent: index, rest, tracks };
    });
    const skin = { joints: joints.map((_, i) => index + 1 + i), binds, slots, weights };
    const surface = { ...mesh.surface, positions, normals };
    return [
      skeleton,
      ...joints,
      { ...node, presence: undefined, mesh: { ...mesh, surface, skin } },
    ];
  }
}
