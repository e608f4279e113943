import type { Take } from "../../../clip/take.ts";
import { quote } from "../../../schema/input-error.ts";
import { fault } from "../records/record.ts";
import type { FbxObject } from "./objects.ts";
import { Transform } from "./transform.ts";

export interface RigNode {
  readonly model: FbxObject;
  readonly transform: Transform;
  readonly parent: number | undefined;
  readonly children: number[];
}

const BONE_KINDS = /^(LimbNode|Limb|Root)$/;
const TIP_NAMES = /(_end|nub|end ?site)$/i;

/** Every `Model`, each followed by all under it. */
export function rigOf(objects: readonly FbxObject[]): RigNode[] {
  const models = objects.filter(({ record }) => record.name === "Model");
  const parents = new Map(models.map((model) => [model, model.ownersOf("Model")[0]]));
  const rig: RigNode[] = [];
  const roots = models.filter((model) => !parents.get(model));
  const waiting: [FbxObject, number?][] = roots.reverse().map((model) => [model]);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [model, parent] = next;
    if (parent !== undefined) rig[parent].children.push(rig.length);
    for (const child of model.partsOf("Model").reverse()) {
      if (parents.get(child) === model) waiting.push([child, rig.length]);
    }
    rig.push({ model, parent, children: [], transform: new Transform(model.properties) });
    parents.delete(model);
  }
  for (const { record, name } of parents.keys()) {
    throw fault(record, `the parents of ${quote(name)} go round in a circle.`);
  }
  return rig;
}

/** The file's joints or, if it has none, its animated nodes that are inside one another. */
export function skeletonOf(
  rig: readonly RigNode[],
  isAnimated: (node: RigNode) => boolean,
): Pick<Take, "bones" | "tips"> {
  const hasJoints = rig.some(isJoint);
  const seeds = rig.map(hasJoints ? isJoint : isAnimated);
  const [isBelow, isAbove] = [rig.map(() => false), rig.map(() => false)];
  rig.forEach(({ parent = -1 }, node) => (isBelow[node] = seeds[parent] || isBelow[parent]));
  for (let node = rig.length - 1; node >= 0; node--) {
    isAbove[node] = rig[node].children.some((child) => seeds[child] || isAbove[child]);
  }
  const [bones, tips]: number[][] = [[], []];
  rig.forEach(({ model, children }, node) => {
    const isEnd = isBelow[node] && children.length === 0 && TIP_NAMES.test(model.name);
    if (isEnd && model.kind !== "Mesh") tips.push(node);
    else if (
      seeds[node] ? hasJoints || isBelow[node] || isAbove[node] : isBelow[node] && isAbove[node]
    ) {
      bones.push(node);
    }
  });
  return { bones, tips };
}

function isJoint({ model }: RigNode): boolean {
  return BONE_KINDS.test(model.kind) || model.ownersOf("Deformer").length > 0;
}
