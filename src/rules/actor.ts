import type { Pose } from "../clip/clip.ts";
import type { Look, Shape } from "../schema/index.ts";
import type { Channels } from "../simulation/simulation.ts";

export type { Channels };

/** Where another object of the scene is at the end of the step under way, unless it is absent. */
export type PoseOf = (name: string) => Pose | undefined;

/** One object that a rule moves. Every kind of rule is played, scrubbed and baked in this form. */
export interface Actor<State = unknown> {
  readonly name: string;
  readonly shape: Shape;
  readonly look: Look;
  /** The state at time 0. */
  readonly start: State;
  /** The state `dt` seconds after `time`. It must leave the one that it is given as it is. */
  step(state: State, dt: number, time: number, poseOf: PoseOf): State;
  /** Where it is at `time`, which is `blend` of the way from one step's state to the next's. */
  pose(previous: State, next: State, blend: number, time: number): Pose;
  channels?(previous: State, next: State, blend: number, time: number): Channels;
}

/** An actor whose motion is known at every time, and so is exact at any frame rate. */
export function closedFormActor(
  { name, shape, look }: Pick<Actor, "name" | "shape" | "look">,
  poseAt: (time: number) => Pose,
  channelsAt?: (time: number) => Channels,
): Actor<undefined> {
  return {
    name,
    shape,
    look,
    start: undefined,
    step: () => undefined,
    pose: (_previous, _next, _blend, time) => poseAt(time),
    channels: channelsAt && ((_previous, _next, _blend, time) => channelsAt(time)),
  };
}
