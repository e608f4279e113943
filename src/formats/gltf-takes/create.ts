// A take of any origin as a new glTF, in metres and with Y up.

import type { GLTF } from "@gltf-transform/core";
import type { ClipNode, Pose } from "../../clip/clip.ts";
import { carriersOf, jointWeights } from "../../clip/joint-weights.ts";
import { quatAt, vec3At } from "../../clip/packed.ts";
import type { Skin, Take, UpAxis } from "../../clip/take.ts";
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from "../../math/index.ts";
import type { AnimationTarget } from "../animation-codec.ts";
import type { GltfParts } from "../gltf-animation.ts";
import { Binary, boundedData, type Data, dataOf, floatData, timeData } from "./binary.ts";
import { PARTS } from "./channels.ts";
import { dot4 } from "./curve.ts";
import { inverse, restMatrices } from "./matrix.ts";

const [UNSIGNED_SHORT, UNSIGNED_INT] = [5123, 5125];
const [VERTICES, INDICES] = [34962, 34963];

const TURNS: Record<UpAxis, ReadonlyQuat> = {
  x: [0, 0, Math.SQRT1_2, Math.SQRT1_2],
  y: quat.IDENTITY,
  z: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2],
  "-x": [0, 0, -Math.SQRT1_2, Math.SQRT1_2],
  "-y": [1, 0, 0, 0],
  "-z": [Math.SQRT1_2, 0, 0, Math.SQRT1_2],
};

/** Every length is scaled, so that no node needs a scale of its own; only the roots are turned. */
function converted(node: ClipNode, { metersPerUnit, up }: AnimationTarget): ClipNode {
  const turn = node.parent === undefined ? TURNS[up] : quat.IDENTITY;
  const move = (position: ReadonlyVec3) => quat.rotate(turn, vec3.scale(position, metersPerUnit));
  const rotate = (rotation: ReadonlyQuat) => quat.normalize(quat.multiply(turn, rotation));
  const tracks = { ...node.tracks };
  if (tracks.position) {
    const values = tracks.position.values.slice();
    for (let at = 0; at < values.length; at += 3) values.set(move(vec3At(values, at)), at);
    tracks.position = { ...tracks.position, values };
  }
  if (tracks.rotation) {
    const values = tracks.rotation.values.slice();
    for (let at = 0; at < values.length; at += 4) {
      values.set(rotate(quatAt(values, at)), at);
      // Some players blend the four numbers as they stand.
      if (at > 0 && dot4(values, at, values, at - 4) < 0)
        for (let k = at; k < at + 4; k++) values[k] = -values[k];
    }
    tracks.rotation = { ...tracks.rotation, values };
  }
  const { position, rotation, scale } = node.rest;
  return { ...node, rest: { position: move(position), rotation: rotate(rotation), scale }, tracks };
}

class Builder {
  readonly binary = new Binary();
  readonly accessors: object[] = [];
  readonly bufferViews: object[] = [];

  add({ bytes, accessor }: Data, target?: number): number {
    const bufferView = this.bufferViews.push({ buffer: 0, ...this.binary.add(bytes), target }) - 1;
    return this.accessors.push({ bufferView, ...accessor }) - 1;
  }

  animation({ name, frameCount, clip, bones }: Take, nodes: readonly ClipNode[]) {
    const input = this.add(
      timeData(new Float64Array(frameCount).map((_, frame) => frame / clip.fps)),
    );
    const keyed = nodes.flatMap(({ tracks }, node) =>
      [...PARTS].flatMap(([path, part]) =>
        tracks[part] ? [{ node, path, values: tracks[part].values }] : [],
      ),
    );
    if (keyed.length === 0) {
      // An animation needs a channel, if only to have a length.
      const node = bones[0] ?? 0;
      const values = new Float64Array(3 * frameCount).map(
        (_, i) => nodes[node].rest.position[i % 3],
      );
      keyed.push({ node, path: "translation", values });
    }
    return {
      name,
      channels: keyed.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
      samplers: keyed.map(({ path, values }) => ({
        input,
        output: this.add(floatData(values, path === "rotation" ? "VEC4" : "VEC3")),
      })),
    };
  }

  mesh(skin: Skin, joints: readonly number[], { metersPerUnit, up }: AnimationTarget) {
    const positions = Float64Array.from(skin.positions);
    for (let at = 0; at < positions.length; at += 3) {
      positions.set(quat.rotate(TURNS[up], vec3.scale(vec3At(positions, at), metersPerUnit)), at);
    }
    const { slots, weights } = jointWeights(skin, joints);
    const attributes = {
      POSITION: this.add(boundedData(positions, "VEC3"), VERTICES),
      JOINTS_0: this.add(dataOf(slots, "VEC4", UNSIGNED_SHORT), VERTICES),
      WEIGHTS_0: this.add(floatData(weights, "VEC4"), VERTICES),
    };
    const indices = this.add(dataOf(skin.indices, "SCALAR", UNSIGNED_INT), INDICES);
    return { primitives: [{ attributes, indices, material: 0 }] };
  }
}

function transformOf({ position, rotation, scale }: Pose): GLTF.INode {
  return { translation: [...position], rotation: [...rotation], scale: [...scale] };
}

export async function createFile(take: Take, target: AnimationTarget): Promise<GltfParts> {
  const nodes = take.clip.nodes.map((node) => converted(node, target));
  const written = nodes.map(({ name, rest }): GLTF.INode => ({
    name: name || undefined,
    ...transformOf(rest),
  }));
  let roots: number[] = [];
  nodes.forEach(({ parent }, node) =>
    (parent === undefined ? roots : (written[parent].children ??= [])).push(node),
  );
  // A skin's joints need a common root, which is also what importers make their armature of.
  const isBone = new Set(take.bones);
  if (roots.length > 1 || isBone.has(roots[0]))
    roots = [written.push({ name: "Armature", children: roots }) - 1];

  const given = await take.skin?.();
  const skin = given?.indices.length ? given : undefined;
  const joints = [...new Set([...take.bones, ...(skin ? carriersOf(skin) : [])])];
  const matrices = restMatrices(nodes);
  const builder = new Builder();
  const inverseBindMatrices = builder.add(
    floatData(
      joints.flatMap((node) => inverse(matrices[node])),
      "MAT4",
    ),
  );
  if (skin) roots.push(written.push({ name: "Body", mesh: 0, skin: 0 }) - 1);
  const json = {
    asset: { version: "2.0", generator: "Aplomb" },
    scene: 0,
    scenes: [{ nodes: roots }],
    nodes: written,
    skins: [{ joints, inverseBindMatrices }],
    meshes: skin && [builder.mesh(skin, joints, target)],
    materials: skin && [
      {
        pbrMetallicRoughness: {
          baseColorFactor: [0.6, 0.6, 0.6, 1],
          metallicFactor: 0,
          roughnessFactor: 0.7,
        },
      },
    ],
    animations: [builder.animation(take, nodes)],
    accessors: builder.accessors,
    bufferViews: builder.bufferViews,
  };
  return {
    json: json as GLTF.IGLTF,
    byteLength: builder.binary.byteLength,
    binary: builder.binary.pieces,
  };
}
