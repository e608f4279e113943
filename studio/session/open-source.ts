import { loadScene } from "../../src/scene/models/load-scene.ts";
import type { Scene } from "../../src/scene/scene.ts";
import { readAsset } from "./assets.ts";
import type { Source } from "./source.ts";

export async function openSource(source: Source): Promise<Scene> {
  const { file, assets = {} } = source;
  if (source.kind === "module")
    return (await import("./open-module.ts")).openModule({ file, assets });
  return loadScene(source.text, { file, read: (path) => readAsset(assets, path) });
}
