import { vec3, type Vec3 } from "../../math/index.ts";
import { parse, position, type Numbers } from "../../schema/index.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { World } from "../../world/world.ts";
import { partName, type RigParts } from "../parts.ts";
import { Rig } from "../rig.ts";
import { advance, headingOf } from "./advance.ts";
import { jumpSpeed, walkingVelocity, type CharacterSettings } from "./format.ts";
import { AT_REST, characterState, type CharacterState } from "./state.ts";

/** The one handle that moves each character. One whose body was removed must leave a namesake alone. */
const movers = new WeakMap<World, Map<string, Character>>();

/**
 * A kinematic capsule that moves itself before each step of its world.
 *
 * @example
 * const hero = addRig(world, { type: "character", name: "hero" });
 * hero.walk([1.5, 0, 0]);
 * if (hero.ground) hero.jump(4);
 */
export class Character extends Rig {
  readonly #settings: CharacterSettings;
  #state = AT_REST;
  #unsubscribe: (() => void) | undefined;

  /** @internal */
  constructor(world: World, settings: CharacterSettings, parts: RigParts) {
    super(world, settings.name, parts);
    this.#settings = settings;
    this.#startMoving();
  }

  /** Of its feet. Setting it is a jump in space, which ends any fall. */
  get position(): Vec3 {
    return vec3.addScaled(this.body("body").position, vec3.Y, -this.#settings.height / 2);
  }
  set position(value: Numbers) {
    const feet = parse(position, value, ["position"]);
    this.body("body").position = vec3.addScaled(feet, vec3.Y, this.#settings.height / 2);
    this.#state = { ...AT_REST, walk: this.#state.walk };
  }

  /** Its turn about Y from facing +Z. It faces the way that it walks, and turns with its ground. */
  get heading(): number {
    return headingOf(this.body("body"));
  }

  /** What it stands on: nothing in the air, or on a slope that is too steep. */
  get ground(): Body | undefined {
    const name = this.#state.foothold?.body;
    return name !== undefined && this.world.has(name) ? this.world.body(name) : undefined;
  }

  /** Walks at a level velocity over its ground until the next call. It also steers in the air. */
  walk(velocity: Numbers): void {
    this.#state = { ...this.#state, walk: parse(walkingVelocity, velocity, ["velocity"]) };
  }

  /** Leaves the ground at the next step, at `speed` m/s upward. In the air it does nothing. */
  jump(speed: number): void {
    this.#state = { ...this.#state, jump: parse(jumpSpeed, speed, ["speed"]) };
  }

  /** What a checkpoint of the world leaves out, as plain data. */
  save(): CharacterState {
    return structuredClone(this.#state);
  }

  /** Goes back to a saved state. Rewind the world to the same moment. */
  restore(state: CharacterState): void {
    this.#state = parse(characterState, state, ["state"]);
    this.#startMoving();
  }

  override remove(): void {
    super.remove();
    this.#stopMoving();
  }

  #stopMoving(): void {
    if (this.#unsubscribe) movers.get(this.world)?.delete(this.name);
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
  }

  #startMoving(): void {
    if (this.#unsubscribe) return;
    const byName = movers.get(this.world) ?? new Map<string, Character>();
    const namesake = byName.get(this.name);
    if (namesake) namesake.#stopMoving();
    movers.set(this.world, byName.set(this.name, this));
    const name = partName(this, "body");
    this.#unsubscribe = this.world.on("beforeStep", (world) => {
      if (world.has(name))
        this.#state = advance(world, this.#settings, world.body(name), this.#state);
    });
  }
}
