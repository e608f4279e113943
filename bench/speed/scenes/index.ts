import { chains } from "./chains.ts";
import { hulls, pile } from "./pits.ts";
import { pyramid } from "./pyramid.ts";
import { ragdolls } from "./ragdolls.ts";
import { rays } from "./rays.ts";
import { rollback } from "./rollback.ts";
import { sleepers } from "./sleepers.ts";
import { terrain } from "./terrain.ts";

export const scenes = { pyramid, pile, hulls, chains, ragdolls, terrain, sleepers, rays, rollback };

export type SceneName = keyof typeof scenes;

export const SCENE_NAMES = Object.keys(scenes) as SceneName[];
