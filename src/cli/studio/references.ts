import { posix } from "node:path";
import { type AnyNode, parse } from "acorn";
import { Asset } from "../../formats/gltf-takes/asset.ts";
import { readModel } from "../../formats/models/read-model.ts";
import { pathBeside } from "../../formats/paths.ts";
import { SCENE_TEXT } from "../../scene/limits.ts";
import { findModels } from "../../scene/models/find-models.ts";
import { findCharacters } from "../../scene/models/load-character.ts";
import { findSprites } from "../../scene/models/sprites.ts";
import { findMeshFiles } from "../../scene/soft/find-entries.ts";
import { PICTURE_FILE } from "../../schema/swarm-drawing.ts";
import { readJsonc } from "../../schema/text/read-jsonc.ts";
import { Source } from "../../schema/text/source.ts";
import { textOf } from "../../schema/text/text-of.ts";
import type { FileKind } from "../../schema/served-state.ts";

type Read = (path: string) => Promise<Uint8Array>;

const isAsset = (path: unknown): path is string =>
  typeof path === "string" &&
  (/\.(obj|gltf|glb|vrma?|fbx|bvh)$/i.test(path) || PICTURE_FILE.test(path));

/** A fault only ends the search in that file. The page meets the same one, and shows it. */
const ignore = (): void => {};

/** Calls `read` for every file that this one refers to, directly or through others. */
export async function readReferences(file: string, kind: FileKind, read: Read): Promise<void> {
  if (kind === "clip") return readGltfParts(file, read).catch(ignore);
  const models = await (kind === "scene" ? modelsOfScene : readImports)(file, read).catch(() => []);
  for (const model of new Set(models.map((path) => pathBeside(file, path)))) {
    if (PICTURE_FILE.test(model)) await read(model).catch(ignore);
    else await (/\.obj$/i.test(model) ? readModel : readGltfParts)(model, read).catch(ignore);
  }
}

async function readGltfParts(file: string, read: Read): Promise<void> {
  const bytes = await read(file);
  if (/\.(bvh|fbx)$/i.test(file)) return;
  const asset = await Asset.open(bytes, file, read);
  const { buffers = [], images = [] } = asset.json;
  for (const { uri } of [...buffers, ...images]) {
    if (uri !== undefined && !/^data:/i.test(uri)) await asset.fetch(uri, []).catch(ignore);
  }
}

async function modelsOfScene(file: string, read: Read): Promise<string[]> {
  const scene = readJsonc(new Source(textOf(await read(file), file), file), SCENE_TEXT);
  const models = findModels(scene).map(({ holder }) => (holder.shape as { file?: unknown }).file);
  const characters = findCharacters(scene).map(({ file }) => file);
  const sprites = findSprites(scene).map(({ drawing }) => drawing.sprite);
  const meshes = findMeshFiles(scene).map(({ mesh }) => mesh.file);
  return [...models, ...meshes, ...characters, ...sprites].filter(isAsset);
}

/** Reads a module's own imports, and gives the models and sprites that any of them names. No code is run. */
async function readImports(scene: string, read: Read): Promise<string[]> {
  const modules = new Set([scene]);
  const models: string[] = [];
  async function search(file: string): Promise<void> {
    const text = textOf(await read(file), file);
    if (/\.json$/i.test(file)) return;
    for (const node of nodesOf(parse(text, { ecmaVersion: "latest", sourceType: "module" }))) {
      const [written, imported] = [stringOf(node), "source" in node && stringOf(node.source)];
      if (isAsset(written)) models.push(written);
      if (imported && /^\.\.?\//.test(imported)) {
        modules.add(posix.normalize(pathBeside(file, imported)));
      }
    }
  }
  for (const file of modules) await search(file).catch(ignore);
  return models;
}

function nodesOf(program: AnyNode): AnyNode[] {
  const nodes = [program];
  for (const node of nodes) {
    for (const child of Object.values(node).flat()) {
      if (typeof child?.type === "string") nodes.push(child);
    }
  }
  return nodes;
}

function stringOf(node: AnyNode | null | undefined): string | undefined {
  if (node?.type === "Literal" && typeof node.value === "string") return node.value;
  const isPlain = node?.type === "TemplateLiteral" && node.expressions.length === 0;
  return isPlain ? (node.quasis[0].value.cooked ?? undefined) : undefined;
}
