export type { Quat, Vec3 } from "./math/index.ts";
export {
  type BodyDefinition,
  type BodyType,
  InputError,
  type Look,
  type Shape,
  type ShapeDefinition,
  type WorldDefinition,
} from "./schema/index.ts";
export type { Body } from "./world/body.ts";
export { type Checkpoint, World, type WorldEvents } from "./world/world.ts";
