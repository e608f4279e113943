import { fraction, parse } from "../../schema/index.ts";
import type { World } from "../../world/world.ts";
import type { RigParts } from "../parts.ts";
import { Rig } from "../rig.ts";
import { linkCountOf, type RopeSettings } from "./format.ts";
import { partingOf } from "./parts.ts";

/** A rope or a chain. All its state is in the world. */
export class Rope extends Rig {
  readonly #settings: RopeSettings;

  /** @internal */
  constructor(world: World, settings: RopeSettings, parts: RigParts) {
    super(world, settings.name, parts);
    this.#settings = settings;
  }

  /** Parts it at the joint that is nearest to a share of its length: 0 unties its start, and 1 its end. */
  cut(at = 0.5): void {
    const index = Math.round(parse(fraction, at, ["at"]) * linkCountOf(this.#settings));
    const joint = this.jointIfPresent(`joint_${index}`);
    if (joint && this.#settings.type === "chain" && !this.jointIfPresent(`parting_${index}`)) {
      const bodies = joint.bodies.map(({ name }) => name);
      this.world.addJoint(partingOf(this.#settings, index, { bodies, anchors: joint.anchors }));
    }
    for (const gone of [joint, this.jointIfPresent("tether")]) if (gone) this.world.remove(gone);
  }
}
