export { allocate, release } from "../memory/heap";
export { perlinAt } from "../noise/one-sample";
export { noiseOfDoubles, noiseOfFloats, noiseOfGrid } from "../noise/fill";
