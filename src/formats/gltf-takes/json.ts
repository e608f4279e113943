// The parts of a glTF's JSON that are read or rewritten. All other keys pass through untouched.

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import * as z from "zod/mini";
import { InputError } from "../../schema/input-error.ts";
import { numberIn, tupleIn } from "../../schema/numbers.ts";
import { parse } from "../../schema/parse.ts";

const MAX_NESTING = 200;

function gltfSchema() {
  const FLOAT = { min: -3.4e38, max: 3.4e38 };
  const whole = numberIn({ min: 0, max: 2 ** 32, whole: true });
  const [index, text] = [z.optional(whole), z.optional(z.string())];
  const listOf = <Item extends z.ZodMiniType>(item: Item) => z.optional(z.array(item));
  const numbers = (names: Iterable<string>) => z.optional(tupleIn<number[]>([...names], FLOAT));
  const extensions = z.optional(z.record(z.string(), z.unknown()));
  const inView = { bufferView: whole, byteOffset: index };
  const inBuffer = { buffer: whole, byteOffset: index, byteLength: whole, byteStride: index };
  const meshopt = z.optional(
    z.object({ ...inBuffer, byteStride: whole, count: whole, mode: z.string(), filter: text }),
  );
  const attributes = z.record(z.string(), whole);
  const primitive = z.object({
    attributes,
    indices: index,
    mode: index,
    targets: listOf(attributes),
    extensions: z.optional(
      z.object({
        KHR_draco_mesh_compression: z.optional(z.object({ bufferView: whole, attributes })),
      }),
    ),
  });
  const accessor = z.object({
    bufferView: index,
    byteOffset: index,
    componentType: whole,
    normalized: z.optional(z.boolean()),
    count: whole,
    type: z.string(),
    sparse: z.optional(
      z.object({
        count: whole,
        indices: z.object({ ...inView, componentType: whole }),
        values: z.object(inView),
      }),
    ),
  });
  const node = z.object({
    name: text,
    children: listOf(whole),
    translation: numbers("xyz"),
    rotation: numbers("xyzw"),
    scale: numbers("xyz"),
    matrix: numbers([..."xyzw"].flatMap((column) => [..."xyzw"].map((row) => column + row))),
    mesh: index,
    skin: index,
    camera: index,
    extensions,
  });
  const sampler = z.object({
    input: whole,
    output: whole,
    interpolation: z.optional(z.enum(["LINEAR", "STEP", "CUBICSPLINE"])),
  });
  const channel = z.object({ sampler: whole, target: z.object({ node: index, path: z.string() }) });
  return z.object({
    extensions,
    extensionsUsed: listOf(z.string()),
    scene: index,
    scenes: listOf(z.object({ nodes: listOf(whole) })),
    nodes: listOf(node),
    skins: listOf(z.object({ joints: z.array(whole), inverseBindMatrices: index })),
    meshes: listOf(z.object({ primitives: z.array(primitive) })),
    animations: listOf(
      z.object({ name: text, channels: z.array(channel), samplers: z.array(sampler) }),
    ),
    accessors: listOf(accessor),
    bufferViews: listOf(
      z.object({
        ...inBuffer,
        extensions: z.optional(
          z.object({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }),
        ),
      }),
    ),
    buffers: listOf(z.object({ byteLength: whole, uri: text })),
    images: listOf(z.object({ uri: text, bufferView: index, mimeType: text })),
  });
}

const gltf = z.lazy(gltfSchema);

export type GltfJson = z.output<typeof gltf>;
export type ListName = Exclude<keyof GltfJson, "extensions" | "extensionsUsed" | "scene">;
export type Item<Name extends ListName> = NonNullable<GltfJson[Name]>[number];

async function syntaxFault(text: string, file: string): Promise<InputError> {
  const { visit } = await import("jsonc-parser");
  const refuse = (offset: number, line: number, column: number): never => {
    const found = /^\S{1,20}/.exec(text.slice(offset, offset + 20));
    const isCut = !found || !text.includes("}", offset);
    const reason = isCut ? "the file is cut short." : `it is not valid JSON at ${found[0]}`;
    throw new InputError([], reason, `${file}:${line + 1}:${column + 1}`);
  };
  try {
    visit(
      text,
      { onError: (_code, offset, _length, line, column) => refuse(offset, line, column) },
      { disallowComments: true },
    );
  } catch (error) {
    if (error instanceof InputError) return error;
  }
  return new InputError([], "it is not valid JSON.", file);
}

function isTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > MAX_NESTING || Object.values(value).some((part) => isTooDeep(part, depth + 1));
}

export async function readJson(bytes: Uint8Array, file: string): Promise<GltfJson> {
  // Some exporters pad a GLB's text with zeros.
  const text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8")
    .decode(bytes)
    .replace(/\0{1,3}$/, "");
  let json: { asset?: { version?: unknown } } | null;
  try {
    json = JSON.parse(text);
  } catch {
    throw await syntaxFault(text, file);
  }
  if (!String(json?.asset?.version).startsWith("2")) {
    throw new InputError(["asset", "version"], "only glTF 2.0 can be read.", file);
  }
  if (isTooDeep(json, 0)) {
    throw new InputError([], `its JSON is nested more than ${MAX_NESTING} deep.`, file);
  }
  try {
    parse(gltf, json);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.path, error.reason, file) : error;
  }
  return json as GltfJson;
}
