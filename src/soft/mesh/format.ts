import * as z from "zod/mini";
import { Refusal } from "../../schema/field.ts";
import { optional, required } from "../../schema/help.ts";
import { findBadIndex, listOf, pointList, rule, triangleList } from "../../schema/shape-lists.ts";
import { SOFT_LIMITS } from "../limits.ts";

/** A mesh as it was given, in the body's own axes. */
export interface MeshData {
  readonly positions: Readonly<Float64Array>;
  readonly indices?: Readonly<Uint32Array> | undefined;
  readonly uvs?: Readonly<Float64Array> | undefined;
}

function findMismatch({ positions, indices, uvs }: MeshData): Refusal | undefined {
  const count = positions.length / 3;
  if (uvs && uvs.length !== 2 * count) {
    return new Refusal(`has ${uvs.length / 2} pairs, but there are ${count} vertices.`, ["uvs"]);
  }
  if (indices) return findBadIndex(indices, count);
  if (count % 3 === 0) return undefined;
  const reason = `is missing, and ${count} vertices do not make whole triangles by themselves.`;
  return new Refusal(reason, ["indices"]);
}

const uvList = listOf(Float64Array, {
  items: "pairs",
  group: 2,
  least: 3,
  most: SOFT_LIMITS.vertices,
  range: { min: -1e6, max: 1e6 },
});

export const softMesh = z
  .strictObject({
    positions: required(
      pointList("vertices", 3, SOFT_LIMITS.vertices),
      "A flat list: x, y, z, x, y, z and so on, in metres.",
    ),
    indices: optional(
      triangleList(SOFT_LIMITS.triangles),
      "Three vertices for each triangle, counted from 0. Default: each three in turn.",
    ),
    uvs: optional(uvList, "A flat list: u and v for each vertex."),
  })
  .check(rule(findMismatch));
