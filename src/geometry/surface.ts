import { vec3, type ReadonlyVec3, type Vec3 } from "../math/index.ts";
import { pointAt } from "./points.ts";

/** Red, green and blue in linear light, from 0 to 1. */
export type LinearColor = readonly [red: number, green: number, blue: number];

/** An image, as its file holds it. */
export interface Texture {
  /** A PNG or JPEG file. */
  readonly image: Uint8Array;
  readonly mimeType: string;
  /** As glTF numbers them, across and down. Default: repeat. */
  readonly wrap?: readonly [number, number];
}

/** A model's own material, in the terms of glTF. */
export interface Finish {
  readonly name: string;
  readonly color: LinearColor;
  readonly opacity: number;
  readonly alphaMode: "OPAQUE" | "MASK" | "BLEND";
  readonly roughness: number;
  readonly metalness: number;
  readonly emission: LinearColor;
  readonly doubleSided: boolean;
  readonly textures: { readonly [Slot in "color" | "metalRoughness" | "emission"]?: Texture };
}

/** Triangles to draw, anticlockwise seen from outside. */
export interface Surface {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** Without them, each triangle is shaded flat. */
  readonly normals?: Float32Array | undefined;
  /** Two numbers a vertex, from an image's top left. */
  readonly uvs?: Float32Array | undefined;
  /** Three numbers a vertex, in linear light. */
  readonly colors?: Float32Array | undefined;
  /** Without one, it takes its body's look. */
  readonly finish?: Finish | undefined;
}

/** An affine map: where the unit vectors along X, Y and Z go, and then a shift. */
export interface Placement {
  readonly axes: readonly ReadonlyVec3[];
  readonly origin: ReadonlyVec3;
}

export function stretch([x, y, z]: ReadonlyVec3): Placement {
  return {
    axes: [vec3.scale(vec3.X, x), vec3.scale(vec3.Y, y), vec3.scale(vec3.Z, z)],
    origin: vec3.ZERO,
  };
}

function apply({ axes: [x, y, z], origin }: Placement, point: ReadonlyVec3): Vec3 {
  return vec3.addScaled(
    vec3.addScaled(vec3.addScaled(origin, x, point[0]), y, point[1]),
    z,
    point[2],
  );
}

function isMirror({ axes: [x, y, z] }: Placement): boolean {
  return vec3.dot(vec3.cross(x, y), z) < 0;
}

/** The map that keeps normals square to the surface: the cofactors. */
function forNormals(placement: Placement): Placement {
  const [x, y, z] = placement.axes;
  const axes = [vec3.cross(y, z), vec3.cross(z, x), vec3.cross(x, y)];
  return {
    axes: axes.map((axis) => vec3.scale(axis, isMirror(placement) ? -1 : 1)),
    origin: vec3.ZERO,
  };
}

/** The surface moved, by one placement or by one for each vertex. A mirror image still faces out. */
export function placeSurface(
  surface: Surface,
  by: Placement | ((vertex: number) => Placement),
): Surface {
  const placementOf = typeof by === "function" ? by : () => by;
  const turn = typeof by === "function" ? undefined : forNormals(by);
  const positions = new Float32Array(surface.positions.length);
  const normals = surface.normals?.slice();
  for (let i = 0; 3 * i < positions.length; i++) {
    const placement = placementOf(i);
    positions.set(apply(placement, pointAt(surface.positions, i)), 3 * i);
    if (!normals) continue;
    const normal = apply(turn ?? forNormals(placement), pointAt(normals, i));
    normals.set(vec3.normalize(normal, vec3.Y), 3 * i);
  }
  const indices = isMirror(placementOf(0)) ? surface.indices.slice().reverse() : surface.indices;
  return { ...surface, positions, normals, indices };
}

/** Surfaces as one. It has the first one's finish, and those lists that they all have. */
export function joinSurfaces(surfaces: readonly Surface[]): Surface {
  if (surfaces.length === 1) return surfaces[0];
  const join = (key: "positions" | "normals" | "uvs" | "colors"): Float32Array | undefined => {
    if (!surfaces.every((surface) => surface[key])) return undefined;
    const all = new Float32Array(surfaces.reduce((sum, surface) => sum + surface[key]!.length, 0));
    let at = 0;
    for (const surface of surfaces) {
      all.set(surface[key]!, at);
      at += surface[key]!.length;
    }
    return all;
  };
  const indices = new Uint32Array(surfaces.reduce((sum, { indices }) => sum + indices.length, 0));
  let [at, first] = [0, 0];
  for (const surface of surfaces) {
    for (const index of surface.indices) indices[at++] = first + index;
    first += surface.positions.length / 3;
  }
  return {
    positions: join("positions")!,
    indices,
    normals: join("normals"),
    uvs: join("uvs"),
    colors: join("colors"),
    finish: surfaces[0].finish,
  };
}

/** The fewest surfaces that are drawn the same. */
export function mergeSurfaces(surfaces: readonly Surface[]): Surface[] {
  const groups = new Map<Finish | undefined, Surface[][]>();
  for (const surface of surfaces) {
    const byLists = groups.get(surface.finish) ?? [];
    const lists = (surface.normals ? 1 : 0) + (surface.uvs ? 2 : 0) + (surface.colors ? 4 : 0);
    (byLists[lists] ??= []).push(surface);
    groups.set(surface.finish, byLists);
  }
  return [...groups.values()].flat().map(joinSurfaces);
}
