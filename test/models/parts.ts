import { encodeGlb } from "../../src/formats/index.ts";
import { areaNormal, pointAt } from "../../src/geometry/points.ts";
import { vec3 } from "../../src/math/index.ts";
import { loadModel } from "../../src/scene/index.ts";
import { openGlb } from "../bake/gltf-file.ts";
import { bytesOf } from "../bake/scripted.ts";

/** An L of three unit cubes. Its ends are concave faces, listed from a corner that cannot fan. */
export const ELL = `v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0
v 2 0 1\nv 2 1 1\nv 1 1 1\nv 1 2 1\nv 0 2 1\nv 0 0 1
f 1 6 5 4 3 2\nf 7 8 9 10 11 12
f 1 2 8 7\nf 2 3 9 8\nf 3 4 10 9\nf 4 5 11 10\nf 5 6 12 11\nf 6 1 7 12
`;

/** One grey pixel. */
export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==",
  "base64",
);

export const readerOf = (files) => async (path) => {
  if (path in files) return Buffer.from(files[path]);
  throw new Error("no such file");
};

/** Loads the first of `files`. */
export const load = (files, options = {}) =>
  loadModel(Object.keys(files)[0], { read: readerOf(files), as: "mesh", ...options });

export function measureMesh({ positions, indices }) {
  let [volume, area] = [0, 0];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => pointAt(positions, indices[at + k]));
    volume += vec3.dot(a, areaNormal(a, b, c)) / 6;
    area += vec3.length(areaNormal(a, b, c)) / 2;
  }
  return { volume, area };
}

export const measurePrimitive = (primitive) =>
  measureMesh({
    positions: primitive.getAttribute("POSITION").getArray(),
    indices: primitive.getIndices().getArray(),
  });

/** What a valid .glb draws for a red body of this shape. */
export async function primitivesOf(shape) {
  const rest = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
  const appearance = { shape, look: { color: "#ff0000", roughness: 1, metalness: 0 } };
  const nodes = [{ name: "body", rest, tracks: {}, appearance }];
  const glb = await openGlb(await bytesOf(encodeGlb({ duration: 0, fps: 1, nodes })));
  return glb.node("body").getMesh().listPrimitives();
}
