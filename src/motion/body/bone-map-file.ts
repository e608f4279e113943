import * as z from "zod/mini";
import {
  BONE_MAP_VERSION,
  boneMap,
  nodesNamed,
  placeMap,
  placeIn,
} from "../../anatomy/mapping/bone-map.ts";
import type { BoneMap } from "../../anatomy/mapping/bone-map.ts";
import { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import { ROLES } from "../../anatomy/roles.ts";
import { InputError } from "../../schema/input-error.ts";
import { parse } from "../../schema/parse.ts";
import { readJsonc, type TextKind } from "../../schema/text/read-jsonc.ts";
import { Source } from "../../schema/text/source.ts";
import type { Kinematics } from "./kinematics.ts";

const BONE_MAP_TEXT: TextKind = {
  noun: "bone map",
  least: '{ "bones": {} }',
  characters: 10_000_000,
  nesting: 8,
};

/** The listing of a skeleton is indented no deeper than this. */
const DEEPEST = 40;

/**
 * A bone map from its text. A fault in it, whether found now or when it meets a skeleton, is an
 * `InputError` with its line and column in `file`.
 *
 * @example
 * const boneMap = parseBoneMap('{ "bones": { "head": "Skull" } }', { file: "hero.json" });
 * await check(take, { boneMap });
 */
export function parseBoneMap(text: string, { file = "bone map" }: { file?: string } = {}): BoneMap {
  const source = new Source(parse(z.string(), text, ["text"]), file);
  const written = readJsonc(source, BONE_MAP_TEXT);
  try {
    return placeMap(parse(boneMap, written), source);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.path, error.reason, source.placeOf(error.path));
  }
}

/** Runs `work`, and gives the faults that it finds in a map their place in the map's file. */
export async function placingFaults<Result>(
  map: BoneMap | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError) || error.path[0] !== "boneMap") throw error;
    const path = error.path.slice(1);
    const place = map && placeIn(map, path);
    throw place ? new InputError(path, error.reason, place) : error;
  }
}

/** The map that a body was measured with, as a file to edit, with the skeleton listed under it. */
export function printBoneMap({ take, assumed, roles, root, model }: Kinematics): string {
  const skeleton = new Skeleton(take);
  // A line or paragraph separator would end a comment.
  const quoted = (name: string): string =>
    JSON.stringify(name).replace(
      /[\u2028\u2029]/g,
      (mark) => `\\u${mark.charCodeAt(0).toString(16)}`,
    );
  const refer = (node: number | undefined): string => {
    if (node === undefined) return "null";
    const { name } = skeleton.nodes[node];
    return name && nodesNamed(skeleton, name).join() === `${node}` ? quoted(name) : `${node}`;
  };
  const paws = model.points.filter(({ kind }) => kind === "paw").map(({ node }) => refer(node));
  const bones = ROLES.map((role) => `    "${role}": ${refer(roles[role])}`);
  const depths = new Map<number | undefined, number>();
  const listing = skeleton.joints.map((joint) => {
    const depth = Math.min(DEEPEST, (depths.get(skeleton.parent(joint)) ?? -1) + 1);
    depths.set(joint, depth);
    return `// ${`${joint}`.padStart(4)} ${" ".repeat(depth)}${quoted(skeleton.nodes[joint].name)}`;
  });
  return [
    "{",
    `  "aplombBones": ${BONE_MAP_VERSION},`,
    `  "skeleton": "${assumed.skeleton.value}",`,
    `  "root": ${refer(root)},`,
    assumed.skeleton.value === "humanoid"
      ? `  "bones": {\n${bones.join(",\n")}\n  }`
      : `  "paws": [${paws.join(", ")}]`,
    "}",
    "// Give a bone by its name or its number:",
    ...listing,
    "",
  ].join("\n");
}
