// Where a scene's motion takes place, for the camera and the ground.
import { quantile, range } from "d3-array";
import { Box3, Vector3 } from "three";
import { quat } from "../../src/math/index.ts";
import type { DeformingMesh } from "../../src/simulation/mesh.ts";
import { type Frame, POSE_SIZE } from "../../src/simulation/simulation.ts";
import type { Swarm } from "../../src/simulation/swarm.ts";
import type { SceneView } from "../../src/three/scene-view.ts";

/** From this many moving objects up, the outermost few are strays that the camera lets go. */
const CROWD = 25;
const STRAYS = 0.05;
const STRAY_ITEMS = 0.01;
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
export function crowdBox(
  view: SceneView,
  { objects, poses, meshes = [], swarms = [] }: Frame,
): Box3 {
  const moving = objects.flatMap(({ moves }, i) => (moves ? [i] : []));
  const isFew = moving.length < CROWD;
  if (isFew && swarms.length === 0) return view.bounds(new Box3(), { movingOnly: true });
  const box = coreOf(
    moving.length,
    isFew ? 0 : STRAYS,
    (i, axis) => poses[moving[i] * POSE_SIZE + axis],
  );
  for (const swarm of swarms) box.union(swarmBox(swarm));
  for (const mesh of meshes)
    if (mesh.description.softType || mesh.description.skinning) box.union(softBox(mesh));
  return box;
}

export const softBox = ({ positions }: DeformingMesh): Box3 => new Box3().setFromArray(positions);

/** Where a swarm's items are now, without strays. */
export function swarmBox({ count, positions, sizes }: Swarm): Box3 {
  const core = coreOf(count, STRAY_ITEMS, (i, axis) => positions[3 * i + axis]);
  return count > 0 ? core.expandByScalar(sizes[count >> 1] / 2) : core;
}

/** A box round points, without that share of them at each side. */
function coreOf(count: number, strays: number, at: (index: number, axis: number) => number): Box3 {
  if (count === 0) return new Box3();
  const sample = range(0, count, Math.ceil(count / MOST_SAMPLES));
  const corner = (share: number) =>
    new Vector3().fromArray(
      [0, 1, 2].map((axis) => quantile(sample, share, (i) => at(i, axis)) ?? 0),
    );
  return new Box3(corner(strays), corner(1 - strays));
}
