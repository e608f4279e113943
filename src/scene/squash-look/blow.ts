import { type ReadonlyVec3, vec3 } from "../../math/index.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { World } from "../../world/world.ts";
import { contactTimeOf, type Dent } from "./dent.ts";
import { type Footing, halfThickness, levelOfTouch, reassess } from "./footing.ts";
import { struck } from "./strain.ts";

/** A hit, as one of its two bodies takes it. */
export interface Blow {
  readonly other: Body;
  /** From the body to the other. */
  readonly direction: ReadonlyVec3;
  readonly speed: number;
}

/** The cosine of the angle within which two surfaces are one, and a surface is underfoot. */
const ALIKE = 0.95;
const UNDERFOOT = 0.7;

/** Surfaces this near, in metres, count as touching. */
const NEAR = 0.01;

/** A sheet is squashed as if it were this thick, in metres. */
const THINNEST = 1e-4;

/** The dent that the blows of one step leave. */
export function afterBlows(dent: Dent, body: Body, blows: readonly Blow[], world: World): Dent {
  const wobble = blows.reduce((sum, { other, direction, speed }) => {
    const half = Math.max(halfThickness(body, direction), THINNEST);
    return struck(sum, direction, (shareOf(body, other) * speed) / half);
  }, dent.wobble);
  if (body.type !== "dynamic") return { ...dent, wobble, footings: [mounting(body, blows[0])] };

  const contactTime = contactTimeOf(dent.spring);
  const [hit, beside] = surfacesNear(body, blows, world);
  const held = dent.footings.filter(({ lag }) => lag > 0);
  const footings: Footing[] = [];
  for (const footing of [...hit, ...held, ...beside]) {
    if (footings.some(({ direction }) => vec3.dot(direction, footing.direction) > ALIKE)) continue;
    footings.push(reassess(footing, body, contactTime));
  }
  return { ...dent, wobble, footings: footings.sort((a, b) => b.firmness - a.firmness) };
}

/** How much of a meeting's speed is this body's to lose. One that nothing moves takes the blow whole. */
function shareOf(body: Body, other: Body): number {
  if (body.type !== "dynamic" || other.type !== "dynamic") return 1;
  return other.mass / (body.mass + other.mass);
}

/** A body that nothing moves gives way where it is hit, and keeps its far side. */
function mounting(body: Body, blow: Blow): Footing {
  const direction = vec3.scale(blow.direction, -1);
  return { other: body, direction, level: 0, firmness: 1, share: 0, age: 0, grip: 1, lag: 0 };
}

function surfacesNear(
  body: Body,
  blows: readonly Blow[],
  world: World,
): [hit: Footing[], beside: Footing[]] {
  const { shape, position, rotation, ignore, layer } = body;
  // It may have bounced clear within the step.
  const margin = NEAR + (2 * Math.max(...blows.map(({ speed }) => speed))) / world.rate;
  const near = world
    .overlap({ shape, position, rotation, margin, exclude: [body] })
    .filter(({ body: other }) => !ignore.includes(other.layer) && !other.ignore.includes(layer));
  const down = vec3.normalize(world.gravity);

  const footingOn = (other: Body, direction: ReadonlyVec3, age: number): Footing => {
    const gap = -(near.find((overlap) => overlap.body === other)?.depth ?? 0);
    const share = shareOf(body, other);
    const firmness = share + (vec3.dot(direction, down) > UNDERFOOT ? 1 : 0);
    const level = levelOfTouch(body, other, direction) + gap;
    return { other, direction, level, firmness, share, age, grip: 0, lag: 0 };
  };
  return [
    blows.map(({ other, direction }) => footingOn(other, direction, 0)),
    near.map(({ body: other, normal }) => footingOn(other, vec3.scale(normal, -1), Infinity)),
  ];
}
