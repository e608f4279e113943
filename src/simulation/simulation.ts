import type { Look, Shape } from "../schema/index.ts";
import type { DeformingMesh } from "./mesh.ts";
import type { Swarm } from "./swarm.ts";

/** Numbers per object in a frame: position (3), rotation (4) and scale (3). */
export const POSE_SIZE = 10;

/** Something that a simulation shows. Its name is unique among the objects of a frame. */
export interface SimulatedObject {
  readonly name: string;
  readonly shape: Shape;
  readonly look: Look;
  /** False for scenery, which keeps its pose for as long as it is present. */
  readonly moves: boolean;
}

/** The objects present at one moment. Valid until the simulation is next called. */
export interface Frame {
  /** The same array from frame to frame, until an object comes, goes or changes shape. */
  readonly objects: readonly SimulatedObject[];
  /** Ten numbers for each object, in the same order: its position, rotation and scale. */
  readonly poses: Float64Array;
  /**
   * A second rotation for each object, four numbers each, which acts before the scale: position ·
   * rotation · scale · inner. Only an object with a `squash` look uses it, and the others' is the
   * identity. A simulation that has no such object, now or to come, leaves it out.
   */
  readonly inner?: Float64Array | undefined;
  /** The same array from frame to frame, until a mesh comes, goes or gets a new description. */
  readonly meshes?: readonly DeformingMesh[] | undefined;
  /** Particles and flocks. */
  readonly swarms?: readonly Swarm[] | undefined;
}

/** Named numbers of one moment that a pose does not hold, such as a topple's `angle`. */
export type Channels = Readonly<Record<string, number>>;

/** What every kind of moving thing offers, so that baking, display and scrubbing are written once. */
export interface Simulation<Mark = unknown> {
  /** Fixed steps per second. */
  readonly rate: number;
  /** Fixed steps taken so far. */
  readonly stepCount: number;
  step(): void;
  /** The state `blend` of the way (0 to 1) from the previous step to the latest. */
  frame(blend: number): Frame;
  /** What the object of that name has beyond its pose, at the same moment as `frame(blend)`. */
  channels?(name: string, blend: number): Channels;
  checkpoint(): Mark;
  rewind(mark: Mark): void;
  /** Whether the state follows from the time alone, as things stand. */
  readonly canJump?: boolean;
  /** While it `canJump`: goes to any step at once, as if it had played up to it. */
  jumpTo?(step: number): void;
}

/** One of the simulations that a scene plays beside its world. */
export interface Part<Mark = unknown> extends Simulation<Mark> {
  /** Equal exactly when the simulated state is equal. */
  hash(): string;
}
