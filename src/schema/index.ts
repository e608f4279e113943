export { parseBody, type BodyDefinition, type BodySettings, type BodyType } from "./body.ts";
export { didYouMean } from "./did-you-mean.ts";
export { parseField, type FieldDefinition, type FieldSettings } from "./force-field.ts";
export { formatPath, InputError, quote, type Path } from "./input-error.ts";
export {
  parseJoint,
  parseJointChanges,
  type JointChanges,
  type JointChangeSettings,
  type JointDefinition,
  type JointSettings,
  type JointType,
} from "./joint.ts";
export { checkJointBodies } from "./joint-bodies.ts";
export type { Freedom, Motor } from "./joint-parts.ts";
export { DEFAULT_LAYER, layer, layers, TOO_MANY_LAYERS } from "./layers.ts";
export { LIMITS, MAX_LAYERS, type Range } from "./limits.ts";
export { look, type Look } from "./look.ts";
export { name } from "./name.ts";
export {
  angularVelocity,
  axis,
  checkNumber,
  damping,
  density,
  ELAPSED,
  fraction,
  friction,
  gravity,
  gravityScale,
  mass,
  numberIn,
  position,
  restitution,
  rollingResistance,
  rotation,
  time,
  vector,
  vectorIn,
  velocity,
  type Numbers,
} from "./numbers.ts";
export { parse } from "./parse.ts";
export { shapeKey } from "./shape-key.ts";
export { partsOf, type ShapePart } from "./shape-parts.ts";
export { scaleShape } from "./shape-scale.ts";
export { findMisfit, shape, type Shape, type ShapeDefinition, type SimpleShape } from "./shape.ts";
export { parseWorld, type WorldDefinition, type WorldSettings } from "./world.ts";
