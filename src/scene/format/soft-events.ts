import { optional, required } from "../../schema/help.ts";
import { name, velocity } from "../../schema/index.ts";
import { pinKeys, selector } from "../../schema/soft-pins.ts";
import { softEntry } from "../soft/format.ts";
import { eventOf } from "./event-keys.ts";

const softBody = required(name, "The name of a soft body, or of a repeat for all its copies.");

export const SOFT_EVENTS = [
  eventOf("addSoftBody", "Adds cloth, a balloon, jelly or a strand.", {
    softBody: required(softEntry, 'Like an entry of "softBodies".'),
  }),
  eventOf("pin", "Holds a part of a soft body where it then is.", { softBody, ...pinKeys() }),
  eventOf("unpin", "Lets go of a soft body.", {
    softBody,
    select: optional(selector, "The part to let go of, as in a pin. Default: all of it."),
  }),
  eventOf("setWind", "Changes the wind that a soft body is in.", {
    softBody,
    wind: required(velocity, "The mean velocity of the air, in m/s."),
  }),
] as const;
