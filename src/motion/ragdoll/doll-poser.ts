import type { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import { childBasis, IDENTITY_BASIS, intoBasis, outOfBasis, type Basis } from "../../clip/basis.ts";
import type { Pose } from "../../clip/clip.ts";
import { localPose } from "../../clip/local-pose.ts";
import { quat, vec3 } from "../../math/index.ts";
import type { Kinematics } from "../body/kinematics.ts";
import { pointToFile } from "../body/space.ts";
import type { Doll, Placement } from "./doll.ts";
import { carrierOf } from "./hand-over.ts";

/**
 * The nodes' own poses that put the doll's bones in their places. Nodes above them are as at the
 * hand-over, unless `moved` gives another pose.
 */
export type DollPoser = (
  bones: readonly Placement[],
  moved?: (node: number) => Pose | undefined,
) => ReadonlyMap<number, Pose>;

export function dollPoser(
  body: Kinematics,
  skeleton: Skeleton,
  doll: Doll,
  frame: number,
): DollPoser {
  const { take, space } = body;
  const { nodes } = take.clip;
  const { parts, pose } = doll;
  const driven = [...new Set([...parts.map(({ node }) => node), ...body.outside])];
  const carriers = new Map(driven.map((node) => [node, carrierOf(doll, skeleton, node)]));
  /** A node that hangs from its parent part needs only turning. */
  const hangs = (node: number): boolean => {
    const { link, node: own } = parts[carriers.get(node)!];
    return own === node && link !== undefined && skeleton.holds(parts[link.parent].node, node);
  };
  const involved = [...new Set(driven.flatMap((node) => skeleton.lineage(node)))].sort(
    (a, b) => a - b,
  );
  const latest = new Map(involved.map((node) => [node, localPose(nodes[node], frame)]));

  function targetOf(node: number, bones: readonly Placement[]): Placement {
    const carrier = carriers.get(node)!;
    const [from, to, start] = [pose(parts[carrier].node), bones[carrier], pose(node)];
    const turn = quat.multiply(to.rotation, quat.conjugate(from.rotation));
    const position = vec3.add(
      to.position,
      quat.rotate(turn, vec3.subtract(start.position, from.position)),
    );
    return {
      position: pointToFile(space, position),
      rotation: quat.multiply(turn, start.rotation),
    };
  }

  return (bones, moved) => {
    const top = { position: vec3.ZERO, rotation: space.rotation, basis: IDENTITY_BASIS };
    const world = new Map<number | undefined, Placement & { basis: Basis }>([[undefined, top]]);
    for (const node of involved) {
      const above = world.get(nodes[node].parent)!;
      let own = moved?.(node) ?? latest.get(node)!;
      if (carriers.has(node)) {
        const target = targetOf(node, bones);
        const rotation = quat.normalize(
          quat.multiply(quat.conjugate(above.rotation), target.rotation),
        );
        const sign = quat.dot(rotation, own.rotation) < 0 ? -1 : 1;
        own = {
          position: hangs(node)
            ? own.position
            : intoBasis(above.basis, vec3.subtract(target.position, above.position)),
          rotation: [
            sign * rotation[0],
            sign * rotation[1],
            sign * rotation[2],
            sign * rotation[3],
          ],
          scale: own.scale,
        };
        latest.set(node, own);
      }
      world.set(node, {
        position: vec3.add(above.position, outOfBasis(above.basis, own.position)),
        rotation: quat.multiply(above.rotation, own.rotation),
        basis: childBasis(above.basis, own),
      });
    }
    return latest;
  };
}
