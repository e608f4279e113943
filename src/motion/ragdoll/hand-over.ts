import type { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import { quat, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Kinematics } from "../body/kinematics.ts";
import { windowAt } from "../body/rates.ts";
import { rotationAt, vectorAt } from "../body/series.ts";
import { creatureParts } from "./creature-doll.ts";
import type { Doll, DollPart, SkeletonPose } from "./doll.ts";
import { humanoidParts } from "./humanoid-doll.ts";

const SAMPLES = 32;

function poseOn({ world }: Kinematics, frame: number): SkeletonPose {
  return (node) => ({
    position: vectorAt(world(node).positions, frame),
    rotation: rotationAt(world(node).rotations, frame),
  });
}

/** The part that a node moves with: the lowest above it, or else the nearest. */
export function carrierOf({ parts, pose }: Doll, skeleton: Skeleton, node: number): number {
  const nodes = parts.map((part) => part.node);
  const above = skeleton.lineage(node).find((at) => nodes.includes(at));
  if (above !== undefined) return nodes.indexOf(above);
  const gaps = nodes.map((at) => vec3.distance(pose(at).position, pose(node).position));
  return gaps.indexOf(Math.min(...gaps));
}

function withLoad(part: DollPart, load: number, at: ReadonlyVec3): DollPart {
  const mass = part.mass + load;
  const [x, y, z] = quat.rotate(quat.conjugate(part.rotation), vec3.subtract(at, part.center));
  const spread = [y * y + z * z, x * x + z * z, x * x + y * y];
  const inertia = part.inertia.map(
    (own, i) => own + ((part.mass * load) / mass) * spread[i],
  ) as Vec3;
  return { ...part, mass, inertia, center: vec3.lerp(part.center, at, load / mass) };
}

/** The doll of a take's character on one frame, with its props. */
export function dollOn(body: Kinematics, skeleton: Skeleton, frame: number): Doll {
  const { firstFrame, frameCount, roles, root, legs, height } = body;
  const pose = poseOn(body, frame);
  const samples = Array.from({ length: SAMPLES }, (_, i) =>
    poseOn(body, firstFrame + Math.floor(((i + 0.5) * (frameCount - firstFrame)) / SAMPLES)),
  );
  const all = body.parts.map((part) => ({ ...part, center: vectorAt(part.centers, frame) }));
  const [flesh, props] = [
    all.filter(({ along }) => along > 0),
    all.filter(({ along }) => along === 0),
  ];
  const shared = { pose, samples, hierarchy: skeleton, root, height };
  const sex = body.assumed.masses.value;
  const parts =
    sex === "male" || sex === "female"
      ? humanoidParts({
          ...shared,
          roles,
          sex,
          mass: body.mass * flesh.reduce((sum, { share }) => sum + share, 0),
          point: (name) =>
            vectorAt(body.touchPoints.find((point) => point.name === name)!.positions, frame),
        })
      : creatureParts({ ...shared, legs, flesh, mass: body.mass });
  for (const { node, share, center } of props) {
    const carrier = carrierOf({ parts, pose }, skeleton, node);
    parts[carrier] = withLoad(parts[carrier], share * body.mass, center);
  }
  return { parts, pose };
}

/** How fast a node turns on a frame, in the world's axes. */
export function spinOn(body: Kinematics, frame: number, node: number): Vec3 {
  const [start, count] = windowAt(body, Math.max(frame, body.firstFrame));
  const { rotations } = body.world(node);
  let turn: Vec3 = [0, 0, 0];
  for (let at = start + 1; at < start + count; at++) {
    const step = quat.multiply(
      rotationAt(rotations, at),
      quat.conjugate(rotationAt(rotations, at - 1)),
    );
    turn = vec3.add(turn, quat.toRotationVector(step));
  }
  return vec3.scale(turn, body.fps / Math.max(1, count - 1));
}
