import { ColorUtils, Document, Format, WebIO } from "@gltf-transform/core";
import type {
  Accessor,
  Buffer,
  GLTF,
  Material,
  Mesh,
  Node,
  TypedArray,
} from "@gltf-transform/core";
import { contentKey } from "../clip/content-key.ts";
import type { Appearance, Clip } from "../clip/index.ts";
import type { Look, Shape } from "../schema/index.ts";
import type { GltfParts } from "./gltf-animation.ts";
import { openingPose } from "./gltf-channels.ts";
import { meshOf } from "./meshes/mesh-of.ts";

/** A clip's nodes, in the clip's order, with their meshes and materials but no animation. */
export async function sceneParts(clip: Clip): Promise<GltfParts> {
  const document = new Document();
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const wardrobe = new Wardrobe(document);
  const nodes: Node[] = [];
  for (const clipNode of clip.nodes) {
    const { position, rotation, scale } = openingPose(clipNode);
    const node = document
      .createNode(clipNode.name)
      .setTranslation([...position])
      .setRotation([...rotation])
      .setScale([...scale]);
    if (clipNode.appearance) node.setMesh(wardrobe.mesh(clipNode.appearance));
    (clipNode.parent === undefined ? scene : nodes[clipNode.parent]).addChild(node);
    nodes.push(node);
  }

  const { json, resources } = await new WebIO().writeJSON(document, { format: Format.GLB });
  json.asset.generator = "Aplomb";
  // The library writes an empty list of nodes, which glTF forbids.
  if (nodes.length === 0) json.scenes = [{} as GLTF.IScene];
  const binary = Object.values(resources);
  return { json, binary, byteLength: binary[0]?.byteLength ?? 0 };
}

interface Geometry {
  readonly positions: Accessor;
  readonly normals: Accessor;
  readonly indices: Accessor;
}

/** Makes each shape's vertices, each look's material and each pairing of the two once. */
class Wardrobe {
  readonly #document: Document;
  readonly #geometries = new Map<string, Geometry>();
  readonly #materials = new Map<string, Material>();
  readonly #meshes = new Map<string, Mesh>();
  #buffer: Buffer | undefined;

  constructor(document: Document) {
    this.#document = document;
  }

  mesh({ shape, look }: Appearance): Mesh {
    return once(this.#meshes, contentKey(shape) + contentKey(look), () => {
      const { positions, normals, indices } = this.#geometry(shape);
      const primitive = this.#document
        .createPrimitive()
        .setAttribute("POSITION", positions)
        .setAttribute("NORMAL", normals)
        .setIndices(indices)
        .setMaterial(this.#material(look));
      return this.#document.createMesh(shape.type).addPrimitive(primitive);
    });
  }

  #geometry(shape: Shape): Geometry {
    return once(this.#geometries, contentKey(shape), () => {
      const { positions, normals, indices } = meshOf(shape);
      const Indices = positions.length / 3 <= 0xffff ? Uint16Array : Uint32Array;
      return {
        positions: this.#accessor("VEC3", new Float32Array(positions)),
        normals: this.#accessor("VEC3", new Float32Array(normals)),
        indices: this.#accessor("SCALAR", new Indices(indices)),
      };
    });
  }

  #material(look: Look): Material {
    return once(this.#materials, contentKey(look), () => {
      const hex = Number.parseInt(look.color.slice(1), 16);
      const [red, green, blue] = ColorUtils.hexToFactor(hex, [0, 0, 0]);
      return this.#document
        .createMaterial(look.color)
        .setBaseColorFactor([red, green, blue, 1])
        .setRoughnessFactor(look.roughness)
        .setMetallicFactor(look.metalness);
    });
  }

  #accessor(type: "VEC3" | "SCALAR", array: TypedArray): Accessor {
    this.#buffer ??= this.#document.createBuffer();
    return this.#document.createAccessor("", this.#buffer).setType(type).setArray(array);
  }
}

function once<Value>(made: Map<string, Value>, key: string, make: () => Value): Value {
  let value = made.get(key);
  if (value === undefined) made.set(key, (value = make()));
  return value;
}
