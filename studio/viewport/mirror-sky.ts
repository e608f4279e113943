import type { MeshStandardMaterial } from "three";

/** A bright sky over a dull ground, whose horizon blurs with roughness. */
const SKY = /* glsl */ `
  float rise = dot(reflect(-geometryViewDir, geometryNormal), viewMatrix[1].xyz);
  float blur = 0.1 + material.roughness;
  radiance += mix(vec3(0.3), vec3(0.72, 0.75, 0.8), smoothstep(-blur, blur, rise));`;

/** Gives metal something to mirror. An environment map takes seconds to filter without a GPU. */
export function mirrorSky(material: MeshStandardMaterial): MeshStandardMaterial {
  material.onBeforeCompile = (shader) => {
    const include = "#include <lights_fragment_maps>";
    shader.fragmentShader = shader.fragmentShader.replace(include, include + SKY);
  };
  return material;
}
