import { findNode } from "../../src/scene/module/find-node.ts";
import { gatherScene, NO_SCENE } from "../../src/scene/module/gather-scene.ts";
import { describeThrown } from "../../src/rules/own/guard.ts";
import { withModels } from "../../src/scene/models/load-scene.ts";
import type { Scene } from "../../src/scene/scene.ts";
import { InputError, type Path } from "../../src/schema/index.ts";
import { readAsset } from "./assets.ts";
import { Linker } from "./linker.ts";
import type { ModuleSource } from "./source.ts";

/** Runs a module, and gives the scene that it exports. */
export async function openModule({ file, assets }: ModuleSource): Promise<Scene> {
  const linker = new Linker(assets);
  try {
    const { url, source, program } = await linker.link(file);
    const exports = await import(/* @vite-ignore */ url).catch((thrown: unknown) => {
      const reason = `loading it threw ${describeThrown(thrown).split("\n")[0]}`;
      throw new InputError([], reason, linker.placeInStack(thrown) ?? file);
    });
    const gathered = gatherScene(exports);
    if (!gathered) throw new InputError([], NO_SCENE, file);
    const placeOf = (path: Path, thrown?: unknown): string => {
      const node = findNode(program, gathered.originOf(path));
      return linker.placeInStack(thrown) ?? (node ? source.placeAt(node.start) : file);
    };
    return await withModels(gathered.definition, { file, placeOf }, (path) =>
      readAsset(assets, path),
    );
  } finally {
    linker.revoke();
  }
}
