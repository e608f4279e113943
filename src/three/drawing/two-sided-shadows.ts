import type { Material } from "three";

const SHADOW = "#include <shadowmap_vertex>";

/**
 * three.js looks a shadow up a little way along the normal, so the back of a sheet would lie in the
 * sheet's own shadow. This looks it up on the side that is seen.
 */
export function lightBothSides(material: Material): void {
  const facing = "if (dot(transformedNormal, mvPosition.xyz) > 0.0) transformedNormal *= -1.0;";
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace(SHADOW, `${facing}\n${SHADOW}`);
  };
}
