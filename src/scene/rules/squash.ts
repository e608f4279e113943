import * as z from "zod/mini";
import { closedFormActor } from "../../rules/actor.ts";
import { squashRuleKeys } from "../../rules/squash/options.ts";
import { squash } from "../../rules/squash/squash.ts";
import { required } from "../../schema/help.ts";
import { ballRadius, radiusOf } from "./ball.ts";
import { downwardGravity } from "./downward.ts";
import { ruleKeys, ruleKind } from "./kind.ts";

export const squashKind = ruleKind(
  z.strictObject({
    type: required(z.literal("squash"), "A ball that squashes on a floor and stretches in flight."),
    ...ruleKeys,
    radius: ballRadius,
    ...squashRuleKeys,
  }),
  ({ type, name, shape, look, ...options }, context) => {
    const radius = radiusOf(options.radius, shape);
    const gravity = options.gravity ?? downwardGravity(context);
    const ball = squash({ ...options, radius, gravity });
    return closedFormActor(context.appearance({ type: "sphere", radius }), ball.at, (time) => {
      const [vx, vy, vz] = ball.at(time).velocity;
      return { vx, vy, vz };
    });
  },
);
