import type { RigHandles } from "../../rigs/kinds.ts";
import type { Path } from "../../schema/index.ts";
import type { World } from "../../world/world.ts";
import type { EventOf, TimelineEvent } from "../format/timeline.ts";
import type { Cast } from "./cast.ts";

/** What a cue acts on. */
export interface Stage {
  readonly world: World;
  rig<Type extends keyof RigHandles>(name: string, type: Type): RigHandles[Type];
}

/** An event of the timeline, checked and ready to act. */
export type Cue = (stage: Stage) => void;

/** For each type of event: checks one against the cast at its time, and notes what it changes. */
export type CueWriters = {
  [Type in TimelineEvent["type"]]: (event: EventOf<Type>, cast: Cast, path: Path) => Cue;
};
