import * as z from "zod/mini";
import { didYouMean } from "../../schema/did-you-mean.ts";
import { convert, field, Refusal } from "../../schema/field.ts";
import { InputError, quote, type Path } from "../../schema/input-error.ts";
import { parse } from "../../schema/parse.ts";
import type { Source } from "../../schema/text/source.ts";
import { mustBe } from "../../schema/wording.ts";
import { ROLES, type Role } from "../roles.ts";
import type { Skeleton } from "./skeleton.ts";

export const BONE_MAP_VERSION = 1;

/** A node's name, or its number where names are missing or repeat. */
export type BoneName = string | number;

/** Which bone is which. What it leaves out is worked out, and `null` says that there is none. */
export interface BoneMap {
  aplombBones?: number;
  skeleton?: "humanoid" | "creature";
  /** The node that a fix moves. */
  root?: BoneName;
  bones?: { [Name in Role]?: BoneName | null };
  /** The bones that a creature stands on. */
  paws?: readonly BoneName[];
}

export const boneName = field<BoneName, BoneName>({ type: ["string", "integer"] }, (value) =>
  typeof value === "string" || (Number.isInteger(value) && (value as number) >= 0)
    ? (value as BoneName)
    : new Refusal(mustBe("a bone's name, or its number", value)),
);

const version = field<number, number>({ const: BONE_MAP_VERSION }, (value) => {
  if (value === BONE_MAP_VERSION) return value;
  const isNewer = Number.isInteger(value) && (value as number) > BONE_MAP_VERSION;
  return new Refusal(
    isNewer
      ? `this bone map is of version ${value}, which needs a newer Aplomb.`
      : mustBe(`${BONE_MAP_VERSION}`, value),
  );
});

const roleKeys = ROLES.map((role) => [role, z.optional(z.nullable(boneName))]);

const written = z.strictObject({
  aplombBones: z.optional(version),
  skeleton: z.optional(z.enum(["humanoid", "creature"])),
  root: z.optional(boneName),
  bones: z.optional(z.strictObject(Object.fromEntries(roleKeys))),
  paws: z.optional(z.array(boneName)),
});

const sources = new WeakMap<BoneMap, Source>();

/** Gives back the very map that it checks, which so keeps its place in a file. */
export const boneMap = convert(z.unknown(), (map) => {
  try {
    parse(written, map);
    return map as BoneMap;
  } catch (error) {
    if (error instanceof InputError) return new Refusal(error.reason, error.path);
    throw error;
  }
}) as z.ZodMiniType<BoneMap, BoneMap>;

export function placeMap(map: BoneMap, source: Source): BoneMap {
  sources.set(map, source);
  return map;
}

export function placeIn(map: BoneMap, path: Path): string | undefined {
  return sources.get(map)?.placeOf(path);
}

/** Exporters add and drop namespaces, and people type in any case. */
const loosely = (name: string): string =>
  name
    .slice(name.lastIndexOf(":") + 1)
    .trim()
    .normalize()
    .toLowerCase();

/** The nodes that a name may mean. Bones come before the meshes that share their names. */
export function nodesNamed({ nodes, joints }: Skeleton, name: string): number[] {
  const all = nodes.map((_, node) => node);
  const exactly = (node: number): boolean => nodes[node].name === name;
  const roughly = (node: number): boolean => loosely(nodes[node].name) === loosely(name);
  const matches = [joints.filter(exactly), all.filter(exactly), joints.filter(roughly)];
  return matches.find((found) => found.length > 0) ?? [];
}

export function resolveBone(skeleton: Skeleton, name: BoneName, path: Path): number {
  const { nodes, bones } = skeleton;
  if (typeof name === "number") {
    if (name < nodes.length) return name;
    throw new InputError(path, `there is no node ${name}. The last is ${nodes.length - 1}.`);
  }
  const found = nodesNamed(skeleton, name);
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const numbers = found.slice(0, 10).join(", ");
    throw new InputError(path, `several nodes are named ${quote(name)}. Use a number: ${numbers}.`);
  }
  if (/^\d+$/.test(name)) return resolveBone(skeleton, Number(name), path);
  const known = bones.map((bone) => nodes[bone].name);
  const hint =
    didYouMean(name, known) ||
    didYouMean(
      name,
      known.map((full) => full.slice(full.lastIndexOf(":") + 1)),
    );
  throw new InputError(path, `no bone is named ${quote(name)}.${hint}`);
}
