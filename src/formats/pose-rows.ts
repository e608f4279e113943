import { poseAt } from "../clip/packed.ts";
import { nearestSign } from "../clip/rotation-reducer.ts";
import type { ReadonlyQuat } from "../math/index.ts";
import { type Frame, POSE_SIZE } from "../simulation/simulation.ts";

export const POSE_COLUMNS = "time,name,x,y,z,qx,qy,qz,qw,sx,sy,sz".split(",");

export type PoseRow = readonly [time: number, name: string, ...pose: number[]];

/** For each frame, a row for each moving object. */
export async function* poseRows(
  frames: AsyncIterable<Frame & { readonly time: number }>,
): AsyncGenerator<PoseRow[]> {
  const rotations = new Map<string, ReadonlyQuat>();
  for await (const { time, objects, poses } of frames) {
    const rows: PoseRow[] = [];
    objects.forEach(({ name, moves }, index) => {
      if (!moves) return;
      const { position, rotation, scale } = poseAt(poses, index * POSE_SIZE);
      const steady = nearestSign(rotation, rotations.get(name) ?? rotation);
      rotations.set(name, steady);
      rows.push([time, name, ...position, ...steady, ...scale]);
    });
    yield rows;
  }
}
