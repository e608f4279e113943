import { InputError, parse, type Path } from "../schema/index.ts";
import { mustBe } from "../schema/wording.ts";
import type { WorldDefinition } from "../world/world.ts";
import type { PlainBody } from "./expand-body.ts";
import { codedSceneFormat } from "./format/scene.ts";
import type { Places } from "./places.ts";
import { SCENE_TEXT } from "./limits.ts";
import { readJsonc } from "../schema/text/read-jsonc.ts";
import { Source } from "../schema/text/source.ts";
import { writeScript, type Script } from "./timeline/script.ts";
import { checkWorkload } from "./workload.ts";

/** A scene that has passed every check, with its repeats expanded. It can be played many times. */
export class Scene {
  /** The seconds that a bake covers. */
  readonly duration: number;
  /** The scene before its timeline acts and without its soft bodies, as `new World()` takes it. */
  readonly world: WorldDefinition & { rate: number; bodies: readonly PlainBody[] };
  /** @internal */
  readonly script: Script;
  /** What it was made from, with its models read. @internal */
  readonly definition: unknown;
  readonly #source: Places | undefined;

  constructor(definition: unknown, source?: Places) {
    this.definition = definition;
    this.#source = source;
    try {
      checkWorkload(definition);
      const settings = parse(codedSceneFormat, definition);
      const { gravity, rate, sleep, solver } = settings;
      this.duration = settings.duration;
      this.script = writeScript(settings);
      const { bodies, joints, fields } = this.script;
      this.world = { gravity, rate, sleep, solver, bodies, joints, fields };
    } catch (error) {
      throw error instanceof InputError
        ? this.errorAt(error.path, error.reason, error.cause)
        : error;
    }
  }

  /**
   * The entry that makes the object of this name, be it a copy of a repeat or a part of a rig.
   *
   * @example
   * scene.entryOf("domino_7"); // ["bodies", 1]
   */
  entryOf(name: string): Path | undefined {
    const { userOf, rules } = this.script;
    return (userOf(name) ?? rules.find(({ names }) => names.includes(name))?.path)?.slice();
  }

  /** An error about one of the scene's entries, with its line and column if it came from text. */
  errorAt(path: Path, reason: string, cause?: unknown): InputError {
    return new InputError(path, reason, this.#source?.placeOf(path, cause), cause);
  }
}

/** What `parseScene()` takes. */
export interface ParseSceneOptions {
  /** The name that errors give the text. Default "scene". */
  file?: string;
}

/**
 * Reads and checks the text of a scene file: JSON, with comments and trailing commas.
 *
 * @example
 * parseScene(await readFile("door.json", "utf8"), { file: "door.json" });
 */
export function parseScene(text: string, { file = "scene" }: ParseSceneOptions = {}): Scene {
  if (typeof text !== "string") throw new InputError(["text"], mustBe("a scene file's text", text));
  const source = new Source(text, file);
  return new Scene(readJsonc(source, SCENE_TEXT), source);
}
