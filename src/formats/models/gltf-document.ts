import {
  type Document,
  type GLTF,
  type JSONDocument,
  Logger,
  PlatformIO,
} from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { SHAPE_LIMITS } from "../../schema/shape-limits.ts";
import { meshoptOf } from "../gltf-takes/asset.ts";
import type { ModelFile } from "./files.ts";

const MAX_DEPTH = 1000;

/** Reads one model's files, through the caller's `read`. */
class ModelIO extends PlatformIO {
  readonly #file: ModelFile;

  constructor(file: ModelFile) {
    super();
    this.#file = file;
  }

  protected readURI(uri: string, type: "view"): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: "text"): Promise<string>;
  protected async readURI(uri: string, type: string): Promise<Uint8Array | string> {
    const file = uri === "" ? this.#file : await this.#file.beside(uri);
    return type === "text" ? file.text() : file.bytes;
  }

  protected resolve(_base: string, path: string): string {
    return path.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
  }

  protected dirname(): string {
    return "";
  }
}

/** What the library would take, and then hang on or misread. */
function findFault({ accessors = [], nodes = [] }: GLTF.IGLTF): string | undefined {
  if (accessors.some(({ count }) => count > SHAPE_LIMITS.vertices)) {
    return `a model may have at most ${SHAPE_LIMITS.triangles} triangles.`;
  }
  const parents = new Map(
    nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])),
  );
  for (let node = 0; node < nodes.length; node++) {
    let above: number | undefined = node;
    for (let depth = 0; above !== undefined; depth++, above = parents.get(above)) {
      if (depth > MAX_DEPTH) return `nodes[${node}] is inside itself, or over ${MAX_DEPTH} deep.`;
    }
  }
  return undefined;
}

/** Checks each view, and undoes meshopt: the library knows only the older of its two extensions. */
async function unpackViews({ json, resources }: JSONDocument, file: ModelFile): Promise<void> {
  for (const [index, view] of (json.bufferViews ?? []).entries()) {
    const packed = meshoptOf(view);
    const { buffer, byteOffset = 0, byteLength } = packed ?? view;
    const whole = resources[json.buffers?.[buffer]?.uri ?? "@glb.bin"];
    const stored = whole?.subarray(byteOffset, byteOffset + byteLength);
    if (stored?.length !== byteLength) throw file.fault(`buffers[${buffer}] is cut short.`);
    if (!packed) continue;
    const uri = `@view${index}`;
    resources[uri] = await (await import("./meshopt.ts")).unpackMeshopt(stored, packed);
    view.buffer = json.buffers!.push({ uri, byteLength: view.byteLength }) - 1;
    view.byteOffset = 0;
  }
  for (const list of ["extensionsUsed", "extensionsRequired"] as const) {
    json[list] = json[list]?.filter((name) => !name.endsWith("_meshopt_compression"));
  }
}

export async function readDocument(file: ModelFile): Promise<Document> {
  const io = new ModelIO(file)
    .registerExtensions(ALL_EXTENSIONS)
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .setStrictResources(false);
  const contents = await io.readAsJSON("");
  const fault = findFault(contents.json);
  if (fault) throw file.fault(fault);
  await unpackViews(contents, file);
  if (contents.json.extensionsUsed?.includes("KHR_draco_mesh_compression")) {
    const { loadDraco } = await import("./draco.ts");
    io.registerDependencies({ "draco3d.decoder": await loadDraco() });
  }
  return io.readJSON(contents);
}
