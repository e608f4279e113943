import * as z from "zod/mini";
import { fall, fallKeys } from "../../rules/fall.ts";
import { jump, jumpKeys } from "../../rules/jump.ts";
import { required } from "../../schema/help.ts";
import { DEFAULT_BALL } from "./ball.ts";
import { downwardGravity } from "./downward.ts";
import { ruleKeys, ruleKind } from "./kind.ts";
import { pointActor } from "./point-actor.ts";

export const fallKind = ruleKind(
  z.strictObject({
    type: required(z.literal("fall"), "Free fall, from any two of height, air time and gravity."),
    ...ruleKeys,
    ...fallKeys,
  }),
  ({ type, name, shape, look, ...options }, context) => {
    const isDecided = options.airTime && (options.height ?? (options.from && options.to));
    if (!isDecided) options.gravity ??= downwardGravity(context);
    return pointActor(context.appearance(DEFAULT_BALL), fall(options));
  },
);

export const jumpKind = ruleKind(
  z.strictObject({
    type: required(z.literal("jump"), "A jump, from any two of height, air time and gravity."),
    ...ruleKeys,
    ...jumpKeys,
  }),
  ({ type, name, shape, look, ...options }, context) => {
    const isDecided = options.airTime && options.height;
    if (!isDecided) options.gravity ??= downwardGravity(context);
    return pointActor(context.appearance(DEFAULT_BALL), jump(options));
  },
);
