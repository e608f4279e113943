import { vec3, type Vec3 } from "../math/index.ts";
import type { Body } from "../world/bodies/body.ts";
import type { Joint } from "../world/joints/joint.ts";
import type { World } from "../world/world.ts";
import { partName, type RigParts } from "./parts.ts";

export function centerOfMassOf(bodies: readonly Body[]): Vec3 {
  const mass = bodies.reduce((sum, body) => sum + body.mass, 0);
  return bodies.reduce<Vec3>(
    (sum, body) => vec3.addScaled(sum, body.centerOfMass, body.mass / mass),
    [0, 0, 0],
  );
}

/** A handle to a rig in a world. It finds its parts by name, so it outlasts a rewind. */
export class Rig {
  readonly name: string;
  protected readonly world: World;
  readonly #parts: RigParts;

  /** @internal */
  constructor(world: World, name: string, parts: RigParts) {
    this.world = world;
    this.name = name;
    this.#parts = parts;
  }

  /** Those that are present. */
  get bodies(): Body[] {
    const present = this.#parts.bodies.filter(({ name }) => this.world.has(name));
    return present.map(({ name }) => this.world.body(name));
  }

  /** Those that have not broken or been removed. */
  get joints(): Joint[] {
    const present = this.#parts.joints.filter(({ name }) => this.world.hasJoint(name));
    return present.map(({ name }) => this.world.joint(name));
  }

  /** Of all its bodies, in the world. */
  get centerOfMass(): Vec3 {
    return centerOfMassOf(this.bodies);
  }

  /** @param part Without the rig's name, such as "head". */
  body(part: string): Body {
    return this.world.body(partName(this, part));
  }

  joint(part: string): Joint {
    return this.world.joint(partName(this, part));
  }

  /** Takes what is left of it out of the world. */
  remove(): void {
    for (const member of [...this.joints, ...this.bodies]) this.world.remove(member);
  }

  protected jointIfPresent(part: string): Joint | undefined {
    return this.world.hasJoint(partName(this, part)) ? this.joint(part) : undefined;
  }
}
