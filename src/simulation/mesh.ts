import type { Pose } from "../clip/clip.ts";
import type { JointWeights } from "../clip/joint-weights.ts";
import type { Finish } from "../geometry/surface.ts";
import type { ReadonlyQuat, ReadonlyVec3 } from "../math/index.ts";
import type { Look } from "../schema/index.ts";

export type SoftType = "cloth" | "balloon" | "jelly" | "strand";

/** The joints that alone move a mesh, and the mesh as it is while they are in their `binds`. */
export interface Skinning extends JointWeights {
  readonly names: readonly string[];
  readonly binds: readonly Pose[];
  readonly positions: Float32Array;
  readonly normals: Float32Array;
}

/** What stays the same of a deforming mesh. One whose triangles change gets a new description. */
export interface MeshDescription {
  /** Unique among all that a frame shows. */
  readonly name: string;
  readonly look: Look;
  /** Three vertices a triangle, counter-clockwise seen from the front. Both sides are drawn. */
  readonly indices: Uint32Array;
  /** Two numbers a vertex. */
  readonly uvs?: Float32Array | undefined;
  /** Linear red, green and blue for each vertex, in place of the look's colour. */
  readonly colors?: Float32Array | undefined;
  /** A model's own material, in place of the look. */
  readonly finish?: Finish | undefined;
  /** Which kind of soft body it shows, if any. */
  readonly softType?: SoftType | undefined;
  /** After a tear: for each vertex, the one that it was before any. */
  readonly origins?: Uint32Array | undefined;
  /** With it, a bake keeps the joints' poses and not the vertices. */
  readonly skinning?: Skinning | undefined;
  /** Where the mesh's own axes are. Default: the scene's. */
  readonly position?: ReadonlyVec3 | undefined;
  readonly rotation?: ReadonlyQuat | undefined;
  /** False if its vertices never change, so that they are read only once. */
  readonly moves: boolean;
}

/** A mesh at one moment, in its own axes. The arrays keep their identity while the description does. */
export interface DeformingMesh {
  readonly description: MeshDescription;
  /** Three numbers a vertex. */
  readonly positions: Float32Array;
  /** Three numbers a vertex, of unit length. */
  readonly normals: Float32Array;
  /** If it has a `skinning`: where the joints are. */
  readonly joints?: readonly Pose[] | undefined;
}

/** Whether only a record of every vertex keeps its motion. */
export const movesFreely = ({ description }: DeformingMesh): boolean =>
  description.moves && !description.skinning;

export const NO_MESHES: readonly DeformingMesh[] = [];
