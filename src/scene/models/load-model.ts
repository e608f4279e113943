import * as z from "zod/mini";
import type { ReadFile } from "../../formats/paths.ts";
import { convexHull } from "../../geometry/hull.ts";
import { type Mass, massOfMesh } from "../../geometry/inertia.ts";
import {
  joinSurfaces,
  mergeSurfaces,
  placeSurface,
  stretch,
  type Surface,
} from "../../geometry/surface.ts";
import { type PreparedMesh, prepareMesh, type Triangles } from "../../geometry/triangle-mesh.ts";
import {
  InputError,
  type Numbers,
  parse,
  quote,
  shape,
  type Shape,
  type ShapeDefinition,
} from "../../schema/index.ts";
import { Drawing } from "../../schema/shape-drawing.ts";
import { COORDINATE } from "../../schema/shape-limits.ts";
import { findFlatness } from "../../schema/shape-lists.ts";
import { decompose } from "./decompose.ts";
import { modelFile, modelKeys, type ModelSettings } from "./format.ts";

/** What `loadModel()` takes. */
export interface LoadModelOptions {
  /** Gives the bytes of the model and of the files that it names. */
  read: ReadFile;
  /** Metres for each unit of the file: a number, or `[x, y, z]`. Default 1. */
  scale?: number | Numbers;
  /** What it collides as. A dynamic body cannot have a mesh. Default "hull". */
  as?: "mesh" | "hull" | "decomposition";
  /** The most hulls that a decomposition may have. Default 16. */
  hulls?: number;
  /** Whether it keeps its own colours, or takes the body's look. Default true. */
  materials?: boolean;
}

const DEFAULT_HULLS = 16;

export const reader = z.custom<ReadFile>(
  (value) => typeof value === "function",
  "must be a function that gives a file's bytes, such as readFile.",
);

const optionsSchema = z.strictObject({ read: reader, ...modelKeys });

async function collider(
  mesh: Triangles,
  { as = "hull", hulls }: ModelSettings,
): Promise<ShapeDefinition> {
  if (as === "mesh") return { type: "mesh", positions: mesh.positions, indices: mesh.indices };
  const whole = { type: "hull", points: mesh.positions } as const;
  if (findFlatness(whole)) {
    throw new InputError(
      ["file"],
      'the model is flat, so it has no hull. Give it some thickness, or use it "as": "mesh" on a body that is not dynamic.',
    );
  }
  const pieces = as === "hull" ? [] : await decompose(mesh, hulls ?? DEFAULT_HULLS);
  const children = pieces
    .filter((points) => points.length >= 12 && !findFlatness({ points }))
    .map((points) => ({ shape: { type: "hull", points } as const }));
  if (children.length > 0) return { type: "compound", children };
  return { type: "hull", points: convexHull(whole.points).vertices.flat() };
}

/** The hulls of a decomposition overlap and bulge, so a closed model is the better measure. */
function enclosedMass({ positions, indices, opposites }: PreparedMesh): Mass | undefined {
  if (opposites.includes(-1)) return undefined;
  const mass = massOfMesh(positions, indices);
  return mass.volume > 0 && mass.gyration.every((moment) => moment > 0) ? mass : undefined;
}

/** `loadModel`, with its arguments checked. */
export async function makeModelShape(
  file: string,
  settings: ModelSettings,
  read: ReadFile,
): Promise<Shape> {
  if (settings.hulls !== undefined && settings.as !== "decomposition") {
    throw new InputError(["hulls"], 'only a decomposition has several. Add "as": "decomposition".');
  }
  const { readModel } = await import("../../formats/models/read-model.ts");
  const dress = ({ positions, indices, normals, ...own }: Surface): Surface =>
    placeSurface(
      { positions, indices, normals, ...(settings.materials && own) },
      stretch(settings.scale ?? [1, 1, 1]),
    );
  const surfaces = mergeSurfaces((await readModel(file, read)).map(dress));

  const { positions, indices } = joinSurfaces(surfaces);
  const stray = positions.find((value) => !(Math.abs(value) <= COORDINATE.max));
  if (stray !== undefined) {
    const limit = `they must be within ${COORDINATE.max} m. If its unit is not the metre, give a "scale".`;
    throw new InputError(["file"], `${quote(file)} has a coordinate of ${stray}, and ${limit}`);
  }
  const mesh = prepareMesh(positions, indices);
  if (mesh.indices.length === 0) {
    throw new InputError(
      ["file"],
      `every triangle of ${quote(file)} is degenerate, or too small at this scale.`,
    );
  }
  const made = await collider(mesh, settings);
  const mass = made.type === "compound" ? enclosedMass(mesh) : undefined;
  return parse(shape, { ...made, drawing: new Drawing(surfaces, mass) });
}

/**
 * A shape from an OBJ or glTF file. A body that has it is drawn as the model in a bake.
 *
 * @example
 * world.addBody({ shape: await loadModel("mug.glb", { read: readFile, as: "decomposition" }) });
 */
export async function loadModel(file: string, options: LoadModelOptions): Promise<Shape> {
  const { read, ...settings } = parse(optionsSchema, options ?? {});
  return makeModelShape(parse(modelFile, file, ["file"]), settings, read);
}
