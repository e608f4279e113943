import type { Texture } from "../../geometry/surface.ts";
import { InputError, quote } from "../../schema/index.ts";
import { textOf } from "../../schema/text/text-of.ts";
import { pathBeside, type ReadFile, readBytes } from "../paths.ts";

/** A model's file, and the way to those that it names. */
export class ModelFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly #read: ReadFile;

  constructor(name: string, bytes: Uint8Array, read: ReadFile) {
    this.name = name;
    this.bytes = bytes;
    this.#read = read;
  }

  static async open(name: string, read: ReadFile): Promise<ModelFile> {
    return new ModelFile(name, await readBytes(name, read), read);
  }

  /** A model may not send its reader to another server. */
  async beside(name: string): Promise<ModelFile> {
    if (/^([a-z][a-z\d+.-]+:|[\\/]{2})/i.test(name.trim())) {
      throw this.fault(`it refers to the address ${quote(name)}. Put that file beside the model.`);
    }
    return ModelFile.open(pathBeside(this.name, name), this.#read);
  }

  /** Exporters often write a path of the artist's machine, so the bare name is tried too. */
  async find(written: string): Promise<ModelFile | undefined> {
    const path = written.replace(/^"(.*)"$/, "$1");
    return this.beside(path)
      .catch(() => this.beside(path.split(/[\\/]/).at(-1)!))
      .catch(() => undefined);
  }

  /** Only names and comments can be other than ASCII, so a stray byte does no harm. */
  text(): string {
    return textOf(this.bytes, this.name, { fatal: false });
  }

  fault(reason: string): InputError {
    return new InputError([], reason, this.name);
  }
}

/** The two kinds of image that glTF can hold, known by their first bytes. */
export function textureOf(image: Uint8Array | null | undefined): Texture | undefined {
  if (image?.[0] === 0x89 && image[1] === 0x50) return { image, mimeType: "image/png" };
  if (image?.[0] === 0xff && image[1] === 0xd8) return { image, mimeType: "image/jpeg" };
  return undefined;
}

export const toFraction = (value: number): number => (value > 0 ? Math.min(value, 1) : 0);
