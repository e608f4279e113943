import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { Scene } from "../../scene.ts";
import type { Load } from "../engine.ts";
import { adapt, type World } from "./adapter.ts";

interface Entries {
  aplomb: { World: new (scene: Scene) => World };
  "aplomb/threads": {
    createThreadedWorld(scene: Scene, options: { threads: number }): Promise<World>;
  };
}

/** Measures what users get: the built package, found through its own `exports`. */
export function builtEntry(name: keyof Entries | `aplomb/${string}`): URL {
  const fromRoot = createRequire(new URL("../../../package.json", import.meta.url));
  return pathToFileURL(fromRoot.resolve(name));
}

const importBuilt = <Name extends keyof Entries>(name: Name): Promise<Entries[Name]> =>
  import(builtEntry(name).href);

export const load: Load = async (scene, { threads = 1 } = {}) => {
  if (threads === 1) {
    const { World } = await importBuilt("aplomb");
    return adapt(new World(scene));
  }
  const { createThreadedWorld } = await importBuilt("aplomb/threads");
  return adapt(await createThreadedWorld(scene, { threads }));
};
