import type { Lowered } from "../lowered.ts";
import { type WeldedMesh, weldMesh } from "../mesh/weld.ts";
import { fabricOf } from "./fabrics.ts";
import type { ClothSettings } from "./format.ts";
import { gridMesh } from "./grid.ts";
import { sheetOf, shownOf, tearStrainsOf } from "./sheet.ts";
import { areaOf } from "./survey.ts";

const USUAL_SEGMENTS = 32;
/** In cell widths: thin enough to look like cloth, and thick enough to keep folds apart. */
const USUAL_THICKNESS = 0.25;
const MOST_USUAL_THICKNESS = 0.01;
const USUAL_DAMPING = 1;

function meshOf({ mesh, size = [1, 1], segments, plane = "xy" }: ClothSettings): WeldedMesh {
  if (mesh) return weldMesh(mesh);
  const cellsIn = (side: number): number =>
    Math.max(1, Math.round((USUAL_SEGMENTS * side) / Math.max(...size)));
  return gridMesh(size, segments ?? [cellsIn(size[0]), cellsIn(size[1])], plane);
}

export function lowerCloth(cloth: ClothSettings): Lowered {
  const mesh = meshOf(cloth);
  const area = areaOf(mesh);
  const fabric = fabricOf(cloth, "cotton", area);
  const sheet = sheetOf(mesh, fabric);
  const cell = Math.sqrt((6 * area) / mesh.triangles.length);
  const thickness = cloth.thickness ?? Math.min(USUAL_THICKNESS * cell, MOST_USUAL_THICKNESS);
  const isMeantToStretch =
    cloth.material === "rubber" || cloth.stretch !== undefined || cloth.tear !== undefined;
  return {
    look: fabric.look,
    model: {
      ...sheet,
      radii: new Float32Array(sheet.masses.length).fill(thickness / 2),
      friction: cloth.friction ?? fabric.friction,
      segments: new Uint32Array(),
      damping: cloth.damping ?? USUAL_DAMPING,
      hasTethers: cloth.tethers ?? !isMeantToStretch,
      tearStrains: cloth.tear === undefined ? undefined : tearStrainsOf(mesh, cloth.tear),
      shown: shownOf(mesh),
    },
  };
}
