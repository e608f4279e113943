import { IDENTITY_POSE, type Pose } from "../../clip/clip.ts";
import { carriersOf, jointWeights } from "../../clip/joint-weights.ts";
import { smoothNormals } from "../../geometry/smooth-normals.ts";
import { TripleTable } from "../../geometry/triple-table.ts";
import { spaceOf, usageOf } from "../../particles/sources/character-source.ts";
import { framesOf, type NodeFrame, skinner } from "../../particles/sources/skinning.ts";
import { partName } from "../../rigs/parts.ts";
import type { DeformingMesh, Skinning } from "../../simulation/mesh.ts";
import type { CharacterSettings } from "./format.ts";
import { CHARACTER_LOOK } from "./limbs.ts";
import type { Performer } from "./performer.ts";
import { poseOfFrame, type Poser } from "./poser.ts";

/** The stretch that a bone may have and still count as rigid: a file's rounding. */
const ROUNDING = 2e-5;

/** For each vertex, the first that is in the same place, so that seams do not show. */
function twinsOf(positions: Float32Array): Uint32Array {
  const bits = new Int32Array(positions.slice().buffer);
  const table = new TripleTable(bits.length / 3);
  const firsts: number[] = [];
  return new Uint32Array(bits.length / 3).map(
    (_, i) => (firsts[table.add(bits[3 * i], bits[3 * i + 1], bits[3 * i + 2])] ??= i),
  );
}

const rigidPose = (frame: NodeFrame): Pose => ({ ...IDENTITY_POSE, ...poseOfFrame(frame) });

/** Whether the bones only move and turn: no scale changes, and none is uneven above a bone that turns. */
function isRigid({ clip: { nodes } }: Performer): boolean {
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= ROUNDING * Math.abs(b);
  const isUneven: boolean[] = [];
  return nodes.every(({ parent = -1, rest: { scale }, tracks }, node) => {
    const sizes = scale.map(Math.abs);
    isUneven[node] = isUneven[parent] || !sizes.every((size) => isNear(size, sizes[0]));
    const keepsScale = tracks.scale?.values.every((each, i) => isNear(each, scale[i % 3])) ?? true;
    return keepsScale && !(isUneven[parent] && tracks.rotation);
  });
}

/** Gives a function that poses the character's mesh, in the same arrays each time. */
export function skinMesh(
  performer: Performer,
  settings: CharacterSettings,
  poser: Poser,
): (time: number) => DeformingMesh {
  const { clip, skin, bones } = performer;
  const { indices } = skin;
  const [pose, twins] = [skinner(clip, skin), twinsOf(skin.positions)];
  const carriers = carriersOf(skin);

  function skinningOf(): Skinning {
    const frames = framesOf(clip, (node) => node.rest, spaceOf(usageOf(performer, settings)));
    const positions = pose(frames);
    const nameOf = (node: number) => bones.find((bone) => bone.node === node)?.name ?? `#${node}`;
    return {
      names: carriers.map((node) => partName(settings, nameOf(node))),
      binds: carriers.map((node) => rigidPose(frames[node])),
      positions,
      normals: smoothNormals(positions, indices, new Float32Array(positions.length), twins),
      ...jointWeights(skin, carriers),
    };
  }

  const look = { ...CHARACTER_LOOK, ...settings.look };
  const skinning = isRigid(performer) ? skinningOf() : undefined;
  const mesh = {
    description: { name: settings.name, look, indices, moves: true, skinning },
    positions: new Float32Array(skin.positions.length),
    normals: new Float32Array(skin.positions.length),
    joints: [] as Pose[],
  };
  let shown: number | undefined;
  return (time) => {
    if (time === shown) return mesh;
    shown = time;
    const frames = poser(time);
    smoothNormals(pose(frames, mesh.positions), indices, mesh.normals, twins);
    if (skinning) mesh.joints = carriers.map((node) => rigidPose(frames[node]));
    return mesh;
  };
}
