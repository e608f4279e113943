// Aplomb's defaults, spelled out for the other engines.

import type { Body, Joint, Primitive, Scene, Shape } from "../scene.ts";
import {
  IDENTITY,
  ZERO,
  fromX,
  multiply,
  toWorld,
  unit,
  type Pose,
  type Quat,
  type Vec3,
} from "../vectors.ts";

export type FullBody = Required<Omit<Body, "mass">> & Pick<Body, "mass">;

export interface FullJoint extends Joint {
  axis: Vec3;
  /** A world rotation whose X is the joint's axis. */
  frame: Quat;
}

export interface FullScene extends Required<Omit<Scene, "solver" | "joints">> {
  joints: FullJoint[];
}

export const sceneDefaults = (scene: Scene): FullScene => ({
  gravity: [0, -9.81, 0],
  rate: 60,
  sleep: true,
  ...scene,
  joints: (scene.joints ?? []).map(jointDefaults),
});

export const bodyDefaults = (body: Body): FullBody => ({
  type: "dynamic",
  position: ZERO,
  velocity: ZERO,
  angularVelocity: ZERO,
  density: 1000,
  friction: 0.5,
  restitution: 0,
  linearDamping: 0,
  angularDamping: 0,
  bullet: false,
  ...body,
  rotation: unit(body.rotation ?? IDENTITY),
});

function jointDefaults(joint: Joint): FullJoint {
  const axis = unit<Vec3>(joint.axis ?? [0, 1, 0]);
  return { ...joint, axis, frame: fromX(axis) };
}

/** The primitive shapes of `shape`, each with its pose in the body. */
export function leaves(
  shape: Shape,
  position = ZERO,
  rotation = IDENTITY,
): ({ shape: Primitive } & Pose)[] {
  if (shape.type !== "compound") return [{ shape, position, rotation }];
  return shape.children.flatMap((child) =>
    leaves(
      child.shape,
      toWorld({ position, rotation }, child.position ?? ZERO),
      multiply(rotation, child.rotation ?? IDENTITY),
    ),
  );
}

/** Hertz of the critically damped spring that stands in for a `target` motor: stiff, yet well inside the step rate. */
export const servoFrequency = (rate: number): number => rate / 4;
