/** Motion with no engine: falls, jumps, bounces, topples, squash, springs and your own rules. */
export type { Channels } from "./actor.ts";
export { BOUNCINESS, SPEED_KEPT, type Bounciness, type SpeedKept } from "./bounce-presets.ts";
export {
  bounce,
  type Bounce,
  type BounceOptions,
  type BounceState,
  type Impact,
} from "./bounce.ts";
export {
  bouncingBall,
  type BallState,
  type BouncingBall,
  type BouncingBallOptions,
} from "./bouncing-ball.ts";
export { fall, type FallOptions } from "./fall.ts";
export type { Flight, FlightState } from "./flight.ts";
export { GRAVITY, type Gravity } from "./gravity.ts";
export { jump, type JumpOptions } from "./jump.ts";
export { topple, type Topple, type ToppleOptions, type ToppleState } from "./topple.ts";
export type { SquashFigures } from "./squash/measure.ts";
export { squash, type Squash, type SquashOptions, type SquashState } from "./squash/squash.ts";
export { playRule, type PlayRuleOptions, type RulePlayer } from "./own/play-rule.ts";
export type { RuleCheckpoint } from "./own/rule-simulation.ts";
export { defineRule, type Rule, type RuleObject, type StepContext } from "./own/rule.ts";
export { addSpringChains, type BoneChain } from "./springs/add-spring-chains.ts";
export { springChain, type SpringChain, type SpringChainOptions } from "./springs/spring-chain.ts";
export { rotationSpring, spring, type Spring, type SpringOptions } from "./springs/spring.ts";
