import type { Roles, Side } from "../../anatomy/roles.ts";
import type { Take, UpAxis } from "../../clip/take.ts";
import type { ReadonlyQuat, ReadonlyVec3 } from "../../math/index.ts";
import type { BodyModel } from "./model.ts";

/** A value that was needed to measure a take, and how it was come by. */
export interface Assumed<Value> {
  readonly value: Value;
  readonly source: "option" | "file" | "inferred";
  /** A phrase for the user, such as "centimetres, which make the body 1.78 m tall". */
  readonly reason: string;
}

/** What had to be known of a character, and where each fact came from. */
export interface Assumptions {
  readonly metersPerUnit: Assumed<number>;
  readonly up: Assumed<UpAxis>;
  readonly fps: Assumed<number>;
  /** The reason says how the bones were mapped. */
  readonly skeleton: Assumed<"humanoid" | "creature">;
  readonly masses: Assumed<"male" | "female" | "mesh" | "bones">;
}

/** A point of the file's space is at `rotate(rotation, point) * scale` in metres with Y up. */
export interface Space {
  readonly rotation: ReadonlyQuat;
  readonly scale: number;
}

/** Where a node is in the world on each frame. */
export interface WorldTrack {
  /** Three numbers a frame. */
  readonly positions: Float64Array;
  /** Four a frame: `space.rotation`, times the rotations of its ancestors, times its own. */
  readonly rotations: Float64Array;
}

export interface Leg {
  /** Also the `part` of its touch points: "leftFoot", "rightFoot", or a paw's bone. */
  readonly name: string;
  readonly side: Side;
  /** The nodes at the three joints. Twist bones may lie between them. */
  readonly hip: number;
  readonly knee: number;
  readonly ankle: number;
  readonly toes?: number;
  /** The ankle does not hang from the knee, so it stays behind when the leg moves. */
  readonly detached: boolean;
}

export type TouchKind =
  "heel" | "toe" | "paw" | "hand" | "knee" | "elbow" | "seat" | "back" | "head";

/** A point of the body that can bear on something. */
export interface TouchPoint {
  /** Such as "leftHeel". */
  readonly name: string;
  readonly kind: TouchKind;
  /** What a user would say touches: "leftFoot" for heel and toe, "rightHand", "leftKnee", "seat". */
  readonly part: string;
  /** The node that carries it. */
  readonly node: number;
  /** About how far the skin is from it. A flat foot's heel and toe are level, and have the same. */
  readonly radius: number;
  /** Three numbers a frame. */
  readonly positions: Float64Array;
}

/** A rigid share of the body's mass. */
export interface MassPart {
  readonly name: string;
  /** The node that it turns with. */
  readonly node: number;
  /** Of the whole mass, props included. */
  readonly share: number;
  /** Three numbers a frame. */
  readonly centers: Float64Array;
  /** Its long axis, of length 1, in the node's axes. */
  readonly axis: ReadonlyVec3;
  /** Squared radii of gyration in m², across that axis and about it. */
  readonly across: number;
  readonly along: number;
}

/** A take as a moving mass, in metres and seconds with Y up. Series hold every frame, from 0. */
export interface Kinematics {
  readonly take: Take;
  readonly frameCount: number;
  /** The rate that is believed, which an option may set apart from `take.clip.fps`. */
  readonly fps: number;
  /** Frames before this one are not motion, such as an added T-pose. Rates of change ignore them. */
  readonly firstFrame: number;
  readonly assumed: Assumptions;
  readonly warnings: readonly string[];
  readonly space: Space;
  /** A humanoid's stature, or the height of a creature at rest. */
  readonly height: number;
  /** In kilograms, props included. */
  readonly mass: number;
  /** By node. Each is worked out when it is first asked for. */
  readonly world: (node: number) => WorldTrack;
  /** Empty for a creature. */
  readonly roles: Readonly<Roles>;
  /** The node to move so that the body moves: the hips, or the lowest node over trunk and legs. */
  readonly root: number;
  /** A node above `root` that travels, as a game's root motion does. */
  readonly rootMotion?: number;
  /** The topmost nodes of limbs that hang outside `root`, and must be moved with it. */
  readonly outside: readonly number[];
  readonly legs: readonly Leg[];
  /** Pairs of nodes that draw the body as a stick figure. */
  readonly sticks: readonly (readonly [number, number])[];
  readonly touchPoints: readonly TouchPoint[];
  readonly parts: readonly MassPart[];
  /** Where the touch points and parts are on the bones. */
  readonly model: BodyModel;
  /** Three numbers a frame, unsmoothed. */
  readonly centerOfMass: Float64Array;
  /** Of the centre of mass, from a parabola through the frames within 1/30 s, and at least three. */
  readonly velocity: Float64Array;
  readonly acceleration: Float64Array;
  /** About the centre of mass, in m²/s for each kilogram, over the same frames. Three a frame. */
  readonly angularMomentum: Float64Array;
  /** About the centre of mass, in m² for each kilogram. Six a frame: xx, yy, zz, xy, xz, yz. */
  readonly inertia: Float64Array;
}
