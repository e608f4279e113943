import * as z from "zod/mini";
import { boneMap } from "../../anatomy/mapping/bone-map.ts";
import { pathBeside, readBytes, type ReadFile } from "../../formats/paths.ts";
import { characterKeys, type Figure } from "../../particles/sources/character-source.ts";
import { field, Refusal } from "../../schema/field.ts";
import { optional, required } from "../../schema/help.ts";
import { parse, type Path } from "../../schema/index.ts";
import { mustBe } from "../../schema/wording.ts";

type Entry = Record<string, unknown>;

const isCharacterFile = (path: unknown): path is string =>
  typeof path === "string" && /\.(bvh|fbx|glb|gltf|vrma?)(\?|$)/i.test(path);

const isFigure = (value: unknown): value is Figure =>
  (value as Partial<Figure> | null)?.skin?.positions instanceof Float32Array;

/** `loadScene` has put a figure in place of each path by now. */
export const characterFile = <Loaded extends Figure>() =>
  field<string, Loaded>({ type: "string" }, (value) => {
    if (isFigure(value)) return value as Loaded;
    return new Refusal(
      isCharacterFile(value)
        ? "a character has to be read from its file first. Open the scene with loadScene()."
        : mustBe("the path of a .glb, .gltf, .vrm, .fbx or .bvh file", value),
    );
  });

export const animation = optional(
  z.union([z.string(), z.number()]),
  "Its name, or its number from 0. Default: the first.",
);

export const characterEmitter = z.strictObject({
  type: required(z.literal("character"), "The skin of an animated character."),
  file: required(characterFile(), "A .glb, .gltf, .vrm, .fbx or .bvh file, relative to the scene."),
  animation,
  ...characterKeys,
});

/** An entry of a scene, not yet checked, that names a character's file. */
interface CharacterUse {
  readonly entry: Entry;
  readonly file: string;
  readonly path: Path;
}

/** Those of `characters`, and the emitters of `particles`. */
export function findCharacters(scene: unknown): CharacterUse[] {
  const listOf = (key: string) => {
    const list = (scene as Entry | null)?.[key];
    return Array.isArray(list) ? list : [];
  };
  const emitters = listOf("particles")
    .map((system, i) => ({ entry: system?.emitter, path: ["particles", i, "emitter"] }))
    .filter(({ entry }) => entry?.type === "character");
  return [
    ...listOf("characters").map((entry, i) => ({ entry, path: ["characters", i] })),
    ...emitters,
  ]
    .map((use) => ({ ...use, file: use.entry?.file }))
    .filter(({ file }) => isCharacterFile(file));
}

/** What takes the place of the entry's file. One of `characters` has limbs too. */
export async function loadFigure(
  { entry, file: name, path }: CharacterUse,
  scene: string,
  read: ReadFile,
): Promise<Figure> {
  const [{ readAnimation }, { chooseTakes }, { measureFigure }, { performerOf }] =
    await Promise.all([
      import("../../formats/animation-file.ts"),
      import("../../formats/choose-takes.ts"),
      import("./measure-figure.ts"),
      import("../characters/performer.ts"),
    ]);
  const file = pathBeside(scene, name);
  const { takes } = await readAnimation(await readBytes(file, read), { file, read });
  const [take] = chooseTakes(takes, parse(animation, entry.animation, ["animation"]));
  if (path[0] === "particles") return (await measureFigure(take)).figure;
  return performerOf(take, { boneMap: parse(z.optional(boneMap), entry.boneMap, ["boneMap"]) });
}
