// The triangles that a skeleton carries, skinned or fixed to one bone, in the rest pose.

import type { Skin } from "../../clip/take.ts";
import type { Path } from "../../schema/input-error.ts";
import { SHAPE_LIMITS } from "../../schema/shape-limits.ts";
import { trianglesOf } from "../models/triangles.ts";
import { type AccessorType, dequantize, readAccessor, WIDTHS } from "./accessors.ts";
import type { Asset } from "./asset.ts";
import { bind, joined, type Joint, type Pull } from "./bind.ts";
import type { Hierarchy } from "./hierarchy.ts";
import type { Item } from "./json.ts";
import { product, restMatrices } from "./matrix.ts";

type Primitive = Item<"meshes">["primitives"][number];

interface Geometry {
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
  /** In sets of four for each vertex. */
  readonly influences: { joints: Float64Array; weights: Float64Array }[];
}

async function readGeometry(asset: Asset, primitive: Primitive, path: Path): Promise<Geometry> {
  const { attributes, indices, mode, extensions } = primitive;
  const packing = extensions?.KHR_draco_mesh_compression;
  const unpack = async ({ bufferView, attributes }: NonNullable<typeof packing>) => {
    const bytes = await asset.view(bufferView, [...path, "extensions"]);
    const { unpackDraco } = await import("../models/draco.ts");
    return unpackDraco(bytes, attributes).catch((error: Error) => {
      throw asset.fault(path, `its Draco data cannot be decoded (${error.message}).`);
    });
  };
  const draco = packing && (await unpack(packing));
  const attribute = async (name: string, type: AccessorType, count?: number) => {
    const place = [...path, "attributes", name];
    const unpacked = draco?.attributes.get(name);
    const numbers = unpacked
      ? dequantize(Float64Array.from(unpacked), asset.item("accessors", attributes[name], place))
      : await readAccessor(asset, attributes[name], type, place);
    if (count !== undefined && numbers.length !== count * WIDTHS[type]) {
      throw asset.fault(place, `it needs an element for each of the ${count} vertices.`);
    }
    if (!numbers.every(Number.isFinite)) throw asset.fault(place, "it holds NaN or an infinity.");
    return numbers;
  };

  const positions = await attribute("POSITION", "VEC3");
  const count = positions.length / 3;
  const influences: Geometry["influences"] = [];
  for (let set = 0; `JOINTS_${set}` in attributes && `WEIGHTS_${set}` in attributes; set++) {
    influences.push({
      joints: await attribute(`JOINTS_${set}`, "VEC4", count),
      weights: await attribute(`WEIGHTS_${set}`, "VEC4", count),
    });
  }
  const place = [...path, "indices"];
  const order =
    draco?.indices ??
    (indices === undefined ? undefined : await readAccessor(asset, indices, "SCALAR", place));
  const triangles = trianglesOf(order, count, draco ? undefined : mode);
  const stray = triangles.find((index) => index >= count);
  if (stray !== undefined)
    throw asset.fault(place, `index ${stray} is out of range: there are ${count} vertices.`);
  return { positions, indices: triangles, influences };
}

/** @param refuse Is called with a joint that the skin does not have. */
function bindGeometry(
  { positions, indices, influences }: Geometry,
  joints: readonly Joint[],
  refuse: (joint: number) => never,
): Skin {
  const pullsOf = (vertex: number): Pull[] => {
    const pulls: Pull[] = [];
    for (const set of influences) {
      for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
        if (set.weights[at] <= 0) continue;
        const { node, matrix } = joints[set.joints[at]] ?? refuse(set.joints[at]);
        pulls.push({ node, matrix, weight: set.weights[at] });
      }
    }
    return pulls;
  };
  return bind(positions, indices, pullsOf, joints[0]);
}

export async function readSkin(
  asset: Asset,
  { nodes, toFile, fromFile }: Hierarchy,
  bones: readonly number[],
): Promise<Skin> {
  const matrices = restMatrices(nodes);
  const jointsOf = async (skin: number, path: Path): Promise<Joint[]> => {
    const { joints, inverseBindMatrices } = asset.item("skins", skin, path);
    const place = ["skins", skin, "inverseBindMatrices"];
    const binds =
      inverseBindMatrices === undefined
        ? undefined
        : await readAccessor(asset, inverseBindMatrices, "MAT4", place);
    if (binds && (binds.length < 16 * joints.length || !binds.every(Number.isFinite))) {
      throw asset.fault(place, `it needs a finite matrix for each of the ${joints.length} joints.`);
    }
    return joints.map((joint, i) => {
      const node = fromFile[joint];
      return {
        node,
        matrix: binds
          ? product(matrices[node], [...binds.subarray(16 * i, 16 * i + 16)])
          : matrices[node],
      };
    });
  };

  const isBone = new Set(bones);
  const carriers: (number | undefined)[] = [];
  const parts: Skin[] = [];
  let size = 0;
  for (const [node, { parent }] of nodes.entries()) {
    const carrier = (carriers[node] = isBone.has(node) ? node : carriers[parent ?? -1]);
    const path = ["nodes", toFile[node]];
    const { mesh, skin } = asset.json.nodes![toFile[node]];
    if (mesh === undefined || (skin === undefined && carrier === undefined)) continue;
    const skinned = skin === undefined ? [] : await jointsOf(skin, [...path, "skin"]);
    const rigid = carrier === undefined ? [] : [{ node: carrier, matrix: matrices[node] }];
    for (const [index, primitive] of asset
      .item("meshes", mesh, [...path, "mesh"])
      .primitives.entries()) {
      if (!("POSITION" in primitive.attributes)) continue;
      const place = ["meshes", mesh, "primitives", index];
      const geometry = await readGeometry(asset, primitive, place);
      size += Math.max(geometry.indices.length, geometry.positions.length / 3);
      if (size > SHAPE_LIMITS.vertices)
        throw asset.fault(
          place,
          `a character may have at most ${SHAPE_LIMITS.triangles} triangles.`,
        );
      const influences = skinned.length > 0 ? geometry.influences : [];
      const joints = influences.length > 0 ? skinned : rigid;
      if (joints.length === 0 || geometry.indices.length === 0) continue;
      const refuse = (joint: number): never => {
        throw asset.fault(
          place,
          `joint ${joint} is out of range: skins[${skin}] has ${joints.length}.`,
        );
      };
      parts.push(bindGeometry({ ...geometry, influences }, joints, refuse));
    }
  }
  return joined(parts);
}
