import type { Vec3 } from "../../math/index.ts";
import type { Kinematics } from "../body/kinematics.ts";
import type { Trace } from "./trace.ts";

/** Frames count from 0, and both ends are included. */
export interface FrameSpan {
  readonly startFrame: number;
  readonly endFrame: number;
}

export type PartKind = "foot" | "hand" | "body";

/** A part of the character that can bear its weight. */
export interface Part {
  /** Such as "left foot". */
  readonly name: string;
  readonly kind: PartKind;
  /** Its nodes, from the body outward: ankle, ball and toe for a foot. */
  readonly nodes: readonly number[];
  /** 1 on each frame on which it rests on something, or holds it. */
  readonly touching: Uint8Array;
}

/** The frames on which one part of a character rests on something, or holds it. */
export interface Contact extends FrameSpan {
  /** The name of a part. */
  readonly part: string;
  readonly kind: PartKind;
  /** Of what it touches, above the floor, in metres. */
  readonly height: number;
}

/**
 * The frames on which nothing bears the character. In an `Analysis`, one that crosses a loop's seam
 * has an `endFrame` past the last frame: frame `f` is then `f - loop.period`.
 */
export interface FlightSpan extends FrameSpan {
  /** Of the parabola that fits the height of the centre of mass best, in m/s². */
  readonly gravity: number;
  /** In seconds. */
  readonly duration: number;
  /** Of the centre of mass, from the first frame to the highest, in metres. */
  readonly rise: number;
  /** RMS distance in metres from that parabola. */
  readonly roughness: number;
  /** RMS distance in metres from the best arc of the expected gravity. */
  readonly error: number;
  /** Whether the clip starts or ends during it. */
  readonly cutAtStart: boolean;
  readonly cutAtEnd: boolean;
  /** Whether it gets a verdict: it is long enough, and not exempt. */
  readonly judged: boolean;
  /** From 0 to 1: that it is a flight. */
  readonly confidence: number;
}

export interface Loop {
  /** Frame `f + period` shows what frame `f` does. It is the last frame's number, or one more. */
  readonly period: number;
  /** How far the character moves in one period, in metres. */
  readonly shift: Vec3;
}

/** A take's contacts and flights, in the metres and axes of its `Kinematics`, with Y up. */
export interface Analysis {
  readonly kinematics: Kinematics;
  /** The gravity that the take is held to, in m/s². */
  readonly gravity: number;
  readonly strict: boolean;
  /** The height of the lowest ground. */
  readonly floor: number;
  /** Of the ground, in m/s. It is zero unless the take plays on the spot. */
  readonly floorVelocity: Vec3;
  readonly loop: Loop | undefined;
  /** The first frame of motion: 1 if frame 0 is an added pose, such as a T-pose. */
  readonly firstFrame: number;
  readonly parts: readonly Part[];
  readonly contacts: readonly Contact[];
  readonly flights: readonly FlightSpan[];
  /** 1 on each frame that the user has exempted. */
  readonly exempt: Uint8Array;
  /** The support polygon, as x, z pairs in order round it. It is empty in the air. */
  support(frame: number): number[];
  /** What all this was found in. */
  readonly trace: Trace;
}
