import { type Clip, type ClipNode, IDENTITY_POSE, type Pose } from "../../clip/clip.ts";
import { frameTimes, type FullCurve } from "../rule-curve.ts";

const LOOK = { color: "#e8873a", roughness: 0.6, metalness: 0 };

/** Metres between motions that stand side by side. */
const SPACING = 1;

/** A node for each motion with a key on every frame, and under it a shape that can be replaced. */
export function curveClip(curve: FullCurve): Clip {
  const times = frameTimes(curve);
  const nodes = curve.motions.flatMap(({ name, pose, standIn }, index): ClipNode[] => {
    const aside = -index * SPACING;
    const placed = (time: number): Partial<Pose> => {
      const parts = pose(time);
      const [x, y, z] = parts.position ?? IDENTITY_POSE.position;
      return { ...parts, position: [x, y, z + aside] };
    };
    const poses = times.map(placed);
    const tracks = (Object.keys(pose(0)) as (keyof Pose)[]).map((part) => {
      const values = Float64Array.from(poses.flatMap((each) => each[part]!));
      return [part, { times: Float64Array.from(times), values }];
    });
    return [
      { name, rest: { ...IDENTITY_POSE, ...poses[0] }, tracks: Object.fromEntries(tracks) },
      {
        name: `${name} shape`,
        parent: 2 * index,
        rest: { ...IDENTITY_POSE, position: standIn.position },
        tracks: {},
        appearance: { shape: standIn.shape, look: LOOK },
      },
    ];
  });
  return { duration: times[times.length - 1], fps: curve.fps, nodes };
}
