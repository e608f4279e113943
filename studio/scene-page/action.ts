// Where a scene's motion takes place, for the camera and the ground.
import { quantile } from "d3-array";
import { Box3, Vector3 } from "three";
import { quat } from "../../src/math/index.ts";
import { type Frame, POSE_SIZE } from "../../src/simulation/simulation.ts";
import type { SceneView } from "../../src/three/scene-view.ts";

/** From this many moving objects up, the outermost few are strays that the camera lets go. */
const CROWD = 25;
const STRAYS = 0.05;
const MOST_SAMPLES = 500;
/** The scenery that is framed with what moves, as a share of the size of that. */
const SETTING = 0.12;

export const diagonalOf = (box: Box3): number => box.getSize(new Vector3()).length();

/** The height of the scene's level plane or, without one, zero or the foot of whatever is lower. */
export function floorOf(view: SceneView, { objects, poses }: Frame): number {
  const heights = objects.flatMap(({ shape }, i) => {
    if (shape.type !== "plane") return [];
    const [, y, , qx, qy, qz, qw] = poses.subarray(i * POSE_SIZE);
    return quat.rotate([qx, qy, qz, qw], [0, 1, 0])[1] > 0.9999 ? [y] : [];
  });
  return heights.length > 0 ? Math.min(...heights) : Math.min(0, view.bounds().min.y);
}

/** What moves, the floor under it and the scenery near it. */
export function openingBox(view: SceneView, floor: number): Box3 {
  const moving = view.bounds(new Box3(), { movingOnly: true });
  if (moving.isEmpty()) return view.bounds();
  moving.min.y = Math.min(moving.min.y, floor);
  const near = moving.clone().expandByScalar(SETTING * diagonalOf(moving));
  return near.intersect(view.bounds()).union(moving);
}

/** Where the moving objects are now, without strays. */
export function crowdBox(view: SceneView, { objects, poses }: Frame): Box3 {
  const moving = objects.flatMap(({ moves }, i) => (moves ? [i] : []));
  if (moving.length < CROWD) return view.bounds(new Box3(), { movingOnly: true });
  const stride = Math.ceil(moving.length / MOST_SAMPLES);
  const sample = moving.filter((_, i) => i % stride === 0);
  const corner = (share: number) =>
    new Vector3().fromArray(
      [0, 1, 2].map((axis) => quantile(sample, share, (i) => poses[i * POSE_SIZE + axis]) ?? 0),
    );
  return new Box3(corner(STRAYS), corner(1 - STRAYS));
}
