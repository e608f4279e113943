import * as z from "zod/mini";
import { vec3 } from "../../math/index.ts";
import { Refusal } from "../../schema/field.ts";
import { defaulted, optional, required } from "../../schema/help.ts";
import { damping, friction, name, numberIn, position } from "../../schema/index.ts";
import { strength } from "../../schema/numbers.ts";
import { rigKeys } from "../keys.ts";
import { hang } from "../../geometry/hang.ts";

const MAX_LINKS = 1000;
/** In radii. Shorter links would collide with their neighbours' neighbours. */
const SHORTEST_LINK = { rope: 2.5, chain: 6 };
const USUAL_LINK = 10;

export function ropeFormat<Type extends "rope" | "chain">(type: Type, description: string) {
  return z.strictObject({
    type: required(z.literal(type), description),
    ...rigKeys,
    from: required(position, "Where it starts, in the world."),
    to: required(position, "Where it ends."),
    fromBody: optional(name, "The body that its start is tied to. Default: none."),
    toBody: optional(name, "The body that its end is tied to. Default: none."),
    length: optional(
      numberIn({ min: 1e-3, max: 1e4, unit: "m" }),
      "In metres. With slack, it starts as it would hang. Default: taut.",
    ),
    radius: defaulted(
      numberIn({ min: 1e-3, max: 10, unit: "m" }),
      0.02,
      "Of the rope, or of a chain's wire, in metres.",
    ),
    links: optional(
      numberIn({ min: 1, max: MAX_LINKS, whole: true }),
      "How many bodies. Default: one every 10 radii, up to 50.",
    ),
    mass: optional(
      numberIn({ min: 1e-6, max: 1e9, unit: "kg" }),
      "Of all of it, in kilograms. Default: that of hemp or of steel.",
    ),
    friction: defaulted(friction, 0.6, "Of its surface."),
    damping: optional(
      damping,
      "How fast the air stills it, per second. Default: 0.5, or a chain's 0.1.",
    ),
    tether: optional(
      z.boolean(),
      "Whether one joint from body to body bears the load, so that it cannot stretch. Default: if either is dynamic.",
    ),
    breakForce: optional(strength, "The tension that snaps it, in newtons. Default: none does."),
  });
}

export type RopeSettings = z.output<ReturnType<typeof ropeFormat<"rope" | "chain">>>;

export const lengthOf = (rope: RopeSettings): number =>
  rope.length ?? vec3.distance(rope.from, rope.to);

export function linkCountOf(rope: RopeSettings): number {
  const usual = Math.round(lengthOf(rope) / (USUAL_LINK * rope.radius));
  return rope.links ?? Math.min(50, Math.max(1, usual));
}

const metres = (length: number): string => `${Number(length.toPrecision(4))} m`;

export function findRopeFault(rope: RopeSettings): Refusal | undefined {
  const [length, count] = [lengthOf(rope), linkCountOf(rope)];
  const span = vec3.distance(rope.from, rope.to);
  if (span === 0) return new Refusal('"from" and "to" cannot be the same point.', ["to"]);
  if (length < span * (1 - 1e-6)) {
    return new Refusal(`${metres(length)} does not reach: the ends are ${metres(span)} apart.`, [
      "length",
    ]);
  }
  const shortest = SHORTEST_LINK[rope.type] * rope.radius;
  if (length / count < shortest) {
    const reason = `links of ${metres(length / count)} are too short for its radius, which needs ${metres(shortest)}.`;
    return new Refusal(reason, [rope.links === undefined ? "radius" : "links"]);
  }
  if (hang(rope.from, rope.to, length, count)) return undefined;
  const reason =
    "its links cannot hang with this slack. Move the ends apart sideways, or use more links.";
  return new Refusal(reason, ["length"]);
}
