import type { Body } from "../world/bodies/body.ts";
import type { World } from "../world/world.ts";
import type { RigParts } from "./parts.ts";

/** Adds all of the parts or, if one is refused, none. */
export function addParts(world: World, { bodies, joints }: RigParts): void {
  const added: Body[] = [];
  const links = [];
  try {
    for (const body of bodies) added.push(world.addBody(body));
    for (const joint of joints) links.push(world.addJoint(joint));
  } catch (error) {
    for (const member of [...links, ...added]) world.remove(member);
    throw error;
  }
}
