import type { BufferGeometry, Color, Material } from "three";
import type { Swarm } from "../../simulation/swarm.ts";
import type { Lease } from "../drawing/pool.ts";
import type { Restyle } from "../drawing/wardrobe.ts";
import type { ItemList } from "./item-buffers.ts";

/** How one item is drawn. */
export interface Costume {
  readonly geometry: BufferGeometry;
  readonly material: Material;
  /** For the shadows of directional and spot lights, and of point lights. */
  readonly shadows?: readonly [depth: Material, distance: Material];
  /** Those of the swarm that its shader reads. */
  readonly lists: readonly ItemList[];
}

export interface Fitting {
  readonly swarm: Swarm;
  /** Holds all that is made. */
  readonly lease: Lease;
  /** What the highlight mixes in, and how much of it. */
  readonly tint: { readonly tint: { value: Color }; readonly tintShare: { value: number } };
  readonly restyle: Restyle | undefined;
  readonly onLoad: () => void;
}

/** Declares what every item has. Its colour comes as sRGB bytes, and lighting needs it linear. */
export const ITEM = /* glsl */ `
  attribute vec3 positions;
  attribute float sizes;
  attribute vec4 colors;
  uniform vec3 tint;
  uniform float tintShare;
  varying vec4 vItemColor;
  vec4 itemColor() {
    vec3 curved = pow((colors.rgb + 0.055) / 1.055, vec3(2.4));
    vec3 light = mix(colors.rgb / 12.92, curved, step(0.04045, colors.rgb));
    return vec4(mix(light, tint, tintShare), colors.a);
  }`;

export function withItemColor(fragmentShader: string): string {
  return `varying vec4 vItemColor;\n${fragmentShader}`.replace(
    "#include <alphatest_fragment>",
    "diffuseColor *= vItemColor;\nif (diffuseColor.a < 0.002) discard;\n$&",
  );
}
