import type { SceneDefinition } from "../scene/format/scene.ts";
import { parseScene, Scene } from "../scene/scene.ts";
import { CHANGEOVERS } from "../scene/timeline/script.ts";
import { InputError } from "../schema/index.ts";
import { Scrubber } from "../simulation/scrubber.ts";
import { stepAt } from "../simulation/steps.ts";
import type { DebugOptions } from "../world/debug-lines.ts";
import { answerCalls, type Fault, faultOf, type Line, type Port } from "./calls.ts";
import type { Command } from "./commands.ts";
import { type EventName, type Happening, withNames } from "./events.ts";
import { LiveScene } from "./live-scene.ts";
import { pack, unpack } from "./packing.ts";
import { type FrameMessage, FrameWriter } from "./samples.ts";

/** Makes a scene of whatever the page gave to `playInWorker` or `load`. */
export type OpenScene<Source> = (
  source: Source,
) => Scene | SceneDefinition | Promise<Scene | SceneDefinition>;

/** The worker answers at least this often, in milliseconds, so that it can be told to stop. */
const SLICE = 25;

interface Journey {
  time: number;
  /** Playing shows whatever moment it came to, and tells of events. A seek does neither. */
  isPlaying: boolean;
  spare: ArrayBuffer | undefined;
}

export interface Arrival {
  /** Left out by a seek that has further to go. */
  frame?: FrameMessage;
  events?: Happening[];
  /** Why the scene can go no further. */
  fault?: Fault | undefined;
}

const openData: OpenScene<string | SceneDefinition> = (source) =>
  typeof source === "string" ? parseScene(source) : source;

/** What a `SceneWorker` can ask of its worker. */
export function sceneMethods<Source>(open: OpenScene<Source>) {
  const writer = new FrameWriter();
  let live: LiveScene;
  let scrubber: Scrubber;
  let heard: readonly EventName[] = [];
  let deafen: (() => void)[] = [];
  let events: Happening[] = [];

  function listen(names: readonly EventName[]): void {
    heard = names;
    if (!live) return;
    const { world } = live.player;
    for (const off of deafen) off();
    deafen = names.map((name) =>
      world.on(name, (event) => events.push(withNames(name, event, world.time))),
    );
  }

  function show(line: Line, spare?: ArrayBuffer): FrameMessage {
    const frame = writer.write(scrubber.frame(), scrubber.time, spare);
    line.transfer.push(frame.buffer);
    return frame;
  }

  return {
    async load(source: Source) {
      const opened = await open(unpack(source));
      const next = new LiveScene(opened instanceof Scene ? opened : new Scene(opened));
      [live, scrubber] = [next, new Scrubber(next)];
      listen(heard);
      return { rate: live.rate, duration: live.duration };
    },

    go({ time, isPlaying, spare }: Journey, line: Line): Arrival {
      const deadline = performance.now() + SLICE;
      const goal = stepAt(time, live.rate);
      // A checkpoint ahead would skip the events on the way to it.
      let reached = isPlaying && live.stepCount <= goal ? live.stepCount : scrubber.startFor(goal);
      let fault: Fault | undefined;
      events = [];
      try {
        scrubber.seek(reached / live.rate);
        while (reached < goal) {
          scrubber.step();
          reached++;
          if (performance.now() > deadline) break;
        }
        if (reached === goal) scrubber.seek(time);
        else if (!isPlaying) return {};
      } catch (error) {
        fault = faultOf(error);
      }
      const told = isPlaying ? events.splice(0) : [];
      if (fault) scrubber.seek(reached / live.rate);
      return { frame: show(line, spare), events: told, fault };
    },

    give(command: Command, line: Line): FrameMessage | undefined {
      if (live.give(unpack(command))) scrubber.forgetFuture();
      return CHANGEOVERS.has(command.type) ? show(line) : undefined;
    },

    listen,
    hash: () => live.player.hash(),
    entryOf: (name: string) => live.player.scene.entryOf(name),
    history: () => pack(live.history),

    debugLines(options: DebugOptions, line: Line) {
      const lines = live.player.world.debugLines(options);
      const [positions, colors] = [lines.positions.slice(), lines.colors.slice()];
      line.transfer.push(positions.buffer, colors.buffer);
      return { positions, colors };
    },
  };
}

/**
 * Makes a worker file of your own play scenes, for those that hold code, which no message can carry.
 *
 * @param port Default: the one to whoever started this worker.
 * @example
 * serveScenes((count: number) => ({ rules: [fireflies(count)] }));
 */
export function serveScenes<Source>(open = openData as OpenScene<Source>, port?: Port): void {
  if (typeof open !== "function") throw new InputError(["open"], "must be a function.");
  answerCalls(sceneMethods(open), port);
}
