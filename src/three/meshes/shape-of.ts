import {
  BackSide,
  DoubleSide,
  type InstancedMesh,
  Matrix4,
  type Mesh,
  type Object3D,
  Quaternion,
  Vector3,
} from "three";
import { type BodyType, InputError, quote, type ShapeDefinition } from "../../schema/index.ts";
import { facing, fitPrimitive, fitRectangle, type PlacedShape } from "./primitive.ts";
import { measure, type Surface, surfaceOf } from "./surface.ts";

/** What a flat mesh that moves is given, behind its face, in metres. */
const SHEET_THICKNESS = 0.002;
/** Less than this share of the size is the rounding of a file's floats. */
const ROUNDING = 1e-5;

export interface ShapeRequest {
  readonly type: BodyType;
  readonly as: "auto" | "hull" | "mesh";
}

/** A mesh, and the matrix from its geometry to its body's axes. */
export interface Piece {
  readonly mesh: Mesh;
  readonly matrix: Matrix4;
}

export const isInstanced = (object: Object3D): object is InstancedMesh =>
  "isInstancedMesh" in object;
export const labelOf = ({ name, type }: Object3D): string => (name ? quote(name) : `the ${type}`);

/** The visible meshes in and under an object, in the axes that `fromWorld` leads to. */
export function piecesOf(
  object: Object3D,
  fromWorld: Matrix4,
  isTaken: (object: Object3D) => boolean,
): Piece[] {
  const children = object.children.filter((child) => child.visible && !isTaken(child));
  const below = children.flatMap((child) => piecesOf(child, fromWorld, isTaken));
  if (!("isMesh" in object)) return below;
  const matrix = fromWorld.clone().multiply(object.matrixWorld);
  if (!isInstanced(object)) return [{ mesh: object as Mesh, matrix }, ...below];
  const instances = Array.from({ length: object.count }, (_, i) => {
    const own = new Matrix4().fromArray(object.instanceMatrix.array, 16 * i);
    return { mesh: object, matrix: own.premultiply(matrix) };
  });
  return [...instances, ...below];
}

const unplaced = (shape: PlacedShape["shape"]): PlacedShape => ({
  shape,
  position: new Vector3(),
  rotation: new Quaternion(),
});

const listOf = (points: readonly Vector3[]): number[] => points.flatMap(({ x, y, z }) => [x, y, z]);

/** It stops bodies from the sides that are drawn. */
function meshOf({ points, indices }: Surface, { material }: Mesh): PlacedShape {
  const sides = [material].flat().map(({ side }) => side);
  const front = sides.every((side) => side === BackSide) ? [] : indices;
  const hasBack = sides.includes(BackSide) || sides.includes(DoubleSide);
  const back = hasBack ? [...indices].reverse() : [];
  return unplaced({ type: "mesh", positions: listOf(points), indices: [...front, ...back] });
}

function shapeOfPiece(
  { mesh, matrix }: Piece,
  { type, as }: ShapeRequest,
  isAlone: boolean,
): PlacedShape | undefined {
  const surface = surfaceOf(mesh, matrix);
  const { points } = surface;
  if (points.some((point) => !Number.isFinite(point.lengthSq()))) {
    throw new InputError([], `${labelOf(mesh)} has a vertex that is not a number.`);
  }
  const measures = measure(surface);
  if (!(measures.area > 0)) return undefined;
  // A room or a sky is drawn from inside, and is no solid.
  const isRoom =
    type !== "dynamic" && [mesh.material].flat().every(({ side }) => side === BackSide);
  if (as === "mesh" || (as === "auto" && isRoom)) return meshOf(surface, mesh);
  const { center, reach } = measures;
  const normal = facing(measures.normals);
  const level = normal.dot(center);
  const isFlat = points.every((point) => Math.abs(normal.dot(point) - level) < ROUNDING * reach);
  const rectangle = as === "auto" && isFlat && fitRectangle(surface, measures);
  if (rectangle && type === "static" && isAlone) {
    return { ...rectangle, shape: { type: "plane", size: [rectangle.size.x, rectangle.size.z] } };
  }
  const primitive = as === "auto" && !isFlat && fitPrimitive(surface, measures);
  if (primitive) return primitive;
  if (as === "auto" && type === "static") return meshOf(surface, mesh);
  if (rectangle) {
    const { size, position, rotation } = rectangle;
    position.addScaledVector(normal, -SHEET_THICKNESS / 2);
    return { shape: { type: "box", size: [size.x, SHEET_THICKNESS, size.z] }, position, rotation };
  }
  const back = isFlat
    ? points.map((at) => at.clone().addScaledVector(normal, -SHEET_THICKNESS))
    : [];
  return unplaced({ type: "hull", points: listOf([...points, ...back]) });
}

function isCentered({ position, rotation }: PlacedShape): boolean {
  return position.length() < ROUNDING && Math.hypot(rotation.x, rotation.y, rotation.z) < ROUNDING;
}

/** The shape of some meshes. A plane cannot be placed within a body, so it comes with an `offset`. */
export function shapeOf(
  object: Object3D,
  pieces: readonly Piece[],
  request: ShapeRequest,
): { shape: ShapeDefinition; offset?: PlacedShape } {
  const parts = pieces.flatMap((piece) => shapeOfPiece(piece, request, pieces.length === 1) ?? []);
  if (parts.length === 0) {
    const reason = `${labelOf(object)} has no visible triangles to take a shape from. Give a "shape".`;
    throw new InputError([], reason);
  }
  const [first] = parts;
  if (first.shape.type === "plane") return { shape: first.shape, offset: first };
  if (parts.length === 1 && isCentered(first)) return { shape: first.shape };
  const children = parts.map(({ shape, position, rotation }) => ({
    shape,
    position: position.toArray(),
    rotation: rotation.toArray(),
  }));
  return { shape: { type: "compound", children } };
}
