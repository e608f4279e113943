import { IDENTITY_POSE } from "../../clip/clip.ts";
import type { ReadonlyVec3 } from "../../math/index.ts";
import { closedFormActor, type Actor } from "../../rules/actor.ts";

/** An actor that moves without turning, with its velocity as the channels `vx`, `vy` and `vz`. */
export function pointActor(
  appearance: Pick<Actor, "name" | "shape" | "look">,
  motion: { at(time: number): { position: ReadonlyVec3; velocity: ReadonlyVec3 } },
): Actor {
  return closedFormActor(
    appearance,
    (time) => ({ ...IDENTITY_POSE, position: motion.at(time).position }),
    (time) => {
      const [vx, vy, vz] = motion.at(time).velocity;
      return { vx, vy, vz };
    },
  );
}
