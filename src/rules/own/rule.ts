import * as z from "zod/mini";
import { field, Refusal } from "../../schema/field.ts";
import type { Look, Numbers, Shape, ShapeDefinition } from "../../schema/index.ts";
import { mustBe } from "../../schema/wording.ts";
import type { Actor, Channels, PoseOf } from "../actor.ts";

/** What a step may know beyond its state. */
export interface StepContext {
  /** Seconds from the start to the beginning of this step. */
  readonly time: number;
  /** In a scene: where a body or another rule's object is at the end of this step. */
  readonly poseOf: PoseOf;
}

/** One object that a rule shows. Its name, shape and look default to the rule's. */
export interface RuleObject {
  name?: string;
  shape?: ShapeDefinition;
  look?: Partial<Look>;
  position?: Numbers;
  /** A quaternion, `[x, y, z, w]`. */
  rotation?: Numbers;
  scale?: number | Numbers;
}

/** A state, and how it changes. */
export interface Rule<State = unknown> extends Pick<RuleObject, "name" | "shape" | "look"> {
  /** At time 0. It is copied, and never changed. */
  state: State;
  /** Gives the state `dt` seconds later, or changes the one that it is given. */
  step(state: State, dt: number, context: StepContext): NoInfer<State> | void;
  /** The object or objects that a state shows. Default: the state itself. */
  pose?(state: State): RuleObject | readonly RuleObject[];
  /** Numbers to plot. Default: those at the top of the state. */
  channels?(state: State): Channels;
}

/**
 * Gives back `rule`, with the type of its state inferred: for a rule that is written apart from
 * `playRule`, as in a scene.
 *
 * @example
 * const lift = defineRule({ state: { y: 0 }, step: ({ y }, dt) => ({ y: y + dt }) });
 */
export function defineRule<State>(rule: Rule<State>): Rule<State> {
  return rule;
}

function callback<Key extends keyof Rule>(example: string): z.ZodMiniType<Required<Rule>[Key]> {
  return field({}, (value) =>
    typeof value === "function"
      ? (value as Required<Rule>[Key])
      : new Refusal(mustBe(`a function, such as ${example}`, value)),
  );
}

/** The keys of a rule, beyond its name, shape and look. */
export function ownRuleKeys() {
  return {
    state: field<unknown, unknown>({}, (value) =>
      value === undefined ? new Refusal(mustBe("what the rule starts from", value)) : value,
    ),
    step: callback<"step">("(state, dt) => state"),
    pose: z.optional(callback<"pose">("(state) => ({ position: [0, state.height, 0] })")),
    channels: z.optional(callback<"channels">("(state) => ({ speed: state.speed })")),
  };
}

/** A checked rule, with its defaults filled in. */
export interface RuleSettings<State = unknown>
  extends Omit<Rule<State>, keyof RuleObject>, Pick<Actor, "name" | "shape" | "look"> {}

export const DEFAULT_SHAPE: Shape = { type: "sphere", radius: 0.1 };
