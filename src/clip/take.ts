import type { Clip } from "./clip.ts";

/** The axis of a file that points up. */
export type UpAxis = "x" | "y" | "z" | "-x" | "-y" | "-z";

/** One animation of a character, as its file has it. */
export interface Take {
  readonly name: string;
  /**
   * Every node of the file, in the file's own unit and axes. Frame `i` is at `i / clip.fps`, and
   * each track has a key on every frame. Names may be empty or repeat.
   */
  readonly clip: Clip;
  readonly frameCount: number;
  /** The nodes that are joints of a skeleton. */
  readonly bones: readonly number[];
  /** The nodes that only mark where a bone ends, such as a BVH's end sites. */
  readonly tips: readonly number[];
  /** What the file says of itself, which may be wrong. */
  readonly stated: {
    readonly metersPerUnit?: number;
    readonly up?: UpAxis;
    /** From VRM's names of bones to nodes. */
    readonly humanoid?: Readonly<Record<string, number>>;
  };
  /** The meshes that the bones carry, if the file has any. They are decoded only when asked for. */
  readonly skin?: () => Promise<Skin>;
}

/** Triangles in the rest pose and the file's space, with the nodes that move them. */
export interface Skin {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** Four nodes for each vertex, and their weights. */
  readonly nodes: Uint32Array;
  readonly weights: Float32Array;
}

/** A take with the same nodes as its source, and what a writer needs to leave the rest alone. */
export interface EditedTake extends Take {
  readonly source: Take;
  /** For each frame, the source's frame that it shows: fractional where it was retimed. */
  readonly sourceFrames: Float64Array;
  /** By node: 1 for each frame on which its pose is not the source's. */
  readonly changes: ReadonlyMap<
    number,
    { readonly position?: Uint8Array; readonly rotation?: Uint8Array }
  >;
}
