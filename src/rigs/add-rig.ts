import { didYouMean, InputError, parse, quote } from "../schema/index.ts";
import { checkWorld } from "../world/check-world.ts";
import type { World } from "../world/world.ts";
import { addParts } from "./add-parts.ts";
import { plainRig, type RigDefinition } from "./format.ts";
import { handleOf, neededJoints, partsOf, tiesOf, type RigHandles } from "./kinds.ts";
import type { RigParts } from "./parts.ts";

/**
 * Adds a ragdoll, a car, a rope, a chain or a character to a world, and gives its handle.
 *
 * @example
 * const car = addRig(world, { type: "car", name: "van", mass: 2000 });
 * car.drive({ throttle: 1, steering: 0.3 });
 */
export function addRig<Type extends RigDefinition["type"]>(
  world: World,
  definition: RigDefinition & { type: Type },
): RigHandles[Type] {
  checkWorld(world);
  const rig = parse(plainRig, definition);
  for (const [key, name] of tiesOf(rig)) {
    if (world.has(name)) continue;
    const hint = didYouMean(
      name,
      world.bodies.map((body) => body.name),
    );
    throw new InputError([key], `no body is named ${quote(name)}.${hint}`);
  }
  const parts = partsOf(rig);
  addParts(world, { ...parts, joints: neededJoints(parts, (name) => world.body(name).type) });
  return handleOf(world, rig, parts) as RigHandles[Type];
}

/**
 * The bodies and joints that a rig is made of, to change or to give to `new World()`.
 *
 * @example
 * const world = new World(rigParts({ type: "ragdoll", name: "ada", height: 1.6, mass: 55 }));
 */
export function rigParts(definition: RigDefinition): RigParts {
  const rig = parse(plainRig, definition);
  // With no world, it is not known whether a rope is tied to anything that moves.
  return partsOf("from" in rig ? { ...rig, tether: rig.tether ?? false } : rig);
}
