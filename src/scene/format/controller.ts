import * as z from "zod/mini";
import { defaulted, optional } from "../../schema/help.ts";
import { name } from "../../schema/name.ts";
import { time } from "../../schema/numbers.ts";
import { formula, parameters } from "./formulas.ts";

const byJoint = z.record(z.string(), formula);

export const controllerEntry = z.strictObject({
  name: optional(name, "What a sweep or a search calls it."),
  parameters,
  targets: defaulted(byJoint, {}, "By joint: where its motor aims, as a formula of the time t."),
  speeds: defaulted(byJoint, {}, "By joint: its motor's speed, as a formula of the time t."),
  start: defaulted(time, 0, "When it starts, in seconds."),
  stop: optional(time, "When it stops, and leaves the motors as they are. Default: never."),
});

export type ControllerEntry = z.output<typeof controllerEntry>;
