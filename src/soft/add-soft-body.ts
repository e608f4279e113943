import { parse } from "../schema/index.ts";
import type { SoftBody } from "../world/soft/soft-body.ts";
import { checkWorld } from "../world/check-world.ts";
import type { World } from "../world/world.ts";
import { plainSoftBody, type SoftBodyDefinition, type SoftBodySettings } from "./format.ts";
import { lower } from "./kinds.ts";
import type { Lowered } from "./lowered.ts";

/**
 * Adds cloth, a balloon, jelly or a strand to a world, and gives its handle.
 *
 * @example
 * const flag = addSoftBody(world, { type: "cloth", pins: [{ select: "left" }], wind: [8, 0, 0] });
 * world.step();
 * flag.mesh.positions;
 */
export function addSoftBody(world: World, definition: SoftBodyDefinition): SoftBody {
  checkWorld(world);
  const soft = parse(plainSoftBody, definition);
  return addLowered(world, soft, lower(soft));
}

/** Copies may share what was lowered. */
export function addLowered(world: World, soft: SoftBodySettings, lowered: Lowered): SoftBody {
  const { color, roughness, metalness } = lowered.look;
  const look = {
    color: soft.look?.color ?? color,
    roughness: soft.look?.roughness ?? roughness,
    metalness: soft.look?.metalness ?? metalness,
  };
  const gravityScale = soft.gravityScale * (1 - (lowered.buoyancy ?? 0));
  return world.softStore.add({ ...soft, look, gravityScale }, lowered.model);
}
