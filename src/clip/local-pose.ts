import type { ClipNode, Pose } from "./clip.ts";

/** The own pose of a take's node on `frame`, or at rest. */
export function localPose({ rest, tracks }: ClipNode, frame?: number): Pose {
  if (frame === undefined) return rest;
  const [p, r, s] = [tracks.position?.values, tracks.rotation?.values, tracks.scale?.values];
  const [i, k] = [3 * frame, 4 * frame];
  return {
    position: p ? [p[i], p[i + 1], p[i + 2]] : rest.position,
    rotation: r ? [r[k], r[k + 1], r[k + 2], r[k + 3]] : rest.rotation,
    scale: s ? [s[i], s[i + 1], s[i + 2]] : rest.scale,
  };
}
