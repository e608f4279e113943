import { type Document, type GLTF, Logger, PlatformIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { SHAPE_LIMITS } from "../../schema/shape-limits.ts";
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
function findFault({
  extensionsRequired = [],
  accessors = [],
  nodes = [],
}: GLTF.IGLTF): string | undefined {
  const packing = extensionsRequired.find((name) => /_(mesh|meshopt)_compression$/.test(name));
  if (packing) return `its meshes are compressed with ${packing}. Export it without compression.`;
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

export async function readDocument(file: ModelFile): Promise<Document> {
  const io = new ModelIO(file)
    .registerExtensions(
      ALL_EXTENSIONS.filter(({ EXTENSION_NAME }) => !EXTENSION_NAME.endsWith("_compression")),
    )
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .setStrictResources(false);
  const contents = await io.readAsJSON("");
  const fault = findFault(contents.json);
  if (fault) throw file.fault(fault);
  const sizes = contents.json.buffers?.map(
    ({ uri = "@glb.bin" }) => contents.resources[uri]?.byteLength ?? 0,
  );
  for (const { buffer, byteOffset = 0, byteLength } of contents.json.bufferViews ?? []) {
    if (byteOffset + byteLength > (sizes?.[buffer] ?? 0))
      throw file.fault(`buffers[${buffer}] is cut short.`);
  }
  return io.readJSON(contents);
}
