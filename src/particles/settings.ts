import type { ReadonlyQuat, ReadonlyVec3 } from "../math/index.ts";
import type { Numbers } from "../schema/index.ts";
import type { KindSettings, ScheduleSettings } from "./format.ts";
import type { ParticleCollider, ParticleSource } from "./hooks.ts";

/** A particle's offset in metres. `random` holds four numbers of its own, from 0 up to 1. */
export type ParticlePath = (age: number, random: readonly number[], life: number) => Numbers;

export interface Place {
  readonly position: ReadonlyVec3;
  readonly rotation: ReadonlyQuat;
}

/** What carries an emitter. */
export interface Leader {
  readonly start: Place;
  /** At the end of the step under way; nothing once it has been removed. */
  now(): Place | undefined;
}

/** One kind of particle: a system's own, or a child of theirs. */
export type Kind = KindSettings<ParticlePath>;

/** The size of a kind's pool. */
export interface Room {
  readonly capacity: number;
  /** Whether that is for the living alone, and not for every birth during the longest life. */
  readonly sheds: boolean;
}

/** A checked system, from the API or from a scene. */
export interface SystemSettings extends Kind, ScheduleSettings {
  readonly position: ReadonlyVec3 | ((time: number) => ReadonlyVec3);
  readonly rotation: ReadonlyQuat | ((time: number) => ReadonlyQuat);
  /** Position and rotation are in its space. */
  readonly leader?: Leader | undefined;
  /** Takes the place of `emitter`. */
  readonly source?: ParticleSource | undefined;
  /** Of each kind that gives no `capacity`. Default 1. */
  readonly leastCapacity?: number;
  /** Whether only its swarms' names and sizes are wanted, so an early start need not be played. */
  readonly isTrial?: boolean;
  /** For the children too. */
  readonly collider?: ParticleCollider | undefined;
}
