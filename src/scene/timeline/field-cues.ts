import type { Path } from "../../schema/index.ts";
import type { World } from "../../world/world.ts";
import type { FieldEntry } from "../format/mechanisms.ts";
import type { Cast } from "./cast.ts";
import type { CueWriters } from "./cue.ts";

/** Checks a field against the cast and takes it in. The result has a name, and lists single bodies. */
export function enterField(field: FieldEntry, cast: Cast, path: Path): FieldEntry {
  const actors = field.bodies?.flatMap((name, i) => cast.findAny(name, [...path, "bodies", i]));
  const bodies = actors && [...new Set(actors)].map(({ definition }) => definition.name);
  const name = field.name ?? cast.namer.generate(field.type);
  cast.layers.addAll(field.layers, [...path, "layers"]);
  cast.fields.add(name, null, path);
  return { ...field, name, bodies };
}

/** On those of its bodies that the program that plays the scene has not removed. */
export function addField(world: World, field: FieldEntry): void {
  const bodies = field.bodies?.filter((name) => world.has(name) || world.hasSoftBody(name));
  world.addField({ ...field, bodies });
}

export const fieldCues = {
  addField(event, cast, path) {
    const field = enterField(event.field, cast, [...path, "field"]);
    return ({ world }) => addField(world, field);
  },

  removeField({ field: name, time }, cast, path) {
    cast.fields.remove(name, time, [...path, "field"]);
    return ({ world }) => {
      const field = world.fields.find((each) => each.name === name);
      if (field) world.remove(field);
    };
  },
} satisfies Partial<CueWriters>;
