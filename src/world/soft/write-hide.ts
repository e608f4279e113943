import { triangleOf } from "../../geometry/edges.ts";
import { SoftModelLayout } from "../generated/layout.ts";
import type { SoftModel } from "./model.ts";
import { edgesOfModel } from "./model-edges.ts";
import type { ModelWriter } from "./model-writer.ts";

const Layout = SoftModelLayout.hide;

/** The longest distance between the particles of any pair. */
function longest(pairs: Uint32Array, positions: Float32Array): number {
  let most = 0;
  for (let at = 0; at < pairs.length; at += 2) {
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const apart = positions[3 * pairs[at] + axis] - positions[3 * pairs[at + 1] + axis];
      squared += apart * apart;
    }
    most = Math.max(most, squared);
  }
  return Math.sqrt(most);
}

/** What contact with rigid bodies needs to know. */
export function writeHide(writer: ModelWriter, model: SoftModel): void {
  const { positions, masses, radii, triangles, segments } = model;
  const { count, ends, corners } = edgesOfModel(model);
  const ownEdges = new Int32Array(triangles.length / 3);
  for (let edge = 0; edge < count; edge++)
    ownEdges[triangleOf(corners[2 * edge])] |= 1 << (corners[2 * edge] % 3);
  const { floats } = writer;
  floats[Layout.friction] = model.friction;
  floats[Layout.mass] = masses.reduce((sum, mass) => sum + mass, 0);
  floats[Layout.radius] = radii.reduce((most, radius) => Math.max(most, radius), 0);
  floats[Layout.span] = Math.max(longest(ends, positions), longest(segments, positions));
  writer.attach(Layout.ownEdges, ownEdges);
}
