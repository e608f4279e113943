import type { ClipNode, Pose, Track } from "../../clip/clip.ts";
import type { EditedTake, Take } from "../../clip/take.ts";

export const WIDTHS = { position: 3, rotation: 4, scale: 3 } as const;
const EDITED_PARTS = ["position", "rotation"] as const;

/** A take with some nodes in new poses. `posesAt` gives them by node, for each frame in turn. */
export function withPoses(
  take: Take,
  posesAt: (frame: number) => ReadonlyMap<number, Pose> | undefined,
): Take {
  const { clip, frameCount } = take;
  const times = Float64Array.from({ length: frameCount }, (_, frame) => frame / clip.fps);
  const nodes = clip.nodes.map((node) => ({ ...node, tracks: { ...node.tracks } }));
  for (let frame = 0; frame < frameCount; frame++) {
    for (const [index, pose] of posesAt(frame) ?? []) {
      const [source, { tracks }] = [clip.nodes[index], nodes[index]];
      for (const part of EDITED_PARTS) {
        if (pose[part].every((value, i) => value === keyOf(source, part, frame, i))) continue;
        let track = tracks[part];
        if (!track || track === source.tracks[part]) {
          tracks[part] = track = copyTrack(source, part, times);
        }
        track.values.set(pose[part], WIDTHS[part] * frame);
      }
    }
  }
  return { ...take, clip: { ...clip, nodes } };
}

/** Records how `take` differs from `source`, whose frames `sourceFrames` it shows. */
export function editTake(source: Take, take: Take, sourceFrames: Float64Array): EditedTake {
  const changes = new Map<number, { position?: Uint8Array; rotation?: Uint8Array }>();
  take.clip.nodes.forEach((node, index) => {
    const old = source.clip.nodes[index];
    for (const part of EDITED_PARTS) {
      if (node.tracks[part] === old.tracks[part]) continue;
      const differs = (frame: number, from: number): boolean =>
        node.rest[part].some((_, i) => keyOf(node, part, frame, i) !== keyOf(old, part, from, i));
      const changed = Uint8Array.from(sourceFrames, (from, frame) =>
        Number(
          differs(frame, Math.floor(from)) ||
            differs(frame, Math.min(Math.ceil(from), source.frameCount - 1)),
        ),
      );
      if (changed.includes(1)) changes.set(index, { ...changes.get(index), [part]: changed });
    }
  });
  return { ...take, source, sourceFrames, changes };
}

function keyOf({ rest, tracks }: ClipNode, part: keyof Pose, frame: number, i: number): number {
  return tracks[part]?.values[WIDTHS[part] * frame + i] ?? rest[part][i];
}

function copyTrack(node: ClipNode, part: keyof Pose, times: Float64Array): Track {
  const width = WIDTHS[part];
  const values =
    node.tracks[part]?.values.slice() ??
    Float64Array.from({ length: width * times.length }, (_, i) => node.rest[part][i % width]);
  return { times, values };
}
