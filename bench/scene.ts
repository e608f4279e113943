// The part of Aplomb's scene format that every engine's adapter understands.

import type { Pose, Vec3 } from "./vectors.ts";

export type Primitive =
  | { type: "sphere"; radius: number }
  | { type: "box"; size: Vec3 }
  | { type: "capsule"; radius: number; height: number }
  | { type: "cylinder"; radius: number; height: number }
  | { type: "hull"; points: number[] }
  | { type: "mesh"; positions: number[]; indices: number[] };

export type Shape =
  Primitive | { type: "compound"; children: ({ shape: Shape } & Partial<Pose>)[] };

export interface Body extends Partial<Pose> {
  name: string;
  shape: Shape;
  type?: "dynamic" | "static" | "kinematic";
  velocity?: Vec3;
  angularVelocity?: Vec3;
  density?: number;
  mass?: number;
  friction?: number;
  restitution?: number;
  linearDamping?: number;
  angularDamping?: number;
  bullet?: boolean;
}

export type Motor = ({ speed: number } | { target: number }) & { maxForce: number };

export interface Joint {
  type: "fixed" | "hinge" | "slider" | "ball";
  bodies: [string, string];
  anchor: Vec3;
  axis?: Vec3;
  limits?: [number, number];
  motor?: Motor;
  swing?: number;
  twist?: [number, number];
}

export interface Scene {
  gravity?: Vec3;
  rate?: number;
  sleep?: boolean;
  solver?: "iterative" | "exact";
  bodies: Body[];
  joints?: Joint[];
}

export type PlacedBody = Body & { position: Vec3 };

export const sphere = (radius: number): Shape => ({ type: "sphere", radius });
export const box = (x: number, y = x, z = x): Shape => ({ type: "box", size: [x, y, z] });
export const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
