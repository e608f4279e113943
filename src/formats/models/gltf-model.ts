// The triangles of a glTF's default scene, in the pose in which it opens.

import {
  type Accessor,
  type Material,
  MathUtils,
  type mat4,
  type Node,
  type Primitive,
} from "@gltf-transform/core";
import type { InstancedMesh } from "@gltf-transform/extensions";
import { type Finish, type Placement, placeSurface, type Surface } from "../../geometry/surface.ts";
import { InputError, quote } from "../../schema/index.ts";
import { SHAPE_LIMITS } from "../../schema/shape-limits.ts";
import { product } from "../gltf-takes/matrix.ts";
import { type ModelFile, toFraction } from "./files.ts";
import { readDocument } from "./gltf-document.ts";
import { finishOf, leadingTexture, transformUvs } from "./gltf-materials.ts";
import { trianglesOf } from "./triangles.ts";

/** The first `size` numbers of each element, however they are packed. */
function floatsOf(accessor: Accessor, size: number): Float32Array {
  const floats = new Float32Array(size * accessor.getCount());
  const element: number[] = [];
  for (let i = 0; i < accessor.getCount(); i++) {
    accessor.getElement(i, element);
    for (let k = 0; k < size; k++) floats[size * i + k] = element[k];
  }
  return floats;
}

/** An attribute with the node's morph targets blended in. */
function morphed(node: Node, primitive: Primitive, name: string): Float32Array | undefined {
  const base = primitive.getAttribute(name);
  if (!base) return undefined;
  const weights = node.getWeights().length > 0 ? node.getWeights() : node.getMesh()!.getWeights();
  const values = floatsOf(base, 3);
  primitive.listTargets().forEach((target, t) => {
    const shifts = target.getAttribute(name);
    if (shifts && weights[t])
      floatsOf(shifts, 3).forEach((shift, i) => (values[i] += weights[t] * shift));
  });
  return values;
}

function placementOf(m: readonly number[]): Placement {
  const [x, y, z, origin] = [0, 4, 8, 12].map((at) => [m[at], m[at + 1], m[at + 2]] as const);
  return { axes: [x, y, z], origin };
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Where the joints put each vertex of a skinned mesh. */
function skinOf(node: Node, primitive: Primitive): ((vertex: number) => Placement) | undefined {
  const skin = node.getSkin();
  const sets = [0, 1].flatMap((set) => {
    const [joints, weights] = ["JOINTS", "WEIGHTS"].map((name) =>
      primitive.getAttribute(`${name}_${set}`),
    );
    return joints && weights
      ? [{ joints: floatsOf(joints, 4), weights: floatsOf(weights, 4) }]
      : [];
  });
  if (!skin || sets.length === 0) return undefined;
  const matrices = skin
    .listJoints()
    .map((joint, i) =>
      product(joint.getWorldMatrix(), skin.getInverseBindMatrices()?.getElement(i, []) ?? IDENTITY),
    );
  return (vertex) => {
    const blend = IDENTITY.map(() => 0);
    for (const { joints, weights } of sets) {
      for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
        if (weights[at])
          matrices[joints[at]].forEach((value, i) => (blend[i] += weights[at] * value));
      }
    }
    // Not every exporter's weights sum to 1. The last entry is their sum.
    return placementOf(blend[15] > 0 ? blend.map((value) => value / blend[15]) : IDENTITY);
  };
}

function* instancesOf(node: Node): Generator<Placement> {
  const world = node.getWorldMatrix();
  const batch = node.getExtension<InstancedMesh>("EXT_mesh_gpu_instancing");
  if (!batch) return yield placementOf(world);
  for (let i = 0; i < batch.listAttributes()[0].getCount(); i++) {
    const part = <Value extends number[]>(name: string, usual: Value): Value =>
      batch.getAttribute(name)?.getElement(i, usual) ?? usual;
    const local = [...IDENTITY] as mat4;
    MathUtils.compose(
      part("TRANSLATION", [0, 0, 0]),
      part("ROTATION", [0, 0, 0, 1]),
      part("SCALE", [1, 1, 1]),
      local,
    );
    yield placementOf(product(world, local));
  }
}

class GltfReader {
  readonly surfaces: Surface[] = [];
  readonly #file: ModelFile;
  readonly #finishes = new Map<Material, Finish>();
  #corners = 0;

  constructor(file: ModelFile) {
    this.#file = file;
  }

  add(node: Node): void {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const surface = this.#surfaceOf(node, primitive);
      if (!surface) continue;
      const skin = skinOf(node, primitive);
      for (const placement of skin ? [skin] : instancesOf(node)) {
        this.#corners += Math.max(surface.indices.length, surface.positions.length / 3);
        if (this.#corners > SHAPE_LIMITS.vertices) {
          throw this.#file.fault(`a model may have at most ${SHAPE_LIMITS.triangles} triangles.`);
        }
        this.surfaces.push(placeSurface(surface, placement));
      }
    }
  }

  #surfaceOf(node: Node, primitive: Primitive): Surface | undefined {
    const positions = morphed(node, primitive, "POSITION");
    if (!positions) return undefined;
    const count = positions.length / 3;
    const indices = trianglesOf(primitive.getIndices()?.getArray(), count, primitive.getMode());
    if (indices.length === 0) return undefined;
    const mesh = `the mesh ${quote(node.getMesh()!.getName() || node.getName())}`;
    const stray = indices.find((index) => index >= count);
    if (stray !== undefined) {
      throw this.#file.fault(
        `index ${stray} of ${mesh} is out of range: it has ${count} vertices.`,
      );
    }
    if (primitive.listAttributes().some((list) => list.getCount() !== count)) {
      throw this.#file.fault(`the attributes of ${mesh} differ in length.`);
    }
    const material = primitive.getMaterial();
    if (material && !this.#finishes.has(material)) this.#finishes.set(material, finishOf(material));
    const texture = leadingTexture(material);
    const uvs = texture && primitive.getAttribute(`TEXCOORD_${texture.getTexCoord()}`);
    const colors = primitive.getAttribute("COLOR_0");
    return {
      positions,
      indices,
      normals: morphed(node, primitive, "NORMAL"),
      uvs: uvs ? transformUvs(floatsOf(uvs, 2), texture) : undefined,
      colors: colors ? floatsOf(colors, 3).map(toFraction) : undefined,
      finish: material ? this.#finishes.get(material) : undefined,
    };
  }
}

export async function readGltf(file: ModelFile): Promise<Surface[]> {
  const reader = new GltfReader(file);
  try {
    const root = (await readDocument(file)).getRoot();
    const scene = root.getDefaultScene() ?? root.listScenes().at(0);
    if (scene) scene.traverse((node) => reader.add(node));
    else for (const node of root.listNodes()) reader.add(node);
  } catch (error) {
    if (error instanceof InputError) throw error;
    // The library trusts its input, and fails on a damaged file with errors of any kind.
    throw file.fault(`it is damaged, or not glTF 2.0 (${(error as Error).message}).`);
  }
  return reader.surfaces;
}
