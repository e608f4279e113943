import { type Edges, edgesOf } from "../../geometry/edges.ts";
import type { SoftModel } from "./model.ts";

const known = new WeakMap<Uint32Array, Edges>();

/** They are kept for a sheet that can tear, which needs them again each time that it does. */
export function edgesOfModel({
  triangles,
  tearStrains,
}: Pick<SoftModel, "triangles" | "tearStrains">): Edges {
  const edges = known.get(triangles) ?? edgesOf(triangles);
  if (tearStrains) known.set(triangles, edges);
  return edges;
}
