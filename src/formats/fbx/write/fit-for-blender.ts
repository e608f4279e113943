import type { ClipNode, Track } from "../../../clip/clip.ts";
import { vec3 } from "../../../math/index.ts";
import { isUniform } from "../read/series.ts";

/** The same joints in the same places, without what Blender's importer would lose. */
export function fitForBlender(nodes: readonly ClipNode[], isBone: ReadonlySet<number>): ClipNode[] {
  // Its bones have no scale at rest, so an even one goes into the offsets below.
  const sizes: number[] = [];
  return nodes.map((node, index) => {
    const { rest, tracks, parent = -1 } = node;
    const above = sizes[parent] ?? 1;
    const folds = isBone.has(index) && rest.scale[0] > 0 && isUniform({ rest: [...rest.scale] });
    sizes[index] = folds ? above * rest.scale[0] : 1;
    const factor = above / sizes[index];
    const fitted = {
      ...node,
      rest: {
        ...rest,
        position: vec3.scale(rest.position, above),
        scale: vec3.scale(rest.scale, factor),
      },
      tracks: {
        ...tracks,
        position: scaled(tracks.position, above),
        scale: scaled(tracks.scale, factor),
      },
    };
    return isBone.has(parent) ? offParentsTail(fitted) : fitted;
  });
}

function scaled(track: Track | undefined, factor: number): Track | undefined {
  return track && factor !== 1
    ? { ...track, values: track.values.map((value) => value * factor) }
    : track;
}

/**
 * Blender fastens a bone that rests exactly on its parent's Y axis, and then ignores its translation.
 * So one that slides, as hips do above a root, rests a hair to the side.
 */
function offParentsTail(node: ClipNode): ClipNode {
  const [x, y, z] = node.rest.position;
  const hair = 2e-5 * y;
  if (!node.tracks.position || Math.hypot(x, z) >= hair) return node;
  return { ...node, rest: { ...node.rest, position: [hair, y, z] } };
}
