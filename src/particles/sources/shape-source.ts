import type { Pose } from "../../clip/clip.ts";
import { surfacesOf } from "../../clip/meshes/surfaces-of.ts";
import { joinSurfaces, placeSurface, stretch } from "../../geometry/surface.ts";
import { vec3, type ReadonlyVec3 } from "../../math/index.ts";
import { InputError, parse, shape, type Shape, type ShapeDefinition } from "../../schema/index.ts";
import { mustBe } from "../../schema/wording.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { ParticleSource } from "../hooks.ts";
import { MovingSurface, type PlacedSurface, stillSurface } from "./moving-surface.ts";
import { type Patchwork, patchworkOf } from "./patchwork.ts";

const UNSCALED: ReadonlyVec3 = [1, 1, 1];

export function patchworkOfShape(shape: Shape): Patchwork {
  const { positions, indices, normals } = joinSurfaces(surfacesOf(shape));
  return patchworkOf(positions, indices, normals);
}

/** Gives a function that places a shape, and measures it anew only when it or its scale changes. */
export function shapePlacer(): (shape: Shape, pose: Pose) => PlacedSurface {
  let last: { shape: Shape; scale: ReadonlyVec3; plain: Patchwork; scaled: Patchwork } | undefined;
  return (shape, { position, rotation, scale }) => {
    if (last?.shape !== shape) {
      const plain = patchworkOfShape(shape);
      last = { shape, scale: UNSCALED, plain, scaled: plain };
    }
    if (scale.some((factor, axis) => factor !== last!.scale[axis])) {
      const { positions, normals } = placeSurface(joinSurfaces(surfacesOf(shape)), stretch(scale));
      last = { ...last, scale, scaled: patchworkOf(positions, last.plain.indices, normals) };
    }
    return { patchwork: last.scaled, position, rotation };
  };
}

export function placeBody(body: Body, place: ReturnType<typeof shapePlacer>): PlacedSurface {
  const { shape, position, rotation, angularVelocity: spin } = body;
  const arm = vec3.subtract(position, body.centerOfMass);
  const motion = { velocity: vec3.add(body.velocity, vec3.cross(spin, arm)), spin };
  return { ...place(shape, { position, rotation, scale: UNSCALED }), motion };
}

/**
 * Births on a shape as it is drawn, a model's too, uniformly by area.
 *
 * @example
 * new ParticleSystem({ emitter: shapeSource({ type: "capsule", radius: 0.2, height: 1 }) });
 */
export function shapeSource(definition: ShapeDefinition): ParticleSource {
  return stillSurface(patchworkOfShape(parse(shape, definition)));
}

/**
 * Births on a body, wherever it goes. Step the system after each step of the world.
 *
 * @example
 * new ParticleSystem({ preset: "fire", emitter: bodySource(world.body("crate")) });
 */
export function bodySource(body: Body): ParticleSource {
  if (typeof body?.removed !== "boolean") {
    throw new InputError(["body"], mustBe("a body: world.body(name)", body));
  }
  const place = shapePlacer();
  return new MovingSurface(
    () => (body.removed ? undefined : placeBody(body, place)),
    placeBody(body, place),
  );
}
