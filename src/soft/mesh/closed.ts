import { InputError } from "../../schema/index.ts";
import { areaOf } from "../cloth/survey.ts";
import type { MeshData } from "./format.ts";
import { findInward } from "./outward.ts";
import { describeEdge, turnOver, type WeldedMesh, weldMesh } from "./weld.ts";

/** Of volume over area to the power 3/2. A sphere has 0.094, and a sheet of paper 0.0001. */
const LEAST_PLUMPNESS = 1e-6;

export interface ClosedMesh extends WeldedMesh {
  /** In m³. */
  readonly volume: number;
}

function refuseOpenings(mesh: WeldedMesh): void {
  const { corners } = mesh.edges;
  const border = corners.indexOf(-1);
  if (border >= 0) {
    const count = corners.filter((corner) => corner < 0).length;
    const reason = `is open, so it holds no volume: ${count} edges have a triangle on one side only, such as ${describeEdge(mesh, corners[border - 1])}. Close its holes, or make it cloth.`;
    throw new InputError(["mesh"], reason);
  }
  for (let at = 0; at < corners.length; at += 2) {
    if (mesh.triangles[corners[at]] !== mesh.triangles[corners[at + 1]]) continue;
    const reason = `has no inside: its two sides run into each other at ${describeEdge(mesh, corners[at])}.`;
    throw new InputError(["mesh"], reason);
  }
}

/** A welded mesh that has no holes, facing outward. Faults are under `mesh`. */
export function closedMesh(given: MeshData): ClosedMesh {
  const mesh = weldMesh(given);
  refuseOpenings(mesh);
  const { inward, volume } = findInward(mesh);
  const area = areaOf(mesh);
  if (volume < LEAST_PLUMPNESS * area * Math.sqrt(area)) {
    throw new InputError(["mesh"], "is flat, so it holds no volume.");
  }
  return { ...turnOver(mesh, inward), volume };
}
