import type { Material, Texture as GltfTexture, TextureInfo } from "@gltf-transform/core";
import type { Transform } from "@gltf-transform/extensions";
import type { Finish, LinearColor, Texture } from "../../geometry/surface.ts";
import { textureOf, toFraction } from "./files.ts";

/** The texture whose coordinates the surface keeps. */
export function leadingTexture(material: Material | null): TextureInfo | undefined {
  return (
    material?.getBaseColorTextureInfo() ??
    material?.getEmissiveTextureInfo() ??
    material?.getMetallicRoughnessTextureInfo() ??
    undefined
  );
}

/** Coordinates with the texture's own shift, turn and scale worked into them. */
export function transformUvs(uvs: Float32Array, info: TextureInfo): Float32Array {
  const transform = info.getExtension<Transform>("KHR_texture_transform");
  if (!transform) return uvs;
  const [offset, scale] = [transform.getOffset(), transform.getScale()];
  const [cos, sin] = [Math.cos(transform.getRotation()), Math.sin(transform.getRotation())];
  return uvs.map((_, i) => {
    const [u, v] = [uvs[i & ~1] * scale[0], uvs[i | 1] * scale[1]];
    return i % 2 === 0 ? offset[0] + cos * u + sin * v : offset[1] - sin * u + cos * v;
  });
}

export function finishOf(material: Material): Finish {
  const keep = (texture: GltfTexture | null, info: TextureInfo | null): Texture | undefined => {
    const kept = textureOf(texture?.getImage());
    if (!kept || !info || info.getTexCoord() !== leadingTexture(material)?.getTexCoord())
      return undefined;
    return { ...kept, wrap: [info.getWrapS(), info.getWrapT()] };
  };
  const textures = {
    color: keep(material.getBaseColorTexture(), material.getBaseColorTextureInfo()),
    emission: keep(material.getEmissiveTexture(), material.getEmissiveTextureInfo()),
    metalRoughness: keep(
      material.getMetallicRoughnessTexture(),
      material.getMetallicRoughnessTextureInfo(),
    ),
  };
  const rgb = ([r, g, b]: readonly number[]): LinearColor => [
    toFraction(r),
    toFraction(g),
    toFraction(b),
  ];
  // Without its texture, a factor of 1 would make the whole surface glow.
  const glows = textures.emission || !material.getEmissiveTexture();
  return {
    name: material.getName(),
    color: rgb(material.getBaseColorFactor()),
    opacity: toFraction(material.getAlpha()),
    alphaMode: material.getAlphaMode(),
    roughness: toFraction(material.getRoughnessFactor()),
    metalness: toFraction(material.getMetallicFactor()),
    emission: glows ? rgb(material.getEmissiveFactor()) : [0, 0, 0],
    doubleSided: material.getDoubleSided(),
    textures,
  };
}
