import * as z from "zod/mini";
import { quat, vec3, type Quat, type Vec3 } from "../../math/index.ts";
import type { Actor } from "../../rules/actor.ts";
import { ROTATIONS, VECTORS } from "../../rules/springs/spaces.ts";
import { SpringMotion, type SpringState } from "../../rules/springs/spring-motion.ts";
import { tune, tuningKeys } from "../../rules/springs/tuning.ts";
import { defaulted, optional, required } from "../../schema/help.ts";
import { position, velocity } from "../../schema/index.ts";
import { angularVelocity, orientation } from "../format/angles.ts";
import { anchorKeys, anchorOf } from "./anchor.ts";
import { ruleKeys, ruleKind } from "./kind.ts";

interface State {
  readonly move: SpringState<Vec3>;
  readonly turn: SpringState<Quat>;
}

const format = z.strictObject({
  type: required(z.literal("spring"), "An object on a damped spring, which moves and turns it."),
  ...ruleKeys,
  ...tuningKeys,
  ...anchorKeys,
  position: optional(position, "Where it starts. Default: at its target."),
  rotation: optional(orientation, "How it is turned at the start. Default: as its target is."),
  velocity: defaulted(velocity, [0, 0, 0], "At the start, in m/s."),
  angularVelocity: defaulted(angularVelocity, [0, 0, 0], "At the start, in rad/s."),
});

export const springKind = ruleKind(format, (settings, context): Actor<State> => {
  const oscillator = tune(settings);
  const moving = new SpringMotion(VECTORS, oscillator);
  const turning = new SpringMotion(ROTATIONS, oscillator);
  const anchor = anchorOf(settings, context);
  const { position, rotation } = anchor.start;

  function between(previous: State, next: State, blend: number): State {
    if (blend === 1 || previous === next) return next;
    const dt = blend / context.rate;
    return {
      move: moving.advance(
        previous.move,
        dt,
        vec3.lerp(previous.move.target, next.move.target, blend),
      ),
      turn: turning.advance(
        previous.turn,
        dt,
        quat.slerp(previous.turn.target, next.turn.target, blend),
      ),
    };
  }

  return {
    ...context.appearance({ type: "sphere", radius: 0.25 }),
    start: {
      move: moving.start(settings.position ?? position, settings.velocity, position),
      turn: turning.start(
        settings.rotation?.quaternion ?? rotation,
        settings.angularVelocity,
        rotation,
      ),
    },
    step({ move, turn }, dt, time, poseOf) {
      const target = anchor.at(time + dt, poseOf);
      return {
        move: moving.advance(move, dt, target?.position),
        turn: turning.advance(turn, dt, target?.rotation),
      };
    },
    pose(previous, next, blend) {
      const { move, turn } = between(previous, next, blend);
      return { position: moving.value(move), rotation: turning.value(turn), scale: [1, 1, 1] };
    },
    channels: (previous, next, blend) => ({
      lag: vec3.length(between(previous, next, blend).move.offset),
    }),
  };
});
