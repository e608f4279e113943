import { InputError } from "../../schema/input-error.ts";
import type { AnimationSource, OpenedAnimation } from "../animation-codec.ts";
import { Asset } from "./asset.ts";
import { readTakes } from "./read-takes.ts";

export async function open({ bytes, file, read }: AnimationSource): Promise<OpenedAnimation> {
  const { origins, warnings } = await readTakes(await Asset.open(bytes, file, read));
  return {
    takes: [...origins.keys()],
    warnings: warnings.map((text) => `${file}  ${text}`),
    edit: create,
  };
}

export async function create(): Promise<Uint8Array> {
  throw new InputError([], "glTF cannot be written yet.");
}
