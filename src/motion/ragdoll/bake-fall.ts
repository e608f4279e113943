import type { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import type { Pose, Track } from "../../clip/clip.ts";
import type { EditedTake, Take } from "../../clip/take.ts";
import type { Kinematics } from "../body/kinematics.ts";
import { editTake, WIDTHS, withPoses } from "../fix/edit.ts";
import type { Doll, Placement } from "./doll.ts";
import { dollPoser } from "./doll-poser.ts";

/** The take up to `last`, which is then held until there are `frameCount` frames. */
function holdFrom(take: Take, last: number, frameCount: number): Take {
  const { clip } = take;
  const times = Float64Array.from({ length: frameCount }, (_, frame) => frame / clip.fps);
  const held = ({ values }: Track, width: number): Track => ({
    times,
    values: Float64Array.from(
      { length: width * frameCount },
      (_, i) => values[width * Math.min(last, Math.floor(i / width)) + (i % width)],
    ),
  });
  const nodes = clip.nodes.map((node) => {
    const parts = (Object.keys(WIDTHS) as (keyof Pose)[]).filter((part) => node.tracks[part]);
    const tracks = parts.map((part) => [part, held(node.tracks[part]!, WIDTHS[part])] as const);
    return { ...node, tracks: Object.fromEntries(tracks) };
  });
  return { ...take, frameCount, clip: { ...clip, nodes, duration: times[frameCount - 1] } };
}

/** The take up to `frame`, and then one frame for each of `fall`, which places the doll's bones. */
export function bakeFall(
  body: Kinematics,
  skeleton: Skeleton,
  doll: Doll,
  frame: number,
  fall: readonly (readonly Placement[])[],
): EditedTake {
  const { take } = body;
  const posesOf = dollPoser(body, skeleton, doll, frame);
  const frameCount = frame + 1 + fall.length;
  const fallen = withPoses(holdFrom(take, frame, frameCount), (at) =>
    at > frame ? posesOf(fall[at - frame - 1]) : undefined,
  );
  return editTake(
    take,
    fallen,
    Float64Array.from({ length: frameCount }, (_, at) => Math.min(at, frame)),
  );
}
