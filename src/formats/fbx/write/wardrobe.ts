import type { Appearance, ClipMesh } from "../../../clip/clip.ts";
import { shapeKeyOf } from "../../../clip/content-key.ts";
import { shortJson } from "../../../geometry/digest.ts";
import type { Finish, Surface, Texture } from "../../../geometry/surface.ts";
import { finishOf } from "../../meshes/finish-of.ts";
import { surfacesOf } from "../../../clip/meshes/surfaces-of.ts";
import { once } from "../../once.ts";
import { CLASS_MARK, integer, record, text } from "../records/record.ts";
import { addWeldedGeometry } from "./geometry.ts";
import type { ObjectList } from "./object-list.ts";
import { properties, property } from "./properties.ts";

/** glTF's number for a texture that does not repeat. */
const CLAMP_TO_EDGE = 33071;

interface Image {
  readonly id: bigint;
  readonly name: string;
  readonly file: string;
}

/** Makes each shape's mesh, each material and each image once. */
export class Wardrobe {
  readonly #list: ObjectList;
  readonly #shapes = new Map<string, { id: bigint; surfaces: readonly Surface[] }>();
  readonly #materials = new Map<string, bigint>();
  readonly #images = new Map<string, Image>();

  constructor(list: ObjectList) {
    this.#list = list;
  }

  dress(model: bigint, { shape, look }: Appearance): void {
    const { id, surfaces } = once(this.#shapes, shapeKeyOf(shape), () => {
      const surfaces = surfacesOf(shape);
      return { id: addWeldedGeometry(this.#list, shape.type, surfaces), surfaces };
    });
    this.#wear(model, id, surfaces, look);
  }

  /** Gives a model a mesh that it has to itself, in its first shape. */
  dressInOwn(model: bigint, name: string, { surface, look }: ClipMesh): void {
    this.#wear(model, addWeldedGeometry(this.#list, name, [surface]), [surface], look);
  }

  #wear(
    model: bigint,
    geometry: bigint,
    surfaces: readonly Surface[],
    look: Appearance["look"],
  ): void {
    this.#list.connect(geometry, model);
    // A slot is the place of a material among a node's connections, and none may come twice.
    const uses = new Map<string, number>();
    for (const { finish, colors } of surfaces) {
      const worn = finish ?? finishOf(look, colors !== undefined);
      const key = shortJson(worn);
      uses.set(key, (uses.get(key) ?? 0) + 1);
      const material = once(this.#materials, key + uses.get(key), () => this.#material(worn));
      this.#list.connect(material, model);
    }
  }

  /** FBX has Phong's model. Roughness and metalness go in as Blender reads them out. */
  #material(finish: Finish): bigint {
    const shininess = (10 * (1 - finish.roughness)) ** 2;
    const clear = finish.alphaMode === "OPAQUE" ? 0 : 1 - finish.opacity;
    const material = this.#list.add("Material", finish.name, "", [
      integer("Version", 102),
      text("ShadingModel", "phong"),
      integer("MultiLayer", 0),
      properties([
        property("DiffuseColor", "color", ...finish.color),
        property("DiffuseFactor", "number", 1),
        property("AmbientColor", "color", 0, 0, 0),
        property("EmissiveColor", "color", ...finish.emission),
        property("EmissiveFactor", "number", 1),
        property("TransparentColor", "color", clear, clear, clear),
        property("TransparencyFactor", "number", clear),
        property("Opacity", "double", 1 - clear),
        property("SpecularColor", "color", 1, 1, 1),
        property("SpecularFactor", "number", 0.25),
        property("Shininess", "double", shininess),
        property("ShininessExponent", "number", shininess),
        property("ReflectionFactor", "number", finish.metalness),
      ]),
    ]);
    const { color, emission } = finish.textures;
    if (color) this.#list.connect(this.#texture(color), material, "DiffuseColor");
    if (emission) this.#list.connect(this.#texture(emission), material, "EmissiveColor");
    return material;
  }

  #texture(texture: Texture): bigint {
    const image = once(this.#images, shortJson(texture.image), () => this.#image(texture));
    const [across, down] = [0, 1].map((axis) => Number(texture.wrap?.[axis] === CLAMP_TO_EDGE));
    const id = this.#list.add("Texture", image.name, "", [
      text("Type", "TextureVideoClip"),
      integer("Version", 202),
      text("TextureName", `${image.name}${CLASS_MARK}Texture`),
      properties([
        property("UVSet", "text", "UV"),
        property("WrapModeU", "choice", across),
        property("WrapModeV", "choice", down),
        property("UseMaterial", "flag", 1),
      ]),
      text("Media", `${image.name}${CLASS_MARK}Video`),
      text("FileName", image.file),
      text("RelativeFilename", image.file),
    ]);
    this.#list.connect(image.id, id);
    return id;
  }

  #image({ image, mimeType }: Texture): Image {
    const name = `image${this.#images.size + 1}`;
    const file = `${name}.${mimeType === "image/png" ? "png" : "jpg"}`;
    const id = this.#list.add("Video", name, "Clip", [
      text("Type", "Clip"),
      properties([property("Path", "path", file)]),
      integer("UseMipMap", 0),
      text("Filename", file),
      text("RelativeFilename", file),
      record("Content", "R", [image]),
    ]);
    return { id, name, file };
  }
}
