import type { Take } from "../../clip/take.ts";
import { checkTake } from "../../particles/sources/character-source.ts";
import { addParts } from "../../rigs/add-parts.ts";
import { Rig } from "../../rigs/rig.ts";
import { parse } from "../../schema/index.ts";
import type { DeformingMesh } from "../../simulation/mesh.ts";
import { checkWorld } from "../../world/check-world.ts";
import type { World } from "../../world/world.ts";
import { follow } from "../timeline/follow.ts";
import { type CharacterOptions, characterOptions, type CharacterSettings } from "./format.ts";
import { playedLimbs } from "./limbs.ts";
import type { Performer } from "./performer.ts";
import { poserOf } from "./poser.ts";
import { skinMesh } from "./skin-mesh.ts";

/** A character that plays an animation in a world. `body("chest")` is the body of a bone. */
export class AnimatedCharacter extends Rig {
  readonly #meshAt: ((time: number) => DeformingMesh) | undefined;
  readonly #start: number;

  /** @internal */
  constructor(world: World, performer: Performer, settings: CharacterSettings) {
    const poser = poserOf(performer, settings);
    const limbs = playedLimbs(performer, settings, poser);
    const parts = { bodies: limbs.map(({ definition }) => definition), joints: [] };
    addParts(world, parts);
    super(world, settings.name, parts);
    this.#meshAt = performer.hasMesh ? skinMesh(performer, settings, poser) : undefined;
    const from = (this.#start = world.stepCount);
    const followers = limbs.map(({ definition: { name }, track }) => ({
      body: world.body(name),
      // In whole steps, so that one step's end and the next one's start are the same time.
      track: (time: number) => track((Math.round(time * world.rate) - from) / world.rate),
      ...{ name, from, until: Infinity },
    }));
    // It stays after `remove`, since a rewind may bring the bodies back.
    world.on("beforeStep", () => {
      for (const follower of followers) if (!follower.body.removed) follow(world, follower);
    });
  }

  /** Its skin in the world, at the moment that `world.transforms` shows, if the file has one. */
  get mesh(): DeformingMesh | undefined {
    const { stepCount, blend, rate } = this.world;
    return this.#meshAt?.(Math.max(0, stepCount - this.#start - 1 + blend) / rate);
  }
}

/**
 * Plays a take in a world from now on, as a kinematic body for each bone, fitted to the character.
 *
 * @example
 * const { takes } = await readAnimation(await readFile("run.glb"));
 * await addCharacter(world, takes[0], { name: "hero" });
 * cape.pin({ select: "top", body: "hero.chest" });
 */
export async function addCharacter(
  world: World,
  take: Take,
  options: CharacterOptions,
): Promise<AnimatedCharacter> {
  checkWorld(world);
  checkTake(take);
  const settings = parse(characterOptions, options);
  const { performerOf } = await import("./performer.ts");
  return new AnimatedCharacter(
    world,
    await performerOf(take, { boneMap: settings.boneMap }),
    settings,
  );
}
