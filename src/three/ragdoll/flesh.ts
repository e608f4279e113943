import { type Mesh, Vector3 } from "three";
import { best, quantile, type Skeleton } from "../../anatomy/mapping/skeleton.ts";
import { quat, vec3, type Vec3 } from "../../math/index.ts";
import type { Kinematics } from "../../motion/body/kinematics.ts";
import { rotationAt, vectorAt } from "../../motion/body/series.ts";
import type { Doll, DollPart, DollShape } from "../../motion/ragdoll/doll.ts";
import { carrierOf } from "../../motion/ragdoll/hand-over.ts";
import type { Armature } from "./armature.ts";

/** Of each mesh: enough to size a limb by. */
const SAMPLES = 2000;
/** The share of points at each end that is left out, such as an antenna's. */
const STRAY = 0.02;
/** A part keeps a person's shape unless its mesh is this many times as thick. */
const BULKY = 1.3;

/** By node, points of the meshes that it carries: in metres, along its own axes. */
export type Flesh = ReadonlyMap<number, readonly Vec3[]>;

/** `body` is of the pose that the character is in now. */
export function fleshOf(armature: Armature, body: Kinematics): Flesh {
  const flesh = new Map<number, Vec3[]>(armature.bones.map((node) => [node, []]));
  const nodeOf = new Map(armature.bones.map((node) => [armature.nodes[node], node]));
  const point = new Vector3();
  function sample(mesh: Mesh, carrier: (vertex: number) => number | undefined): void {
    const count = mesh.geometry.attributes.position?.count ?? 0;
    for (let i = 0; i < count; i += Math.ceil(count / SAMPLES)) {
      const node = carrier(i);
      if (node === undefined) continue;
      const { positions, rotations } = body.world(node);
      mesh.getVertexPosition(i, point).applyMatrix4(mesh.matrixWorld);
      const arm = vec3.subtract(point.toArray(), vectorAt(positions, 0));
      flesh.get(node)!.push(quat.rotate(quat.conjugate(rotationAt(rotations, 0)), arm));
    }
  }
  armature.updateMatrices();
  for (const mesh of armature.meshes) {
    const { skinIndex, skinWeight } = mesh.geometry.attributes;
    if (!skinIndex || !skinWeight) continue;
    sample(mesh, (i) => {
      const heaviest = best([0, 1, 2, 3], (k) => skinWeight.getComponent(i, k))!;
      return nodeOf.get(mesh.skeleton.bones[skinIndex.getComponent(i, heaviest)]);
    });
  }
  for (const { mesh, node } of armature.rigidMeshes()) sample(mesh, () => node);
  return flesh;
}

function grown(part: DollPart, points: readonly Vec3[]): DollPart {
  if (points.length === 0) return part;
  const along = [0, 1, 2].map((axis) => points.map((point) => point[axis]));
  const [low, high] = [STRAY, 1 - STRAY].map(
    (share) => along.map((values) => quantile(values, share)) as Vec3,
  );
  const [x, y, z] = vec3.subtract(high, low);
  const own = part.shape;
  const [radius, least] = [(x + z) / 4, 0.001];
  const isBulky =
    own.type === "box"
      ? x * y > BULKY ** 2 * own.size[0] * own.size[1]
      : radius > BULKY * own.radius;
  if (!isBulky) return part;
  const shape: DollShape =
    own.type === "box"
      ? { type: "box", size: [x, y, Math.max(z, least)] }
      : { type: "capsule", radius, height: Math.max(least, y - 2 * radius) };
  // With a thin limb's inertia, a thick one would spin at a touch.
  const solid = [y * y + z * z, x * x + z * z, x * x + y * y].map((sum) => (part.mass * sum) / 20);
  return {
    ...part,
    shape,
    position: vec3.add(part.position, quat.rotate(part.rotation, vec3.lerp(low, high, 0.5))),
    inertia: part.inertia.map((moment, i) => Math.max(moment, solid[i])) as Vec3,
  };
}

/** The doll's parts, grown where the mesh is much thicker, so that a large head stays out of the floor. */
export function fleshedOut(doll: Doll, skeleton: Skeleton, flesh: Flesh): DollPart[] {
  const clouds = doll.parts.map((): Vec3[] => []);
  for (const [node, points] of flesh) {
    const carrier = carrierOf(doll, skeleton, node);
    const [bone, part] = [doll.pose(node), doll.parts[carrier]];
    const back = quat.conjugate(part.rotation);
    const origin = quat.rotate(back, vec3.subtract(bone.position, part.position));
    const turn = quat.multiply(back, bone.rotation);
    for (const point of points) clouds[carrier].push(vec3.add(origin, quat.rotate(turn, point)));
  }
  return doll.parts.map((part, i) => grown(part, clouds[i]));
}
