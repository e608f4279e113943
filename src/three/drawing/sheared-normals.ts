import type { Material } from "three";

// three.js takes an instance's normal n to M (n / l²), where l holds the lengths of M's columns.
// That is right only without shear. Giving it l² (MᵀM)⁻¹ n makes the result M⁻ᵀ n for any M.
const CORRECTION = `#include <beginnormal_vertex>
#ifdef USE_INSTANCING
  mat3 gram = transpose(mat3(instanceMatrix)) * mat3(instanceMatrix);
  gram /= gram[0][0] + gram[1][1] + gram[2][2];
  objectNormal = vec3(gram[0][0], gram[1][1], gram[2][2]) * (inverse(gram) * objectNormal);
#endif`;

/** Makes a material light its instances rightly when they are squashed along axes not their own. */
export function correctShearedNormals(material: Material): void {
  const { onBeforeCompile } = material;
  const key = `${material.customProgramCacheKey()} sheared`;
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader, renderer) => {
    onBeforeCompile.call(material, shader, renderer);
    shader.vertexShader = shader.vertexShader.replace("#include <beginnormal_vertex>", CORRECTION);
  };
}
