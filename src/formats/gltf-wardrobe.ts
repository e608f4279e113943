import type {
  Accessor,
  Buffer,
  Document,
  GLTF,
  Material,
  Mesh,
  Node,
  Skin,
  Texture as GltfTexture,
  TextureInfo,
  TypedArray,
} from "@gltf-transform/core";
import { lookKey, shapeKeyOf } from "../clip/content-key.ts";
import type { Appearance, ClipMesh, ClipSkin } from "../clip/index.ts";
import { shortJson } from "../geometry/digest.ts";
import type { Finish, Surface, Texture } from "../geometry/surface.ts";
import { inverse, matrixOf } from "./gltf-takes/matrix.ts";
import { finishOf } from "./meshes/finish-of.ts";
import { surfacesOf } from "../clip/meshes/surfaces-of.ts";
import { once } from "./once.ts";

/** A surface as it stands in the file. */
interface Piece {
  readonly attributes: readonly [semantic: string, Accessor][];
  readonly indices: Accessor;
  readonly finish: Finish | undefined;
  readonly hasColors: boolean;
}

/** Makes each shape's vertices, each material and image, and each pairing of them once. */
export class Wardrobe {
  readonly #document: Document;
  readonly #pieces = new Map<string, Piece[]>();
  readonly #materials = new Map<string, Material>();
  readonly #images = new Map<string, GltfTexture>();
  readonly #meshes = new Map<string, Mesh>();
  #buffer: Buffer | undefined;

  constructor(document: Document) {
    this.#document = document;
  }

  mesh({ shape, look }: Appearance): Mesh {
    return once(this.#meshes, shapeKeyOf(shape) + lookKey(look), () => {
      const mesh = this.#document.createMesh(shape.type);
      const pieces = once(this.#pieces, shapeKeyOf(shape), () =>
        surfacesOf(shape).map((surface) => this.#piece(surface)),
      );
      for (const { attributes, indices, finish, hasColors } of pieces) {
        const worn = finish ?? finishOf(look, hasColors);
        const primitive = this.#document.createPrimitive().setIndices(indices);
        for (const [semantic, accessor] of attributes) primitive.setAttribute(semantic, accessor);
        mesh.addPrimitive(primitive.setMaterial(this.#material(worn)));
      }
      return mesh;
    });
  }

  /** A mesh that one node has to itself. */
  ownMesh(name: string, { surface, look, morph, skin }: ClipMesh): Mesh {
    const { attributes, indices, finish, hasColors } = this.#piece(surface);
    const material = this.#material({
      ...(finish ?? finishOf(look, hasColors)),
      doubleSided: true,
    });
    const primitive = this.#document.createPrimitive().setIndices(indices).setMaterial(material);
    for (const [semantic, accessor] of attributes) primitive.setAttribute(semantic, accessor);
    if (surface.uvs && !primitive.getAttribute("TEXCOORD_0"))
      primitive.setAttribute("TEXCOORD_0", this.#accessor("VEC2", surface.uvs));
    if (skin) {
      primitive.setAttribute("JOINTS_0", this.#accessor("VEC4", skin.slots));
      primitive.setAttribute("WEIGHTS_0", this.#accessor("VEC4", skin.weights));
    }
    const targets = morph?.targets ?? [];
    targets.forEach(({ positions, normals }, i) => {
      const target = this.#document.createPrimitiveTarget(`motion ${i + 1}`);
      target.setAttribute("POSITION", this.#accessor("VEC3", positions));
      primitive.addTarget(target.setAttribute("NORMAL", this.#accessor("VEC3", normals)));
    });
    return this.#document
      .createMesh(name)
      .addPrimitive(primitive)
      .setWeights(targets.map(() => 0));
  }

  skin({ joints, binds }: ClipSkin, nodes: readonly Node[]): Skin {
    const inverses = Float32Array.from(binds.flatMap((bind) => inverse(matrixOf(bind))));
    const skin = this.#document.createSkin();
    for (const joint of joints) skin.addJoint(nodes[joint]);
    return skin.setInverseBindMatrices(this.#accessor("MAT4", inverses));
  }

  #piece({ positions, normals, uvs, colors, indices, finish }: Surface): Piece {
    const isTextured = uvs && Object.values(finish?.textures ?? {}).some(Boolean);
    const attributes: [string, Accessor][] = [["POSITION", this.#accessor("VEC3", positions)]];
    if (normals) attributes.push(["NORMAL", this.#accessor("VEC3", normals)]);
    if (colors) attributes.push(["COLOR_0", this.#accessor("VEC3", colors)]);
    if (isTextured) attributes.push(["TEXCOORD_0", this.#accessor("VEC2", uvs)]);
    const isSmall = positions.length / 3 <= 0xffff;
    return {
      attributes,
      indices: this.#accessor("SCALAR", isSmall ? new Uint16Array(indices) : indices),
      finish: finish && !isTextured ? { ...finish, textures: {} } : finish,
      hasColors: colors !== undefined,
    };
  }

  #material(finish: Finish): Material {
    return once(this.#materials, shortJson(finish), () => {
      const { color, emission, metalRoughness } = finish.textures;
      const material = this.#document
        .createMaterial(finish.name)
        .setBaseColorFactor([...finish.color, finish.opacity])
        .setAlphaMode(finish.alphaMode)
        .setRoughnessFactor(finish.roughness)
        .setMetallicFactor(finish.metalness)
        .setEmissiveFactor([...finish.emission])
        .setDoubleSided(finish.doubleSided)
        .setBaseColorTexture(this.#image(color))
        .setEmissiveTexture(this.#image(emission))
        .setMetallicRoughnessTexture(this.#image(metalRoughness));
      setWrap(material.getBaseColorTextureInfo(), color);
      setWrap(material.getEmissiveTextureInfo(), emission);
      setWrap(material.getMetallicRoughnessTextureInfo(), metalRoughness);
      return material;
    });
  }

  #image(texture: Texture | undefined): GltfTexture | null {
    if (!texture) return null;
    return once(this.#images, shortJson(texture.image), () =>
      this.#document.createTexture().setImage(texture.image).setMimeType(texture.mimeType),
    );
  }

  #accessor(type: GLTF.AccessorType, array: Float32Array | Uint16Array | Uint32Array): Accessor {
    this.#buffer ??= this.#document.createBuffer();
    return this.#document
      .createAccessor("", this.#buffer)
      .setType(type)
      .setArray(array as TypedArray);
  }
}

function setWrap(info: TextureInfo | null, texture: Texture | undefined): void {
  const [across, down] = (texture?.wrap ?? []) as GLTF.TextureWrapMode[];
  if (across) info?.setWrapS(across).setWrapT(down);
}
