export { Noise } from "./noise.ts";
export type { NoiseOptions } from "./options.ts";
export type { CurlOptions, FillOptions, GridOptions } from "./requests.ts";
export { AnimatedSurface, type AnimatedSurfaceOptions } from "./surfaces/animated-surface.ts";
