import { IDENTITY_POSE } from "../../../clip/clip.ts";
import { vec3At } from "../../../clip/packed.ts";
import type { Skin } from "../../../clip/take.ts";
import { SHAPE_LIMITS } from "../../../schema/shape-limits.ts";
import { showCount } from "../../../schema/wording.ts";
import { bind, joined, type Joint, type Pull } from "../../gltf-takes/bind.ts";
import { type Matrix, matrixOf, product, restMatrices } from "../../gltf-takes/matrix.ts";
import { triangulate } from "../../models/polygon.ts";
import { fromAngles } from "../euler.ts";
import { numbersOf } from "../records/arrays.ts";
import { childOf, fault, type FbxRecord, needChild } from "../records/record.ts";
import type { FbxObject } from "./objects.ts";
import type { PosedNode } from "./poses.ts";
import type { RigNode } from "./rig.ts";

/** The meshes that are skinned, or that hang from a bone, as the rest pose holds them. */
export function readSkin(
  rig: readonly RigNode[],
  posed: readonly PosedNode[],
  bones: readonly number[],
): Skin {
  const matrices = restMatrices(posed.map(({ node }) => node)).map((matrix, node) =>
    product(matrix, matrixOf({ ...IDENTITY_POSE, scale: posed[node].withheld.rest })),
  );
  const joints = new Map(rig.map(({ model }, node) => [model, { node, matrix: matrices[node] }]));
  const isBone = new Set(bones);
  const carriers: (number | undefined)[] = [];
  const parts: Skin[] = [];
  let size = 0;
  rig.forEach(({ model, parent = -1 }, node) => {
    const carrier = (carriers[node] = isBone.has(node) ? node : carriers[parent]);
    const geometry = model.partsOf("Geometry").find(({ kind }) => kind === "Mesh");
    if (!geometry || !childOf(geometry.record, "PolygonVertexIndex")) return;
    const clusters = geometry.partsOf("Deformer").flatMap((skin) => skin.partsOf("Deformer"));
    const linked = clusters.filter((cluster) => joints.has(cluster.partsOf("Model")[0]));
    if (linked.length === 0 && carrier === undefined) return;

    const positions = numbersOf(needChild(geometry.record, "Vertices"));
    const corners = needChild(geometry.record, "PolygonVertexIndex");
    const order = numbersOf(corners);
    size += Math.max(order.length, positions.length / 3);
    if (size > SHAPE_LIMITS.vertices) {
      throw fault(
        corners,
        `a character may have at most ${showCount(SHAPE_LIMITS.triangles)} triangles.`,
      );
    }
    const geometric = geometricOf(model);
    const pulls: Pull[][] = Array.from({ length: positions.length / 3 }, () => []);
    for (const cluster of linked) {
      addPulls(pulls, cluster.record, joints.get(cluster.partsOf("Model")[0])!, geometric);
    }
    const loose = {
      node: carrier ?? joints.get(linked[0].partsOf("Model")[0])!.node,
      matrix: product(matrices[node], geometric),
    };
    parts.push(
      bind(positions, trianglesOf(corners, order, positions), (vertex) => pulls[vertex], loose),
    );
  });
  return joined(parts);
}

/** What moves a node's own mesh, and not its children. */
function geometricOf({ properties }: FbxObject): Matrix {
  return matrixOf({
    position: properties.vector("GeometricTranslation"),
    rotation: fromAngles(properties.vector("GeometricRotation")),
    scale: properties.vector("GeometricScaling", 1),
  });
}

function addPulls(pulls: Pull[][], cluster: FbxRecord, bone: Joint, geometric: Matrix): void {
  if (!childOf(cluster, "Indexes")) return;
  // In a file, `Transform` leads from the mesh to the bone, as they were when they were bound.
  const [vertices, weights, toBone] = ["Indexes", "Weights", "Transform"].map((name) =>
    numbersOf(needChild(cluster, name)),
  );
  if (toBone.length !== 16 || weights.length !== vertices.length) {
    throw fault(
      cluster,
      "this cluster needs a matrix of 16 numbers, and a weight for each vertex.",
    );
  }
  const matrix = product(product(bone.matrix, [...toBone]), geometric);
  vertices.forEach((vertex, i) => {
    if (!pulls[vertex]) throw strayVertex(cluster, vertex, pulls.length);
    if (weights[i] > 0) pulls[vertex].push({ node: bone.node, matrix, weight: weights[i] });
  });
}

/** A polygon's last corner has its bits flipped. */
function trianglesOf(source: FbxRecord, order: Float64Array, positions: Float64Array): Uint32Array {
  const triangles: number[] = [];
  let polygon: number[] = [];
  for (const corner of order) {
    const vertex = corner < 0 ? ~corner : corner;
    if (3 * vertex + 3 > positions.length) throw strayVertex(source, vertex, positions.length / 3);
    polygon.push(vertex);
    if (corner >= 0) continue;
    if (polygon.length >= 3) {
      const points = polygon.map((each) => vec3At(positions, 3 * each));
      for (const index of triangulate(points)) triangles.push(polygon[index]);
    }
    polygon = [];
  }
  return Uint32Array.from(triangles);
}

function strayVertex(source: FbxRecord, vertex: number, vertexCount: number): Error {
  return fault(source, `vertex ${vertex} is out of range: the mesh has ${vertexCount}.`);
}
