import { vec3 } from "../math/index.ts";
import { createWiggle, type Wiggle } from "../noise/wiggle.ts";
import { InputError, type BodyDefinition, type BodyType, type Path } from "../schema/index.ts";
import { overrideMaterial } from "../schema/material.ts";
import { UNTURNED } from "./format/angles.ts";
import type { BodyEntry } from "./format/body.ts";
import { SCENE_LIMITS } from "./limits.ts";
import type { MaterialLibrary } from "./materials.ts";
import type { Namer } from "./names.ts";
import { compose, invert } from "./pose.ts";
import { makeCopies, type Copy, type Solid, type Surroundings } from "./repeats/copies.ts";
import { readKeyframes } from "./timeline/keyframes.ts";
import type { Track } from "./timeline/track.ts";
import { checkWiggleSpeed, wiggleTrack } from "./timeline/wiggle-track.ts";

export type PlainBody = BodyDefinition & Solid & { readonly name: string; readonly type: BodyType };

/** One body of a scene: what a `World` takes, and the path that it follows, if any. */
export interface Actor {
  readonly definition: PlainBody;
  readonly track: Track | undefined;
  /** Of a dynamic body: it moves only how the body is drawn. */
  readonly wiggle?: Wiggle | undefined;
}

export interface ExpansionContext extends Surroundings {
  readonly materials: MaterialLibrary;
  readonly namer: Namer;
  readonly rate: number;
  /** When the bodies enter the scene, in seconds. */
  readonly arrival: number;
}

/** The bodies that one entry stands for. */
export function expandBody(entry: BodyEntry, context: ExpansionContext, path: Path): Actor[] {
  const { material, repeat, keyframes, loop: _, wiggle, rotation = UNTURNED, ...plain } = entry;
  const { density, friction, restitution, look } = overrideMaterial(
    context.materials.find(material, [...path, "material"]),
    entry,
  );
  if (context.allowance < 1) {
    throw new InputError(path, `a scene may have at most ${SCENE_LIMITS.bodies} bodies.`);
  }
  const original = { shape: entry.shape, position: entry.position, rotation: rotation.quaternion };
  const copies: Copy[] = repeat
    ? makeCopies(original, repeat, context, [...path, "repeat"])
    : [original];

  const reach = copies.reduce(
    (far, copy) => Math.max(far, vec3.distance(copy.position, entry.position)),
    0,
  );
  const lead = keyframes && readKeyframes(entry, keyframes, { ...context, reach }, path);
  const [real, drawn] = entry.type === "dynamic" ? [undefined, wiggle] : [wiggle, undefined];
  if (real) checkWiggleSpeed(real, context.rate, path);

  return copies.map((copy, index) => {
    // Copies follow keyframes as one rigid arrangement.
    const offset = lead && compose(invert(original), copy);
    const keyed = offset && ((time: number) => compose(lead(time), offset));
    const name = context.namer.nameOf(entry, entry.shape.type, index, path);
    const track = real ? wiggleTrack(keyed ?? (() => copy), real, name) : keyed;
    const { position, rotation } = track?.(context.arrival) ?? copy;
    // Spreading `plain` and adding keys to it is many times slower.
    const definition = Object.assign({}, plain, {
      name,
      position,
      rotation,
      density: entry.mass === undefined ? density : undefined,
      friction,
      restitution,
      look: copy.color ? { ...look, color: copy.color } : look,
    });
    return { definition, track, wiggle: drawn && createWiggle(drawn, name) };
  });
}
