import * as z from "zod/mini";
import { IDENTITY_POSE } from "../../clip/clip.ts";
import { lSystemOf } from "../../noise/fractals/l-system.ts";
import { lSystemKeys } from "../../noise/fractals/options.ts";
import { createWiggle } from "../../noise/wiggle.ts";
import { closedFormActor } from "../../rules/actor.ts";
import { defaulted, optional, required } from "../../schema/help.ts";
import { position } from "../../schema/index.ts";
import { drawnShape } from "../../schema/shape-drawing.ts";
import { angleIn, orientation, UNTURNED } from "../format/angles.ts";
import { compose } from "../pose.ts";
import { ruleKeys, ruleKind } from "./kind.ts";

const format = z.strictObject({
  type: required(z.literal("lSystem"), "A fractal curve or a plant, which may sway in wind."),
  name: ruleKeys.name,
  position: defaulted(position, [0, 0, 0], "Of its root, in metres."),
  rotation: optional(orientation, "About its root."),
  wiggle: ruleKeys.wiggle,
  ...lSystemKeys(angleIn),
});

export const lSystemKind = ruleKind(format, (settings, context) => {
  const plant = lSystemOf(settings);
  const root = {
    position: settings.position,
    rotation: (settings.rotation ?? UNTURNED).quaternion,
  };
  const wiggle = settings.wiggle && createWiggle(settings.wiggle, context.name);
  const momentAt = (time: number) => ({
    time,
    root: wiggle?.at(time, root) ?? root,
    poses: plant.posesAt(time),
  });
  // Every limb asks for the same time in turn.
  let latest = momentAt(0);
  return plant.limbs().map(({ mesh }, i) => {
    const name = settings.wind ? `${context.name}_${i}` : context.name;
    return closedFormActor({ ...context.appearance(drawnShape(mesh)), name }, (time) => {
      if (time !== latest.time) latest = momentAt(time);
      return { ...IDENTITY_POSE, ...compose(latest.root, latest.poses[i]) };
    });
  });
});
