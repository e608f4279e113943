import { IDENTITY_POSE } from "../../../clip/clip.ts";
import type { Skin, Take } from "../../../clip/take.ts";
import { inverse, type Matrix, matrixOf, restMatrices } from "../../gltf-takes/matrix.ts";
import { arrayRecord } from "../records/arrays.ts";
import { type FbxRecord, type FbxTree, group, integer, record, text } from "../records/record.ts";
import { fitForBlender } from "./fit-for-blender.ts";
import { addGeometry } from "./geometry.ts";
import type { Space } from "./header.ts";
import { NewScene } from "./new-scene.ts";

/** A take of any origin as a file of its own, in the take's unit and axes. */
export async function takeTree(take: Take, space: Space): Promise<FbxTree> {
  const scene = new NewScene(take.name || "Take 001", take.clip);
  const isBone = new Set(take.bones);
  const nodes = fitForBlender(take.clip.nodes, isBone);
  const names = distinctNames([...nodes.map(({ name }) => name), "skin"], take.bones);
  nodes.forEach((node, index) => {
    scene.addNode({ ...node, name: names[index] }, isBone.has(index) ? "LimbNode" : "Null");
  });

  const matrices = restMatrices(nodes);
  const skin = await take.skin?.();
  if (skin && skin.indices.length > 0) {
    const name = names[nodes.length];
    const model = scene.addNode({ name, rest: IDENTITY_POSE, tracks: {} }, "Mesh");
    const geometry = addGeometry(scene.list, name, skin);
    scene.list.connect(geometry, model);
    // What a bone's skeleton hangs from. Blender needs it to place the mesh.
    const holders: Matrix[] = [];
    nodes.forEach(({ parent = -1 }, node) => {
      holders[node] = (isBone.has(parent) ? holders : matrices)[parent] ?? matrixOf(IDENTITY_POSE);
    });
    scene.list.connect(addSkin(scene, skin, names, { matrices, holders }), geometry);
    matrices.push(matrixOf(IDENTITY_POSE));
  }
  scene.list.add("Pose", "BindPose", "BindPose", [
    text("Type", "BindPose"),
    integer("Version", 100),
    integer("NbPoseNodes", matrices.length),
    ...matrices.map((matrix, node) =>
      group("PoseNode", [
        record("Node", "L", [scene.models[node]]),
        matrixRecord("Matrix", matrix),
      ]),
    ),
  ]);
  return scene.finish(space);
}

/** Importers find a node's curves by its name. Where two share one, a bone keeps it. */
function distinctNames(wanted: readonly string[], bones: readonly number[]): string[] {
  const names: string[] = [];
  const taken = new Set(wanted);
  const given = new Set([""]);
  for (const node of new Set([...bones, ...wanted.keys()])) {
    let name = wanted[node];
    if (given.has(name)) {
      name = `${name || "node"}_${node}`;
      while (taken.has(name)) name += "_";
    }
    taken.add(name);
    given.add((names[node] = name));
  }
  return names;
}

function addSkin(
  { list, models }: NewScene,
  skin: Skin,
  names: readonly string[],
  { matrices, holders }: Record<"matrices" | "holders", readonly Matrix[]>,
): bigint {
  const pulls = matrices.map(() => new Map<number, number>());
  skin.weights.forEach((weight, at) => {
    const pulled = pulls[skin.nodes[at]];
    if (weight > 0) pulled.set(at >> 2, (pulled.get(at >> 2) ?? 0) + weight);
  });
  const deformer = list.add("Deformer", "", "Skin", [
    integer("Version", 101),
    record("Link_DeformAcuracy", "D", [50]),
  ]);
  pulls.forEach((weights, node) => {
    if (weights.size === 0) return;
    const cluster = list.add("Deformer", names[node], "Cluster", [
      integer("Version", 100),
      record("UserData", "SS", ["", ""]),
      arrayRecord("Indexes", "i", Int32Array.from(weights.keys())),
      arrayRecord("Weights", "d", Float64Array.from(weights.values())),
      matrixRecord("Transform", inverse(matrices[node])),
      matrixRecord("TransformLink", matrices[node]),
      matrixRecord("TransformAssociateModel", holders[node]),
    ]);
    list.connect(cluster, deformer);
    list.connect(models[node], cluster);
  });
  return deformer;
}

function matrixRecord(name: string, matrix: Matrix): FbxRecord {
  return arrayRecord(name, "d", Float64Array.from(matrix));
}
