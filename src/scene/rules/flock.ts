import * as z from "zod/mini";
import { Flock } from "../../flocks/flock.ts";
import { DRAW_HELP, flockKeys } from "../../flocks/format.ts";
import { optional, required } from "../../schema/help.ts";
import { swarmDrawingWith } from "../../schema/swarm-drawing.ts";
import { sceneShape } from "../format/shape.ts";
import { refuseWiggle } from "../format/wiggle.ts";
import { ruleKeys, ruleKind } from "./kind.ts";

const format = z.strictObject(
  {
    type: required(z.literal("flock"), "Birds, fish or a herd, which steer by their neighbours."),
    name: ruleKeys.name,
    ...flockKeys,
    draw: optional(swarmDrawingWith(sceneShape), DRAW_HELP),
  },
  refuseWiggle('a flock has no one pose to wiggle: each boid steers itself. Use "wander".'),
);

export const flockKind = ruleKind(format, ({ type, ...settings }, context) => {
  const { name, rate, gravity } = context;
  for (const key of ["seek", "flee"] as const) {
    const target = settings[key]?.target;
    if (typeof target === "string") context.follow(target, [key, "target"]);
  }
  return (poseOf, world) => {
    const locate = (target: string) => poseOf(target)?.position;
    return new Flock({ ...settings, name }, { world, rate, gravity, locate });
  };
});
