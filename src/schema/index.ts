export { parseBody, type BodyDefinition, type BodySettings, type BodyType } from "./body.ts";
export { didYouMean } from "./did-you-mean.ts";
export { formatPath, InputError, quote, type Path } from "./input-error.ts";
export { LIMITS, type Range } from "./limits.ts";
export { look, type Look } from "./look.ts";
export type { MaterialName } from "./material.ts";
export { name } from "./name.ts";
export {
  angularVelocity,
  damping,
  density,
  fraction,
  friction,
  gravity,
  mass,
  numberIn,
  position,
  restitution,
  rotation,
  time,
  vector,
  vectorIn,
  velocity,
  type Numbers,
} from "./numbers.ts";
export { parse } from "./parse.ts";
export type { Shape, ShapeDefinition } from "./shape.ts";
export { parseWorld, type WorldDefinition, type WorldSettings } from "./world.ts";
