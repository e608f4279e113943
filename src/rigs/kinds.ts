import type { BodyType } from "../schema/index.ts";
import type { World } from "../world/world.ts";
import { Car } from "./car/car.ts";
import { carParts } from "./car/parts.ts";
import { Character } from "./character/character.ts";
import { characterParts } from "./character/parts.ts";
import type { RigSettings } from "./format.ts";
import type { RigJoint, RigParts } from "./parts.ts";
import { ragdollParts } from "./ragdoll/parts.ts";
import { Ragdoll } from "./ragdoll/ragdoll.ts";
import type { Rig } from "./rig.ts";
import { ropeParts } from "./rope/parts.ts";
import { Rope } from "./rope/rope.ts";

/** The handle that each type of rig has. */
export interface RigHandles {
  ragdoll: Ragdoll;
  car: Car;
  rope: Rope;
  chain: Rope;
  character: Character;
}

export function partsOf(rig: RigSettings): RigParts {
  if (rig.type === "ragdoll") return ragdollParts(rig);
  if (rig.type === "car") return carParts(rig);
  return rig.type === "character" ? characterParts(rig) : ropeParts(rig);
}

export function handleOf(world: World, rig: RigSettings, parts: RigParts): Rig {
  if (rig.type === "ragdoll") return new Ragdoll(world, rig, parts);
  if (rig.type === "car") return new Car(world, rig, parts);
  if (rig.type === "character") return new Character(world, rig, parts);
  return new Rope(world, rig, parts);
}

/** The other bodies that a rig is tied to, each with the key that names it. */
export function tiesOf(rig: RigSettings): [key: string, body: string][] {
  if (!("from" in rig)) return [];
  return (["fromBody", "toBody"] as const).flatMap((key) =>
    rig[key] === undefined ? [] : [[key, rig[key]]],
  );
}

/** All its joints but a tether between two bodies that cannot move it. */
export function neededJoints(
  { bodies, joints }: RigParts,
  typeOf: (name: string) => BodyType,
): RigJoint[] {
  const own = new Set(bodies.map(({ name }) => name));
  return joints.filter((joint) =>
    joint.bodies.some((name) => own.has(name) || typeOf(name) === "dynamic"),
  );
}
