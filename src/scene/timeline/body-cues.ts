import { pointAt } from "../../geometry/points.ts";
import { type ReadonlyVec3, vec3, type Vec3 } from "../../math/index.ts";
import { InputError, LIMITS, quote, type Path, type Shape } from "../../schema/index.ts";
import { scaleShape } from "../../schema/shape-scale.ts";
import { findMisfit } from "../../schema/shape.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { World } from "../../world/world.ts";
import type { Actor } from "../expand-body.ts";
import type { EventOf } from "../format/timeline.ts";
import type { Cue, CueWriters } from "./cue.ts";

function explode(world: World, { position, radius, speed, impulse }: EventOf<"explosion">): void {
  function blastAt(point: ReadonlyVec3, strength: number): Vec3 | undefined {
    const outward = vec3.subtract(point, position);
    const share = 1 - vec3.length(outward) / radius;
    return share > 0 ? vec3.scale(vec3.normalize(outward, vec3.Y), share * strength) : undefined;
  }
  for (const body of world.bodies) {
    if (body.type !== "dynamic") continue;
    const push = blastAt(body.centerOfMass, impulse ?? speed! * body.mass);
    if (push) body.applyImpulse(push);
  }
  for (const body of world.softBodies) {
    const { positions, velocities } = body;
    const strength = speed ?? impulse! / body.mass;
    let isReached = false;
    for (let i = 0; 3 * i < positions.length; i++) {
      const gain = blastAt(pointAt(positions, i), strength);
      if (!gain) continue;
      const thrown = vec3.add(pointAt(velocities, i), gain);
      velocities.set(vec3.clampLength(thrown, LIMITS.velocity.max), 3 * i);
      isReached = true;
    }
    if (isReached) body.velocities = velocities;
  }
}

function onEach(actors: readonly Actor[], act: (body: Body, world: World) => void): Cue {
  return ({ world }) => {
    for (const { definition } of actors) {
      // The program that plays the scene may have removed the body itself.
      if (world.has(definition.name)) act(world.body(definition.name), world);
    }
  };
}

function refuse({ definition }: Actor, why: string, path: Path): never {
  throw new InputError([...path, "body"], `${quote(definition.name)} ${why}`);
}

function checkedScale(shape: Shape, factor: number, path: Path): Shape {
  try {
    return scaleShape(shape, factor);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError([...path, "factor"], `it takes the shape past a limit: ${error.message}`);
  }
}

export const bodyCues = {
  impulse({ body, impulse, point, angularImpulse }, cast, path) {
    const actors = cast.find(body, [...path, "body"]);
    const fixed = actors.find(({ definition }) => definition.type !== "dynamic");
    if (fixed)
      refuse(fixed, `is ${fixed.definition.type}, and an impulse moves only a dynamic body.`, path);
    return onEach(actors, (target) => {
      if (impulse) target.applyImpulse(impulse, point);
      if (angularImpulse) target.applyAngularImpulse(angularImpulse);
    });
  },

  setVelocity({ body, velocity, angularVelocity }, cast, path) {
    const actors = cast.find(body, [...path, "body"]);
    for (const actor of actors) {
      if (actor.definition.type === "static") refuse(actor, "is static, and cannot move.", path);
      if (actor.track)
        refuse(actor, "follows keyframes or a wiggle, which decide its velocity.", path);
    }
    return onEach(actors, (target) => {
      if (velocity) target.velocity = velocity;
      if (angularVelocity) target.angularVelocity = angularVelocity;
    });
  },

  setBody({ time, type, body, ...written }, cast, path) {
    const actors = cast.find(body, [...path, "body"]);
    const changes = Object.fromEntries(
      Object.entries(written).filter(([, value]) => value !== undefined),
    );
    const { shape, layer, ignore } = written;
    for (const actor of actors) {
      const misfit = shape && findMisfit(shape, actor.definition.type);
      if (misfit) throw new InputError([...path, ...misfit.path], misfit.reason);
      if (shape) cast.shapes.set(actor, shape);
    }
    cast.layers.addBody({ layer, ignore }, path);
    return onEach(actors, (target) => Object.assign(target, changes));
  },

  rescale({ body, factor }, cast, path) {
    const actors = cast.find(body, [...path, "body"]);
    // The copies of a repeat share one shape.
    const scaled = new Map<Shape, Shape>();
    for (const actor of actors) {
      const shape = cast.shapes.get(actor) ?? actor.definition.shape;
      if (!scaled.has(shape)) scaled.set(shape, checkedScale(shape, factor, path));
      cast.shapes.set(actor, scaled.get(shape)!);
    }
    return onEach(actors, (target) => target.rescale(factor));
  },

  add({ body }, cast, path) {
    const actors = cast.enter(body, [...path, "body"]);
    return ({ world }) => actors.forEach(({ definition }) => world.addBody(definition));
  },

  remove({ body }, cast, path) {
    const actors = cast.find(body, [...path, "body"]);
    cast.leave(actors);
    return onEach(actors, (target, world) => world.remove(target));
  },

  explosion(event) {
    return ({ world }) => explode(world, event);
  },
} satisfies Partial<CueWriters>;
