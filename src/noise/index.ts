/** Noise, and what is made of it: wiggle, terrain, surfaces, textures and fractals. */
export { Noise } from "./noise.ts";
export type { NoiseOptions } from "./options.ts";
export type { CurlOptions, FillOptions, GridOptions } from "./requests.ts";
export { AnimatedSurface, type AnimatedSurfaceOptions } from "./surfaces/animated-surface.ts";
export { lSystem, type LSystem, lSystemWord } from "./fractals/l-system.ts";
export {
  diamondSquare,
  type DiamondSquareOptions,
  midpointLine,
  type MidpointLineOptions,
} from "./fractals/midpoint.ts";
export type { LSystemLimb } from "./fractals/limbs.ts";
export type { LSystemOptions } from "./fractals/options.ts";
export type { LimbPose } from "./fractals/sway.ts";
export type { LSystemLeaf, LSystemSegment } from "./fractals/turtle.ts";
export type { Ground } from "./terrain/ground.ts";
export { terrain, type Terrain, type TerrainOptions } from "./terrain/terrain.ts";
export { NoiseTexture } from "./texture/noise-texture.ts";
export type { NoiseTextureOptions } from "./texture/options.ts";
export { wiggle, type Wiggle, type WiggleOptions } from "./wiggle.ts";
