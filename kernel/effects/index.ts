export { allocate, release } from "../memory/heap";
export { perlinAt } from "../noise/one-sample";
export { noiseOfDoubles, noiseOfFloats, noiseOfGrid } from "../noise/fill";
export { bearParticles, startParticleTrails } from "../particles/births";
export { circleOfOne } from "../particles/circle";
export { drawParticles } from "../particles/draw";
export { stepParticles } from "../particles/step";
export { showFlock } from "../flocks/show";
export { freeFlock, stepFlock } from "../flocks/step";
