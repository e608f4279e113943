import type { Take } from "../../../clip/take.ts";
import { InputError, quote } from "../../../schema/input-error.ts";
import { showCount } from "../../../schema/wording.ts";
import { FBX_LIMITS } from "../limits.ts";
import { fault, type FbxTree } from "../records/record.ts";
import { settingsOf } from "../settings.ts";
import { type FbxObject, objectsOf } from "./objects.ts";
import { type PosedNode, poseRig } from "./poses.ts";
import { type RigNode, rigOf, skeletonOf } from "./rig.ts";
import { Stack } from "./stack.ts";
import { type Timing, timingOf } from "./timing.ts";

/** Where in its file a take came from. */
export interface Origin {
  readonly tree: FbxTree;
  readonly objects: readonly FbxObject[];
  readonly rig: readonly RigNode[];
  readonly stack: Stack;
  readonly timing: Timing;
  readonly posed: readonly PosedNode[];
}

export function readTakes(
  tree: FbxTree,
  file: string,
): { takes: Map<Take, Origin>; warnings: string[] } {
  const { metersPerUnit, up, fps, ticksPerSecond } = settingsOf(tree);
  const objects = objectsOf(tree);
  const rig = rigOf(objects);
  const stacks = objects
    .filter(({ record }) => record.name === "AnimationStack")
    .map((object) => new Stack(object, ticksPerSecond));
  if (stacks.length * rig.length > FBX_LIMITS.nodes) {
    const amount = `${showCount(stacks.length)} takes of ${showCount(rig.length)} nodes`;
    throw new InputError(
      [],
      `${amount} are over the limit of ${showCount(FBX_LIMITS.nodes)} in all.`,
      file,
    );
  }
  const skeleton = skeletonOf(rig, (node) => stacks.some((each) => each.curvesOf(node).length > 0));
  if (skeleton.bones.length === 0) {
    const reason = "it has no skeleton: neither joints nor animated nodes inside one another.";
    throw new InputError([], reason, file);
  }

  const warnings: string[] = [];
  let poses = 0;
  const timed = stacks.flatMap((stack) => {
    const { name, record } = stack.object;
    const curves = rig.flatMap((node) => stack.curvesOf(node));
    if (curves.length === 0) return [];
    const warn = (reason: string): void => void warnings.push(`${file}  ${quote(name)}: ${reason}`);
    if (stack.layers.length > 1) warn(`its ${stack.layers.length} layers are blended into one.`);
    const timing = timingOf(tree, stack, curves, fps, warn);
    poses += timing.frameCount * rig.length;
    if (poses <= FBX_LIMITS.poses) return [{ stack, timing }];
    const amount = `${showCount(poses)} poses, which are frames times nodes`;
    throw fault(
      record,
      `the takes have ${amount}, and the limit is ${showCount(FBX_LIMITS.poses)}.`,
    );
  });
  if (timed.length === 0) {
    const reason = "it has no animation: no take moves a node. Export it with its animation baked.";
    throw new InputError([], reason, file);
  }

  const hasMeshes = rig.some(({ model }) => model.kind === "Mesh");
  const takes = new Map<Take, Origin>();
  for (const { stack, timing } of timed) {
    const { fps, frameCount } = timing;
    const posed = poseRig(rig, stack, timing);
    const skin = async () => (await import("./skin.ts")).readSkin(rig, posed, skeleton.bones);
    const take: Take = {
      name: stack.object.name,
      clip: { duration: (frameCount - 1) / fps, fps, nodes: posed.map(({ node }) => node) },
      frameCount,
      ...skeleton,
      stated: { metersPerUnit, up },
      skin: hasMeshes ? skin : undefined,
    };
    takes.set(take, { tree, objects, rig, stack, timing, posed });
  }
  return { takes, warnings };
}
