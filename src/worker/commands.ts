import * as z from "zod/mini";
import type { SceneDefinition } from "../scene/format/scene.ts";
import { EVENTS, timelineEvent, type TimelineEvent } from "../scene/format/timeline.ts";
import { InputError, name, type Numbers, parse, position, time, vector } from "../schema/index.ts";

type Untimed<Event> = Event extends { type: "addRig" } ? never : Omit<Event, "time">;

/** An event of a scene's timeline without its `time`, a force, or a part of a drag. */
export type Command =
  | Untimed<NonNullable<SceneDefinition["timeline"]>[number]>
  | {
      type: "force";
      body: string;
      force?: Numbers;
      point?: Numbers;
      torque?: Numbers;
      duration?: number;
    }
  | { type: "grab"; body: string; point: Numbers }
  | { type: "move"; point: Numbers }
  | { type: "release" };

/** A command, and the number of steps that had been taken when it acted. */
export interface GivenCommand {
  readonly step: number;
  readonly command: Command;
}

const LIVE_ONLY = [
  z.strictObject({
    type: z.literal("force"),
    body: name,
    force: z.optional(vector),
    point: z.optional(position),
    torque: z.optional(vector),
    duration: z.optional(time),
  }),
  z.strictObject({ type: z.literal("grab"), body: name, point: position }),
  z.strictObject({ type: z.literal("move"), point: position }),
  z.strictObject({ type: z.literal("release") }),
] as const;

export type CheckedCommand = TimelineEvent | z.output<(typeof LIVE_ONLY)[number]>;

export function checkCommand(command: unknown, now: number): CheckedCommand {
  const types = [...EVENTS, ...LIVE_ONLY]
    .map(({ shape }) => shape.type.def.values[0])
    .filter((type) => type !== "addRig");
  const written = parse(z.looseObject({ type: z.enum(types) }), command);
  if ("time" in written) throw new InputError(["time"], "a command acts now, and takes no time.");
  const own = LIVE_ONLY.find(({ shape }) => shape.type.def.values[0] === written.type);
  const checked = own ? parse(own, written) : parse(timelineEvent, { ...written, time: now });
  if (checked.type === "force" && !checked.force && !checked.torque) {
    throw new InputError([], 'give "force", "torque" or both.');
  }
  if (checked.type === "add" && checked.body.wiggle) {
    throw new InputError(["body", "wiggle"], "only the scene's own bodies can wiggle.");
  }
  if (checked.type === "add" && checked.body.keyframes) {
    throw new InputError(
      ["body", "keyframes"],
      "only the scene's own bodies can follow keyframes.",
    );
  }
  return checked;
}
