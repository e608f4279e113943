import * as z from "zod/mini";
import { pathBeside, readBytes, type ReadFile } from "../../formats/paths.ts";
import { characterKeys, type Figure, figureOf } from "../../particles/sources/character-source.ts";
import { field, Refusal } from "../../schema/field.ts";
import { optional, required } from "../../schema/help.ts";
import { InputError, parse } from "../../schema/index.ts";
import { mustBe } from "../../schema/wording.ts";

type Entry = Record<string, unknown>;

const isCharacterFile = (path: unknown): path is string =>
  typeof path === "string" && /\.(bvh|fbx|glb|gltf|vrma?)(\?|$)/i.test(path);

const isFigure = (value: unknown): value is Figure =>
  (value as Partial<Figure> | null)?.skin?.positions instanceof Float32Array;

/** `loadScene` has put a figure in place of each path by now. */
const loadedFile = field<string, Figure>({ type: "string" }, (value) => {
  if (isFigure(value)) return value;
  return new Refusal(
    isCharacterFile(value)
      ? "a character has to be read from its file first. Open the scene with loadScene()."
      : mustBe("the path of a .glb, .gltf, .vrm, .fbx or .bvh file", value),
  );
});

const animation = optional(
  z.union([z.string(), z.number()]),
  "Its name, or its number from 0. Default: the first.",
);

export const characterEmitter = z.strictObject({
  type: required(z.literal("character"), "The skin of an animated character."),
  file: required(loadedFile, "A .glb, .gltf, .vrm, .fbx or .bvh file, relative to the scene."),
  animation,
  ...characterKeys,
});

/** The emitters of a scene, not yet checked, that name a character's file. */
export function findCharacters(scene: unknown): { emitter: Entry; file: string; index: number }[] {
  const systems = (scene as Entry | null)?.particles;
  return (Array.isArray(systems) ? systems : []).flatMap((system, index) => {
    const emitter = system?.emitter;
    const isNamed = emitter?.type === "character" && isCharacterFile(emitter.file);
    return isNamed ? [{ emitter, file: emitter.file, index }] : [];
  });
}

export async function loadFigure(emitter: Entry, scene: string, read: ReadFile): Promise<Figure> {
  const [{ readAnimation }, { chooseTakes }, { measureBody }] = await Promise.all([
    import("../../formats/animation-file.ts"),
    import("../../formats/choose-takes.ts"),
    import("../../motion/body/measure-body.ts"),
  ]);
  const file = pathBeside(scene, emitter.file as string);
  const { takes } = await readAnimation(await readBytes(file, read), { file, read });
  const [take] = chooseTakes(takes, parse(animation, emitter.animation, ["animation"]));
  const figure = await figureOf(take);
  try {
    const { assumed, firstFrame } = await measureBody(take);
    const from = firstFrame / take.clip.fps;
    return {
      ...figure,
      usual: { metersPerUnit: assumed.metersPerUnit.value, up: assumed.up.value, from },
    };
  } catch (error) {
    // What has no body to measure, such as an animated prop, is taken as its file states.
    if (error instanceof InputError) return figure;
    throw error;
  }
}
