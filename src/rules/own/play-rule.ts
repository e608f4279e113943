import * as z from "zod/mini";
import * as schema from "../../schema/index.ts";
import { parse } from "../../schema/index.ts";
import { DEFAULT_MATERIAL } from "../../schema/material.ts";
import { FixedStepClock } from "../../simulation/clock.ts";
import { Scrubber, type ScrubberOptions } from "../../simulation/scrubber.ts";
import type { Channels, Frame, Simulation } from "../../simulation/simulation.ts";
import { RuleSimulation, type RuleCheckpoint } from "./rule-simulation.ts";
import { DEFAULT_SHAPE, ownRuleKeys, type Rule, type RuleSettings } from "./rule.ts";

/** What `playRule()` takes. */
export interface PlayRuleOptions extends ScrubberOptions {
  /** Fixed steps per second. Default 60. */
  rate?: number;
  /** The seconds that a bake covers. Default 5. */
  duration?: number;
}

/** A rule in motion. */
export class RulePlayer<State> implements Simulation<RuleCheckpoint> {
  readonly rate: number;
  /** The seconds that a bake covers. Playing may go on past it. */
  readonly duration: number;
  readonly #simulation: RuleSimulation<State>;
  readonly #scrubber: Scrubber<RuleCheckpoint>;
  #clock: FixedStepClock;
  #blend = 1;

  constructor(rule: Rule<State>, options: PlayRuleOptions) {
    const { rate = 60, duration = 5, maxCheckpoints } = parseOptions(options);
    this.rate = rate;
    this.duration = duration;
    this.#simulation = new RuleSimulation(parseRule(rule), rate);
    this.#scrubber = new Scrubber(this.#simulation, { maxCheckpoints });
    this.#clock = new FixedStepClock(rate);
  }

  /** After the latest step. Each step makes a new one. */
  get state(): State {
    return this.#simulation.state;
  }

  get stepCount(): number {
    return this.#simulation.stepCount;
  }

  /** Of the latest step, in seconds. */
  get time(): number {
    return this.stepCount / this.rate;
  }

  step(): void {
    this.#scrubber.step();
    this.#blend = 1;
  }

  /** Takes the fixed steps that are due after `seconds` more, and gives their number. */
  advance(seconds: number): number {
    const due = this.#clock.advance(schema.checkNumber(seconds, schema.ELAPSED, "seconds"));
    for (let i = 0; i < due; i++) this.step();
    this.#blend = this.#clock.blend;
    return due;
  }

  /** Goes to any time, earlier or later: `state` is that of the first step that is not before it. */
  seek(seconds: number): void {
    this.#scrubber.seek(seconds);
    this.#clock = new FixedStepClock(this.rate);
    this.#blend = this.#scrubber.blend;
  }

  /** @param blend From the previous step (0) to the latest (1). Default: as `advance` or `seek` left it. */
  frame(blend = this.#blend): Frame {
    return this.#simulation.frame(parse(schema.fraction, blend, ["blend"]));
  }

  /** The rule's channels, which all its objects share. */
  channels(name: string, blend = this.#blend): Channels {
    return this.#simulation.channels(name, parse(schema.fraction, blend, ["blend"]));
  }

  /** Equal exactly when the step count and the state are equal. */
  hash(): string {
    return this.#simulation.hash();
  }

  checkpoint(): RuleCheckpoint {
    return this.#simulation.checkpoint();
  }

  rewind(mark: RuleCheckpoint): void {
    this.#simulation.rewind(mark);
    this.#blend = 1;
  }
}

function parseOptions(options: PlayRuleOptions): PlayRuleOptions {
  const format = z.strictObject({
    rate: z.optional(schema.numberIn(schema.LIMITS.rate)),
    duration: z.optional(schema.time),
    maxCheckpoints: z.optional(z.number()),
  });
  return parse(format, options);
}

function parseRule<State>(rule: Rule<State>): RuleSettings<State> {
  const format = z.strictObject({
    ...ownRuleKeys(),
    name: z.optional(schema.name),
    shape: z.optional(schema.shape),
    look: z.optional(schema.look),
  });
  const { name = "rule", shape = DEFAULT_SHAPE, look, ...own } = parse(format, rule);
  const whole = { ...DEFAULT_MATERIAL.look, ...(look as object) };
  return { ...own, name, shape, look: whole } as RuleSettings<State>;
}

/**
 * Starts a rule of your own, with a fixed step, scrubbing and baking.
 *
 * @example
 * const lift = playRule({ state: { y: 0 }, step: ({ y }, dt) => ({ y: y + 2 * dt }) });
 * lift.seek(1.5);
 * lift.state.y; // 3
 */
export function playRule<State>(
  rule: Rule<State>,
  options: PlayRuleOptions = {},
): RulePlayer<State> {
  return new RulePlayer(rule, options);
}
