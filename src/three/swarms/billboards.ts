import { DoubleSide, MeshBasicMaterial, PlaneGeometry, Vector3 } from "three";
import { type BillboardDrawing, COVER } from "../../schema/swarm-drawing.ts";
import { type Costume, type Fitting, ITEM, withItemColor } from "./costume.ts";
import type { ItemList } from "./item-buffers.ts";
import { spriteOf } from "./sprites.ts";

const DECLARATIONS = /* glsl */ `${ITEM}
  attribute float spins;
  attribute float ages;
  attribute vec3 velocities;
  uniform float stretch;
  uniform vec3 sheet;`;

/** A stretched item points where it is going on the screen, and trails behind its position. */
const PLACE = /* glsl */ `
  vItemColor = itemColor();
  vec4 mvPosition = modelViewMatrix * vec4(positions, 1.0);
  vec2 corner = position.xy * sizes * length(modelViewMatrix[0].xyz);
  vec2 upward = vec2(0.0, 1.0);
  #ifdef SPINS
    upward = vec2(-sin(spins), cos(spins));
  #endif
  #ifdef VELOCITIES
    vec3 way = mat3(modelViewMatrix) * velocities * stretch;
    vec2 seen = way.xy;
    if (isPerspectiveMatrix(projectionMatrix)) seen -= mvPosition.xy * way.z / mvPosition.z;
    if (length(seen) > 1e-9) upward = normalize(seen);
    corner.y += (position.y - 0.5) * length(seen);
  #endif
  mvPosition.xy += corner.x * vec2(upward.y, -upward.x) + corner.y * upward;
  gl_Position = projectionMatrix * mvPosition;

  float cell = 0.0;
  #ifdef AGES
    float cells = sheet.x * sheet.y;
    cell = floor(fract(min(ages, 0.99999) * sheet.z) * cells);
  #endif
  float row = floor((cell + 0.5) / sheet.x);
  vMapUv = (uv + vec2(cell - row * sheet.x, sheet.y - 1.0 - row)) / sheet.xy;`;

/** Unlit squares that face the camera. */
export function billboardCostume(drawing: BillboardDrawing, fitting: Fitting): Costume {
  const { swarm, lease, tint, onLoad } = fitting;
  const { sheet, stretch, blending, cover = COVER } = drawing;
  const lists: ItemList[] = [];
  if (swarm.spins) lists.push("spins");
  if (swarm.ages && sheet) lists.push("ages");
  if (stretch > 0) lists.push("velocities");

  // With colour premultiplied, additive blending is ordinary blending with less alpha.
  const material = lease.own(
    new MeshBasicMaterial({
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    }),
  );
  let isWanted = true;
  lease.onEnd(() => (isWanted = false));
  material.map = lease.own(
    spriteOf(drawing.sprite, (picture) => {
      if (!isWanted) return;
      material.map = lease.own(picture);
      onLoad();
    }),
  );
  material.defines = Object.fromEntries(lists.map((list) => [list.toUpperCase(), ""]));
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, tint, {
      stretch: { value: stretch },
      sheet: { value: new Vector3(sheet?.columns ?? 1, sheet?.rows ?? 1, sheet?.cycles ?? 0) },
      cover: { value: blending === "additive" ? cover : 1 },
    });
    shader.vertexShader = `${DECLARATIONS}\n${shader.vertexShader}`.replace(
      "#include <project_vertex>",
      PLACE,
    );
    shader.fragmentShader = `uniform float cover;\n${withItemColor(shader.fragmentShader)}`.replace(
      "#include <premultiplied_alpha_fragment>",
      "$&\ngl_FragColor.a *= cover;",
    );
  };
  return { geometry: new PlaneGeometry(), material, lists };
}
