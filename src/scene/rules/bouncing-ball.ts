import * as z from "zod/mini";
import { IDENTITY_POSE } from "../../clip/clip.ts";
import { vec3 } from "../../math/index.ts";
import type { Actor } from "../../rules/actor.ts";
import { bouncingBall, bouncingBallKeys, type BallState } from "../../rules/bouncing-ball.ts";
import { required } from "../../schema/help.ts";
import { ballRadius, radiusOf } from "./ball.ts";
import { ruleKeys, ruleKind } from "./kind.ts";

export const bouncingBallKind = ruleKind(
  z.strictObject({
    type: required(
      z.literal("bouncingBall"),
      "The animator's bouncing ball. Each step of the scene is one frame of the rule.",
    ),
    ...ruleKeys,
    radius: ballRadius,
    ...bouncingBallKeys,
  }),
  ({ type, name, shape, look, ...options }, context): Actor<BallState> => {
    const { rate } = context;
    const radius = radiusOf(options.radius, shape);
    if (options.gravity === undefined) {
      options.gravityPerFrame ??= vec3.scale(context.gravity, 1 / (rate * rate));
    }
    const { start, step } = bouncingBall({ ...options, radius, fps: rate });
    return {
      ...context.appearance({ type: "sphere", radius }),
      start,
      step,
      pose: (previous, next, blend) => ({
        ...IDENTITY_POSE,
        position: vec3.lerp(previous.position, next.position, blend),
      }),
      channels(_previous, { velocity, bounces }) {
        const [vx, vy, vz] = vec3.scale(velocity, rate);
        return { vx, vy, vz, bounces };
      },
    };
  },
);
