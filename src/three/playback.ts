import type { SceneDefinition } from "../scene/format/scene.ts";
import { playScene, ScenePlayer } from "../scene/player.ts";
import type { Scene } from "../scene/scene.ts";
import { WorldFrames } from "../scene/world-frames.ts";
import { InputError } from "../schema/index.ts";
import { FixedStepClock } from "../simulation/clock.ts";
import type { Frame, Simulation } from "../simulation/simulation.ts";
import { World } from "../world/world.ts";

/** Whatever keeps its own time, such as a simulation in a worker or a rule of your own. */
export interface FrameSource {
  advance(seconds: number): unknown;
  frame(): Frame;
}

/** All that a `SceneView` can play and show. */
export type ViewSource = SceneDefinition | Scene | World | Simulation | FrameSource;

/** Any source, as time in and frames out. */
export interface Playback extends FrameSource {
  readonly world?: World;
  readonly player?: ScenePlayer;
  /** Stops listening to the source, until it is next used. */
  release?(): void;
}

function ofWorld(world: World): Playback {
  let frames: WorldFrames | undefined;
  return {
    world,
    advance: (seconds) => world.advance(seconds),
    frame: () => (frames ??= new WorldFrames(world)).at(world.blend),
    release() {
      frames?.dents.stop();
      frames = undefined;
    },
  };
}

function ofPlayer(player: ScenePlayer): Playback {
  const { world } = player;
  return {
    world,
    player,
    advance: (seconds) => world.advance(seconds),
    frame: () => player.frame(world.blend),
  };
}

function ofSimulation(simulation: Simulation): Playback {
  const clock = new FixedStepClock(simulation.rate);
  let advancedTo = -1;
  return {
    advance(seconds) {
      for (let due = clock.advance(seconds); due > 0; due--) simulation.step();
      advancedTo = simulation.stepCount;
    },
    frame: () => simulation.frame(simulation.stepCount === advancedTo ? clock.blend : 1),
  };
}

function offers(source: unknown, method: string): boolean {
  return typeof (source as Record<string, unknown> | null)?.[method] === "function";
}

export function playbackOf(source: ViewSource): Playback {
  if (source instanceof World) return ofWorld(source);
  if (source instanceof ScenePlayer) return ofPlayer(source);
  if (offers(source, "then")) {
    throw new InputError([], "a SceneView was given a promise: put await before it.");
  }
  if (!offers(source, "frame")) return ofPlayer(playScene(source as Scene | SceneDefinition));
  if (!offers(source, "advance")) return ofSimulation(source as Simulation);
  const timed = source as FrameSource;
  return { advance: (seconds) => timed.advance(seconds), frame: () => timed.frame() };
}
