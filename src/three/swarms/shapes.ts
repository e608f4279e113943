import {
  CustomBlending,
  DoubleSide,
  FrontSide,
  type Material,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  MeshStandardMaterial,
  OneFactor,
  OneMinusSrcAlphaFactor,
} from "three";
import { itemSurfaces } from "../../formats/meshes/item-surfaces.ts";
import { joinSurfaces, type Surface } from "../../geometry/surface.ts";
import type { ShapeDrawing } from "../../schema/swarm-drawing.ts";
import { textureOf } from "../drawing/textures.ts";
import { geometryOf } from "../drawing/wardrobe.ts";
import { type Costume, type Fitting, ITEM, withItemColor } from "./costume.ts";
import type { ItemList } from "./item-buffers.ts";

const DECLARATIONS = /* glsl */ `${ITEM}
  attribute vec4 rotations;
  attribute float spins;
  vec3 turned(vec3 v) {
    #if defined(ROTATIONS)
      return v + 2.0 * cross(rotations.xyz, cross(rotations.xyz, v) + rotations.w * v);
    #elif defined(SPINS)
      return vec3(cos(spins) * v.x + sin(spins) * v.z, v.y, cos(spins) * v.z - sin(spins) * v.x);
    #else
      return v;
    #endif
  }`;

/** A shadow cannot fade, so it shrinks. */
const SHADOW_SIZE = "sizes * sqrt(colors.a)";

/** A model's materials become vertex colours, so that all of it is one draw call. */
function painted(surface: Surface): Surface {
  const { finish, positions, colors } = surface;
  const paint = finish?.color ?? [1, 1, 1];
  return { ...surface, colors: positions.map((_, i) => paint[i % 3] * (colors?.[i] ?? 1)) };
}

/** Lit copies of a shape, which cast shadows. */
export function shapeCostume(drawing: ShapeDrawing, fitting: Fitting): Costume {
  const { swarm, lease, tint, restyle, onLoad } = fitting;
  const lists: ItemList[] = swarm.rotations ? ["rotations"] : swarm.spins ? ["spins"] : [];
  const surfaces = itemSurfaces(drawing.shape);
  const surface = joinSurfaces(surfaces.map(painted));
  const picture = surface.uvs && surface.finish?.textures.color;
  const isShared = surfaces.every(({ finish }) => finish?.textures.color?.image === picture?.image);
  const standard = lease.own(
    new MeshStandardMaterial({
      roughness: drawing.roughness,
      metalness: drawing.metalness,
      flatShading: !surface.normals,
      vertexColors: true,
      side: surface.finish?.doubleSided ? DoubleSide : FrontSide,
      map: picture && isShared ? textureOf(picture, { isColor: true, onLoad }, lease) : null,
    }),
  );
  const material = restyle?.(standard) ?? standard;
  if (material !== standard) lease.own(material);
  // Blended but not `transparent`, so that they are there before any billboard is drawn.
  if (!material.transparent) {
    material.blending = CustomBlending;
    material.blendSrcAlpha = OneFactor;
    material.blendDstAlpha = OneMinusSrcAlphaFactor;
  }

  function instanced(made: Material, size: string): Material {
    const [compile, key] = [made.onBeforeCompile, made.customProgramCacheKey()];
    const defines = lists.map((list) => `#define ${list.toUpperCase()}\n`).join("");
    made.customProgramCacheKey = () => `${key} swarm ${defines}`;
    made.onBeforeCompile = (shader, renderer) => {
      compile.call(made, shader, renderer);
      Object.assign(shader.uniforms, tint);
      shader.vertexShader = `${defines}${DECLARATIONS}\n${shader.vertexShader}`
        .replace("#include <beginnormal_vertex>", "$&\nobjectNormal = turned(objectNormal);")
        .replace(
          "#include <begin_vertex>",
          `$&\ntransformed = positions + ${size} * turned(transformed);\nvItemColor = itemColor();`,
        );
      shader.fragmentShader = withItemColor(shader.fragmentShader);
    };
    return made;
  }

  return {
    geometry: geometryOf(surface),
    material: instanced(material, "sizes"),
    shadows: [
      instanced(lease.own(new MeshDepthMaterial()), SHADOW_SIZE),
      instanced(lease.own(new MeshDistanceMaterial()), SHADOW_SIZE),
    ],
    lists,
  };
}
