import { vec3At } from "../../clip/packed.ts";
import { localPose } from "../../clip/local-pose.ts";
import type { Take, UpAxis } from "../../clip/take.ts";
import { quat, vec3, type Vec3 } from "../../math/index.ts";
import { type BvhDocument, type Channel, type Joint, layOut } from "./document.ts";
import { placeAll, uprightWorld } from "./placement.ts";
import { rounded, writeAngles, writeVectors } from "./table.ts";

const POSITIONS = [0, 1, 2].map((axis): Channel => ({ part: "position", axis }));
/** Y first, so that a character can face any way without nearing gimbal lock. */
const ROOT_TURNS = [1, 0, 2].map((axis): Channel => ({ part: "rotation", axis }));
const TURNS = [2, 0, 1].map((axis): Channel => ({ part: "rotation", axis }));
/** A joint that strays by less than this share of the skeleton's size keeps to its offset. */
const STILL = 1e-6;

interface Member {
  readonly node: number;
  /** Among the members. */
  readonly parent: number | undefined;
}

/**
 * A take of any origin as a BVH with Y up, in the take's own unit. BVH has no rest rotations and
 * no scales, so they go into the offsets, and each joint turns from its rest pose in the world.
 */
export function fromTake(take: Take, up: UpAxis): BvhDocument {
  const { frameCount, clip } = take;
  const members = skeletonOf(take);
  const world = uprightWorld(up);
  const rest = placeAll(clip.nodes, world, ({ rest }) => rest);
  const positions = members.map(() => new Float64Array(3 * frameCount));
  const rotations = members.map(() => new Float64Array(4 * frameCount));
  for (let frame = 0; frame < frameCount; frame++) {
    const placed = placeAll(clip.nodes, world, (node) => localPose(node, frame));
    const turns = members.map(({ node }) =>
      quat.multiply(placed[node].rotation, quat.conjugate(rest[node].rotation)),
    );
    members.forEach(({ node, parent }, member) => {
      const back = parent === undefined ? quat.IDENTITY : quat.conjugate(turns[parent]);
      const from = parent === undefined ? vec3.ZERO : placed[members[parent].node].origin;
      positions[member].set(quat.rotate(back, vec3.subtract(placed[node].origin, from)), 3 * frame);
      rotations[member].set(quat.normalize(quat.multiply(back, turns[member])), 4 * frame);
    });
  }

  const size = members.reduce(
    (sum, { parent }, at) =>
      sum + (parent === undefined ? 0 : vec3.length(vec3At(positions[at], 0))),
    0,
  );
  const names = namesOf(members.map(({ node }) => clip.nodes[node].name));
  const joints: Joint[] = [];
  const jointOf: number[] = [];
  members.forEach(({ node, parent }, member) => {
    const keys = positions[member];
    const isRoot = parent === undefined;
    const moves = isRoot || keys.some((key, at) => Math.abs(key - keys[at % 3]) > STILL * size);
    // Some programs add a root's offset to its channels and some do not. With none, all agree.
    const from = rest[isRoot ? node : members[parent].node].origin;
    const offset = moves ? vec3.subtract(rest[node].origin, from) : vec3At(keys, 0);
    const isLeaf = members[member + 1]?.parent !== member;
    const isEndSite = isLeaf && !moves && take.tips.includes(node);
    jointOf[member] = joints.length;
    joints.push({
      name: names[member],
      parent: isRoot ? undefined : jointOf[parent],
      offset: offset.map(rounded) as Vec3,
      channels: isEndSite ? [] : [...(moves ? POSITIONS : []), ...(isRoot ? ROOT_TURNS : TURNS)],
      isEndSite,
    });
    if (!isLeaf || isEndSite) return;
    // Every branch must close with an end site, and the bone's length is not known.
    const tip = vec3.scale(offset, 0.25).map(rounded) as Vec3;
    joints.push({ name: "", parent: jointOf[member], offset: tip, channels: [], isEndSite: true });
  });

  const { width, layout } = layOut(joints);
  const table = { values: new Float64Array(width * frameCount), width, frameCount };
  jointOf.forEach((joint, member) => {
    writeVectors(table, layout[joint].position, positions[member], vec3.ZERO, () => true);
    writeAngles(table, layout[joint].rotation, rotations[member], () => true);
  });
  const frameTime = Number((1 / clip.fps).toPrecision(9));
  return { joints, frameCount, frameTime, values: table.values };
}

/** Bones and tips in a BVH's order, with the nodes that join them: some programs read one root. */
function skeletonOf({ clip: { nodes }, bones, tips }: Take): Member[] {
  const kept = new Set(bones.length > 0 ? [...bones, ...tips] : nodes.keys());
  const children = nodes.map((): number[] => []);
  const roots: number[] = [];
  nodes.forEach(({ parent }, node) => (parent === undefined ? roots : children[parent]).push(node));
  const branches = nodes.map(() => 0);
  for (let node = nodes.length - 1; node >= 0; node--) {
    if (branches[node] > 1) kept.add(node);
    const { parent } = nodes[node];
    if (parent !== undefined && (kept.has(node) || branches[node] > 0)) branches[parent]++;
  }
  const members: Member[] = [];
  const waiting = roots.reverse().map((node): Member => ({ node, parent: undefined }));
  for (let next; (next = waiting.pop());) {
    const parent = kept.has(next.node) ? members.push(next) - 1 : next.parent;
    for (const node of children[next.node].reverse()) waiting.push({ node, parent });
  }
  return members;
}

/** Names that every program reads whole and tells apart. */
function namesOf(written: readonly string[]): string[] {
  const taken = new Set<string>();
  return written.map((original) => {
    const plain = original.trim().replace(/[\s{}]+/g, "_") || "joint";
    let name = plain;
    for (let copy = 2; taken.has(name); copy++) name = `${plain}_${copy}`;
    taken.add(name);
    return name;
  });
}
