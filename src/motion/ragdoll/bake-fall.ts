import type { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import {
  childBasis,
  IDENTITY_BASIS,
  intoBasis,
  localPose,
  outOfBasis,
  type Basis,
} from "../../anatomy/mapping/snapshot.ts";
import type { Pose, Track } from "../../clip/clip.ts";
import type { EditedTake, Take } from "../../clip/take.ts";
import { quat, vec3 } from "../../math/index.ts";
import type { Kinematics } from "../body/kinematics.ts";
import { pointToFile } from "../body/space.ts";
import { editTake, WIDTHS, withPoses } from "../fix/edit.ts";
import type { Doll, Placement } from "./doll.ts";
import { carrierOf } from "./hand-over.ts";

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

  function posesOf(bones: readonly Placement[]): ReadonlyMap<number, Pose> {
    const top = { position: vec3.ZERO, rotation: space.rotation, basis: IDENTITY_BASIS };
    const world = new Map<number | undefined, Placement & { basis: Basis }>([[undefined, top]]);
    for (const node of involved) {
      const above = world.get(nodes[node].parent)!;
      let own = latest.get(node)!;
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
  }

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
