/** Ready-made ragdolls, cars, ropes, chains and walking characters. */
export { addRig, rigParts } from "./add-rig.ts";
export type { Car } from "./car/car.ts";
export type { CarControls } from "./car/format.ts";
export type { Character } from "./character/character.ts";
export type { CharacterState } from "./character/state.ts";
export type { RigDefinition } from "./format.ts";
export type { RigParts } from "./parts.ts";
export type { RagdollPose } from "./ragdoll/format.ts";
export type { Ragdoll } from "./ragdoll/ragdoll.ts";
export type { Rig } from "./rig.ts";
export type { Rope } from "./rope/rope.ts";
