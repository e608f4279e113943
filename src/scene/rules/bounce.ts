import * as z from "zod/mini";
import { bounce, bounceKeys } from "../../rules/bounce.ts";
import { required } from "../../schema/help.ts";
import { ballRadius, radiusOf } from "./ball.ts";
import { downwardGravity } from "./downward.ts";
import { ruleKeys, ruleKind } from "./kind.ts";
import { pointActor } from "./point-actor.ts";

export const bounceKind = ruleKind(
  z.strictObject({
    type: required(z.literal("bounce"), "A ball on a floor, exact at every time."),
    ...ruleKeys,
    radius: ballRadius,
    ...bounceKeys,
  }),
  ({ type, name, shape, look, ...options }, context) => {
    const radius = radiusOf(options.radius, shape);
    const gravity = options.gravity ?? downwardGravity(context);
    const motion = bounce({ ...options, radius, gravity });
    return pointActor(context.appearance({ type: "sphere", radius }), motion);
  },
);
