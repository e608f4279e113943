import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  FrontSide,
  type Material,
  MeshStandardMaterial,
  type Texture,
} from "three";
import { shortJson } from "../../geometry/digest.ts";
import type { Finish, Surface, Texture as ModelTexture } from "../../geometry/surface.ts";
import type { Look } from "../../schema/index.ts";
import type { MeshDescription } from "../../simulation/mesh.ts";
import type { Pattern } from "./pattern.ts";
import { type Lease, Pool } from "./pool.ts";
import { correctShearedNormals } from "./sheared-normals.ts";
import { textureOf } from "./textures.ts";
import { lightBothSides } from "./two-sided-shadows.ts";

/** One of the surfaces that an object is drawn with. */
export interface Piece {
  readonly geometry: BufferGeometry;
  readonly material: Material;
  /** False where a model has its own colours. */
  readonly takesColor: boolean;
}

export type Restyle = (standard: MeshStandardMaterial) => Material;

/** The default of glTF, which the bakes leave as it is. */
const ALPHA_CUTOFF = 0.5;

export function geometryOf({ positions, normals, uvs, colors, indices }: Surface): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  geometry.setAttribute("position", new BufferAttribute(positions, 3));
  if (normals) geometry.setAttribute("normal", new BufferAttribute(normals, 3));
  if (uvs) geometry.setAttribute("uv", new BufferAttribute(uvs, 2));
  if (colors) geometry.setAttribute("color", new BufferAttribute(colors, 3));
  return geometry;
}

/** Makes each geometry, material and texture once, and frees it when nothing wears it. */
export class Wardrobe {
  readonly #pool = new Pool();
  readonly #restyle: Restyle | undefined;
  readonly #onLoad: () => void;

  constructor(restyle: Restyle | undefined, onLoad: () => void) {
    this.#restyle = restyle;
    this.#onLoad = onLoad;
  }

  /** Those of each of the pattern's parts. The look's colour is left to each instance. */
  piecesOf({ key, parts }: Pattern, look: Look, lease: Lease): Piece[][] {
    const cuts = this.#pool.take(`shape ${key}`, lease, (held) =>
      parts().map((surfaces) =>
        surfaces.map((surface) => ({ surface, geometry: held.own(geometryOf(surface)) })),
      ),
    );
    return cuts.map((part) =>
      part.map(({ surface, geometry }) => ({
        geometry,
        material: this.#material(surface, look, lease),
        takesColor: !surface.finish && !surface.colors,
      })),
    );
  }

  /**
   * That of a deforming mesh. Each name has its own, since a highlight changes its colour. It
   * outlasts a description, or tearing cloth would compile a shader in every frame.
   */
  twoSided({ name, look, finish, colors, uvs }: MeshDescription, lease: Lease): Material {
    const { roughness, metalness } = finish ?? look;
    const paint = colors ? { vertexColors: true } : { color: look.color };
    const settings = { ...paint, roughness, metalness };
    return this.#pool.take(`sheet ${shortJson([name, settings, finish])}`, lease, (parts) => {
      const standard = parts.own(new MeshStandardMaterial(settings));
      if (finish) this.#apply(uvs ? finish : { ...finish, textures: {} }, standard, parts);
      standard.side = DoubleSide;
      lightBothSides(standard);
      const material = this.#restyle?.(standard) ?? standard;
      return material === standard ? standard : parts.own(material);
    });
  }

  #material({ finish, normals, colors, uvs }: Surface, look: Look, lease: Lease): Material {
    const { roughness, metalness } = finish ?? look;
    const settings = { roughness, metalness, flatShading: !normals, vertexColors: !!colors };
    const key = `material ${shortJson([settings, finish, !!uvs, !!look.squash])}`;
    return this.#pool.take(key, lease, (parts) => {
      const standard = parts.own(new MeshStandardMaterial(settings));
      if (finish) this.#apply(uvs ? finish : { ...finish, textures: {} }, standard, parts);
      const material = this.#restyle?.(standard) ?? standard;
      if (material !== standard) parts.own(material);
      if (look.squash) correctShearedNormals(material);
      return material;
    });
  }

  #apply(finish: Finish, material: MeshStandardMaterial, lease: Lease): void {
    const { color, emission, metalRoughness } = finish.textures;
    const metalRoughnessMap = this.#texture(metalRoughness, false, lease);
    material.setValues({
      name: finish.name,
      color: new Color(...finish.color),
      emissive: new Color(...finish.emission),
      opacity: finish.opacity,
      transparent: finish.alphaMode === "BLEND",
      depthWrite: finish.alphaMode !== "BLEND",
      alphaTest: finish.alphaMode === "MASK" ? ALPHA_CUTOFF : 0,
      side: finish.doubleSided ? DoubleSide : FrontSide,
      map: this.#texture(color, true, lease),
      emissiveMap: this.#texture(emission, true, lease),
      roughnessMap: metalRoughnessMap,
      metalnessMap: metalRoughnessMap,
    });
  }

  #texture(source: ModelTexture | undefined, isColor: boolean, lease: Lease): Texture | null {
    if (!source) return null;
    return this.#pool.take(`texture ${shortJson([source, isColor])}`, lease, (parts) =>
      textureOf(source, { isColor, onLoad: this.#onLoad }, parts),
    );
  }
}
