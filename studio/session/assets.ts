import { InputError } from "../../src/schema/index.ts";
import { textOf } from "../../src/schema/text/text-of.ts";
import type { Assets } from "./source.ts";

/** `./models/../a.glb` as `a.glb`. */
export function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The one place where a scene's path becomes a request. */
export async function readAsset(assets: Assets, path: string): Promise<Uint8Array> {
  const refuse = (cause: string): InputError =>
    new InputError([], `cannot read it: ${cause}`, path);
  const key = normalize(path);
  if (!Object.hasOwn(assets, key)) {
    throw refuse(
      "the studio does not have it. Check its path, and open the scene with aplomb studio FILE.",
    );
  }
  const response = await fetch(assets[key], { mode: "same-origin", cache: "no-cache" }).catch(
    () => {
      throw refuse("the server does not answer.");
    },
  );
  if (!response.ok) throw refuse(`the server answers ${response.status} ${response.statusText}.`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function readAssetText(assets: Assets, path: string): Promise<string> {
  return textOf(await readAsset(assets, path), path);
}
