import { vec3, type ReadonlyVec3 } from "../../math/index.ts";
import type { CharacterSettings } from "./format.ts";
import type { Touch } from "./probe.ts";
import { level } from "./slide.ts";

/** A character's whole weight would fire a pebble out from under it. */
const MOST_WEIGHT_PER_MASS = 10;

/** Pushes a dynamic body that is in the way, but no faster than the character walks. */
export function push(
  { body, point, normal }: Touch,
  velocity: ReadonlyVec3,
  { pushForce }: CharacterSettings,
  seconds: number,
): void {
  if (body.type !== "dynamic") return;
  const direction = vec3.normalize(level(vec3.scale(normal, -1)));
  const closing = vec3.dot(vec3.subtract(velocity, body.velocityAt(point)), direction);
  const force = Math.min(pushForce, (body.mass * closing) / seconds);
  // At the height of its centre of mass, as a person pushes what should slide and not tip.
  if (force > 0)
    body.applyForce(vec3.scale(direction, force), [point[0], body.centerOfMass[1], point[2]]);
}

export function weighOn(
  { body, point }: Touch,
  gravity: ReadonlyVec3,
  { mass }: CharacterSettings,
): void {
  if (body.type !== "dynamic") return;
  body.applyForce(vec3.scale(gravity, Math.min(mass, MOST_WEIGHT_PER_MASS * body.mass)), point);
}
