import type { HP_ShapeId, Result } from "@babylonjs/havok";
import type { Shape } from "../../scene.ts";
import { IDENTITY, ZERO, type Vec3 } from "../../vectors.ts";
import { leaves, type FullBody } from "../defaults.ts";
import { H, value } from "./library.ts";

/** Calls `use` with the address of a copy of `array` in Havok's memory. */
function inHeap<T>(array: Float32Array | Int32Array, use: (address: number) => T): T {
  const address = H._malloc(array.byteLength);
  H.HEAPU8.set(new Uint8Array(array.buffer), address);
  const result = use(address);
  H._free(address);
  return result;
}

const ends = (height: number): [Vec3, Vec3] => [
  [0, -height / 2, 0],
  [0, height / 2, 0],
];

function createGeometry(shape: Shape): [Result, HP_ShapeId] {
  switch (shape.type) {
    case "sphere":
      return H.HP_Shape_CreateSphere(ZERO, shape.radius);
    case "box":
      return H.HP_Shape_CreateBox(ZERO, IDENTITY, shape.size);
    case "capsule":
      return H.HP_Shape_CreateCapsule(...ends(shape.height), shape.radius);
    case "cylinder":
      return H.HP_Shape_CreateCylinder(...ends(shape.height), shape.radius);
    case "hull":
      return inHeap(Float32Array.from(shape.points), (points) =>
        H.HP_Shape_CreateConvexHull(points, shape.points.length / 3),
      );
    case "mesh":
      return inHeap(Float32Array.from(shape.positions), (positions) =>
        inHeap(Int32Array.from(shape.indices), (indices) =>
          H.HP_Shape_CreateMesh(
            positions,
            shape.positions.length / 3,
            indices,
            shape.indices.length / 3,
          ),
        ),
      );
    case "compound":
      return H.HP_Shape_CreateContainer();
  }
}

export function createShape(shape: Shape, body: FullBody): HP_ShapeId {
  const id = value(createGeometry(shape));
  H.HP_Shape_SetDensity(id, body.density);
  H.HP_Shape_SetMaterial(id, [
    body.friction,
    body.friction,
    body.restitution,
    H.MaterialCombine.GEOMETRIC_MEAN,
    H.MaterialCombine.MAXIMUM,
  ]);
  if (shape.type === "compound") {
    for (const leaf of leaves(shape)) {
      const child = createShape(leaf.shape, body);
      H.HP_Shape_AddChild(id, child, [leaf.position, leaf.rotation, [1, 1, 1]]);
      H.HP_Shape_Release(child);
    }
  }
  return id;
}
