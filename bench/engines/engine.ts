import type { Body, Scene } from "../scene.ts";
import type { Pose, Vec3 } from "../vectors.ts";

export interface BodyState extends Pose {
  velocity: Vec3;
  angularVelocity: Vec3;
  asleep: boolean;
}

/** One scene, loaded in one engine. */
export interface Simulation {
  step(): void;
  state(name: string): BodyState;
  add(body: Body): void;
  remove(name: string): void;
  applyImpulse(name: string, impulse: Vec3): void;
  /** Distance to the nearest hit along a unit direction. */
  raycast(origin: Vec3, direction: Vec3, maxDistance: number): number | undefined;
  /** Saves the whole state; the returned function goes back to it. */
  save(): () => void;
  close(): void | Promise<void>;
}

export interface LoadOptions {
  threads?: number;
}

export type Load = (scene: Scene, options?: LoadOptions) => Promise<Simulation>;

/** The engine has no way to do what is asked. */
export class Unsupported extends Error {}

export function cannotSave(): never {
  throw new Unsupported("saved states");
}
